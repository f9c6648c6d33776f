// A recorded sentence, through Chromium's microphone and the core.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe, type TestContext, test } from "node:test";
import type { Browser, Page } from "playwright-core";
import { joinPieces } from "../../studio/src/microphone/recording.ts";
import { SHARED, scratch, WITH_SHARED } from "../program.ts";
import { launchWithDevices, media, type Site, servePage } from "./devices.ts";
import type { Heard } from "./microphone-page.ts";
import { eventually, hideTab } from "./session.ts";

const SECONDS = 3.095;
/** Of the live analysis. */
const LAG = 0.03;
const VISIBLY_OPEN = 0.2;

/** The sentence is on the right. The left rises evenly, and so says where in the file a piece is. */
function microphoneFile(): string {
  const sentence = path.join(SHARED, "faces/arctic-a0009.wav");
  const filter = "aresample=48000,aeval=t/4|val(0):c=stereo";
  media("ffmpeg", "-guess_layout_max", "0", "-i", sentence, "-af", filter, scratch("line.wav"));
  return scratch("line.wav");
}

const positionOf = ({ last }: Heard) => 4 * last[0];

/** A time through the file in which the browser, busy as it may be, dropped nothing. */
function wholePass(heard: Heard[]): Heard[] | false {
  let pass: Heard[] = [];
  for (const piece of heard) {
    const step = pass.length > 0 ? positionOf(piece) - positionOf(pass.at(-1)) : 0;
    pass = step > 0 && step < 0.02 ? pass : [];
    pass.push(piece);
    if (positionOf(pass[0]) < 0.04 && positionOf(piece) > SECONDS - 0.03) {
      return pass;
    }
  }
  return false;
}

function phones(): { start: number; end: number; name: string }[] {
  const table = readFileSync(path.join(SHARED, "faces/arctic-a0009.phones.tsv"), "utf8");
  const rows = table.trim().split("\n").slice(1);
  return rows
    .map((row) => row.split("\t"))
    .map(([start, end, name]) => ({ start: Number(start), end: Number(end), name }));
}

describe("the microphone", WITH_SHARED, () => {
  let site: Site;
  let browser: Browser;

  before(async () => {
    site = await servePage("microphone-page.ts");
    browser = await launchWithDevices({ microphone: microphoneFile() });
  });
  after(() => Promise.all([browser?.close(), site?.close()]));

  async function hiddenPage(t: TestContext): Promise<Page> {
    const page = await browser.newPage();
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
    await page.goto(site.address);
    await page.waitForFunction(() => globalThis.microphone);
    await page.evaluate(hideTab);
    return page;
  }

  const statusOf = (page: Page) => page.evaluate(() => microphone.status.value);
  const until = (page: Page, state: string) =>
    eventually(async () => (await statusOf(page)).state === state);

  test("in a hidden tab, the mouth is shut in silences and open on vowels", async (t) => {
    const page = await hiddenPage(t);
    await page.evaluate(() => microphone.open());
    const pass = await eventually(async () => wholePass(await page.evaluate(() => spied.heard)));
    assert.ok(pass);

    const from = (seconds: number) => pass.filter((piece) => positionOf(piece) >= seconds + LAG);
    const vowels = phones().filter(({ name }) => /^[aeiou]/.test(name));
    const openings = vowels.map(({ start, end }) => from((start + end) / 2)[0].open);
    const openCount = openings.filter((open) => open > VISIBLY_OPEN).length;
    t.diagnostic(`open on ${openCount} of ${vowels.length}; least ${Math.min(...openings)}`);
    assert.ok(openCount >= 0.9 * vowels.length);
    for (const { start, end } of phones().filter(({ name }) => name === "sil")) {
      const within = from(start).filter((piece) => positionOf(piece) <= end);
      assert.equal(Math.max(...within.map(({ open }) => open)), 0, `the silence at ${start} s`);
    }

    const [left, right] = from(2.95)[0].levels;
    assert.ok(left > 0.9 && right < 0.8, "each channel has a level of its own");
    const settings = await page.evaluate(() => spied.streams[0].getTracks()[0].getSettings());
    const { echoCancellation, noiseSuppression, autoGainControl } = settings;
    assert.deepEqual([echoCancellation, noiseSuppression, autoGainControl], [false, false, false]);
  });

  test("a recording lasts from its start to its stop, with the sound of that time", async (t) => {
    const page = await hiddenPage(t);
    await page.evaluate(() => microphone.open());
    await until(page, "on");
    const { elapsed, seconds, distinct, pieceCount } = await page.evaluate(async () => {
      const [start, first] = [Date.now(), spied.heard.length];
      const recording = microphone.startRecording();
      await new Promise((resolve) => setTimeout(resolve, 1000));
      const elapsed = (Date.now() - start) / 1000;
      const { sampleRate, channels } = await recording.stop();
      const [left] = channels;
      const pieceCount = spied.heard.length - first;
      return {
        elapsed,
        seconds: left.length / sampleRate,
        distinct: new Set(left).size,
        pieceCount,
      };
    });
    assert.ok(Math.abs(seconds - elapsed) < 0.05);
    assert.ok(distinct > pieceCount, "the rising channel is in it");
  });

  test("one that is unplugged or stalls is reported and reopened, and closes for good", async (t) => {
    const page = await hiddenPage(t);
    await page.evaluate(() => microphone.open());
    await until(page, "on");
    const faults = [
      () => spied.streams.at(-1).getTracks()[0].stop(),
      () => {
        const [track] = spied.streams.at(-1).getTracks();
        track.enabled = false;
        Object.defineProperty(track, "stats", { value: { totalFrames: 1 } });
      },
    ];
    for (const fault of faults) {
      const count = await page.evaluate(() => spied.streams.length);
      await page.evaluate(() => spied.states.splice(0));
      await page.evaluate(fault);
      await eventually(() => page.evaluate(() => spied.states.join().endsWith("stalled,on")));
      assert.ok((await page.evaluate(() => spied.streams.length)) > count);
    }

    await page.evaluate(() => microphone.close());
    await eventually(() =>
      page.evaluate(() => spied.contexts.every((it) => it.state === "closed")),
    );
    assert.deepEqual(
      await page.evaluate(() => [
        spied.streams.some((stream) => stream.active),
        microphone.status.value.state,
        microphone.mouth(),
        microphone.levels(),
      ]),
      [false, "off", { open: 0, shape: 0 }, []],
    );
  });

  test("the exact silence of a noise gate is no stall", async (t) => {
    const page = await hiddenPage(t);
    await page.evaluate(() => {
      const gate = new AudioContext();
      const output = gate.createMediaStreamDestination();
      const zeros = new ConstantSourceNode(gate, { offset: 0 });
      zeros.connect(output);
      zeros.start();
      navigator.mediaDevices.getUserMedia = async () => output.stream;
      return microphone.open();
    });
    await eventually(() => page.evaluate(() => spied.heard.length > 400));
    assert.deepEqual(await page.evaluate(() => spied.states), ["off", "starting", "on"]);
  });

  test("sound that the browser holds back is explained, and a click frees it", async (t) => {
    const page = await hiddenPage(t);
    await page.evaluate(() => microphone.open());
    await until(page, "on");
    await page.evaluate(() => {
      const [context] = spied.contexts;
      context.resume = async () => window.event && AudioContext.prototype.resume.call(context);
      return context.suspend();
    });
    await until(page, "stalled");
    assert.match((await statusOf(page)).message, /Click anywhere/);
    assert.equal(await page.evaluate(() => microphone.mouth().open), 0);
    await page.mouse.click(10, 10);
    await until(page, "on");
    assert.equal(await page.evaluate(() => spied.streams.length), 1);
  });

  test("each failure to open has its remedy, and a device that comes later is taken", async (t) => {
    const page = await hiddenPage(t);
    const messageAfter = (refusal: string, id?: string) =>
      page.evaluate(
        async ([refusal, id]) => {
          spied.refusal = refusal;
          await microphone.open(id);
          return `${microphone.status.value.state}: ${microphone.status.value.message}`;
        },
        [refusal, id],
      );
    assert.match(await messageAfter("NotAllowedError"), /^failed: .* may not use .* Allow it/);
    assert.match(await messageAfter("NotReadableError"), /^failed: .* other program/);
    assert.match(await messageAfter("", "gone"), /^failed: The chosen microphone isn't connected/);
    assert.match(await messageAfter("NotFoundError"), /^failed: No microphone was found/);
    await page.evaluate(() => {
      spied.refusal = "";
      navigator.mediaDevices.dispatchEvent(new Event("devicechange"));
    });
    await until(page, "on");

    const listed = () => page.evaluate(() => listDevices("audioinput").value.at(-1) ?? false);
    const { id, label } = await eventually(listed);
    await messageAfter("", id);
    assert.equal(await page.evaluate(() => spied.streams.at(-1).getTracks()[0].label), label);
  });
});

test("a recording keeps time through jitter, a stall and a change of device", () => {
  const piece = (value: number, endedAt: number, sampleRate = 100, channelCount = 1) => ({
    sampleRate,
    channels: Array(channelCount).fill(new Float32Array(sampleRate / 10).fill(value)),
    endedAt,
  });
  const pieces = [piece(1, 1050), piece(2, 1190), piece(3, 1200), piece(4, 1800, 200, 2)];
  const { sampleRate, channels } = joinPieces(pieces, 1000, 1750);
  const runs = [5, 10, 10, 45, 5].flatMap((length, i) => Array(length).fill([1, 2, 3, 0, 4][i]));
  assert.equal(sampleRate, 100);
  assert.deepEqual(channels, [Float32Array.from(runs), Float32Array.from(runs)]);
  assert.deepEqual(joinPieces([], 0, 500).channels, [new Float32Array(24000)]);
});
