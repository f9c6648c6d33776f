// The studio's WebM files, as ffmpeg and a <video> read them.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, type TestContext, test } from "node:test";
import { newTab } from "../browser.ts";
import { scratch } from "../program.ts";
import { media, servePage } from "./devices.ts";
import { hideTab } from "./session.ts";
import { drawTestCard, numberOn } from "./test-card.ts";
import type { Order } from "./webm-page.ts";

const site = await servePage("webm-page.ts");
after(() => site.close());

const FILE = scratch("film.webm");
const FILM: Order = { width: 96, height: 80, fps: 30, frameCount: 137, alpha: true };

async function openPage(t: TestContext) {
  const page = await newTab(t);
  await page.goto(site.address);
  return page;
}

async function record(t: TestContext, order: Order) {
  const page = await openPage(t);
  await page.evaluate(hideTab);
  const { bytes, ...seen } = await page.evaluate((order) => encode(order), order);
  writeFileSync(FILE, Buffer.from(bytes));
  const probed = media("ffprobe", "-show_format", "-show_streams", "-of", "json", FILE);
  return { page, seen, ...JSON.parse(String(probed)) };
}

function decodedFrames({ width, height }: Order, ...before: string[]): Buffer[] {
  const output = ["-fps_mode", "passthrough", "-pix_fmt", "rgba", "-f", "rawvideo", "-"];
  const all = media("ffmpeg", ...before, "-c:v", "libvpx-vp9", "-i", FILE, ...output);
  const size = 4 * width * height;
  return Array.from({ length: all.length / size }, (_, i) =>
    all.subarray(i * size, (i + 1) * size),
  );
}

/** Its corners are clear, and over white the disc's edge has neither a rim nor a haze. */
function assertCard(pixels: ArrayLike<number>, { width, height }: Order, index: number): void {
  assert.equal(numberOn(pixels, width), index);
  for (const corner of [0, width - 1, width * (height - 1), width * height - 1]) {
    assert.equal(pixels[4 * corner + 3], 0);
  }
  const wanted = drawTestCard(width, height, index);
  const overWhite = (rgba: ArrayLike<number>, at: number) =>
    255 + ((rgba[at] - 255) * rgba[at | 3]) / 255;
  let worst = 0;
  for (let at = 4 * width * 20; at < wanted.length; at += at % 4 === 2 ? 2 : 1) {
    worst = Math.max(worst, Math.abs(overWhite(pixels, at) - overWhite(wanted, at)));
  }
  assert.ok(worst <= 24, `frame ${index} is off by ${worst}`);
}

test("however slowly it is drawn, a film has every frame, a duration and alpha, and seeks", async (t) => {
  const { page, seen, format, streams } = await record(t, { ...FILM, sampleRate: 48000 });
  const seconds = FILM.frameCount / FILM.fps;
  assert.ok(Math.abs(format.duration - seconds) < 0.001);
  assert.deepEqual(
    streams.map((stream) => stream.codec_name),
    ["vp9", "opus"],
  );
  assert.equal(streams[0].avg_frame_rate, "30/1");
  assert.deepEqual(seen.drawn, [...Array(FILM.frameCount).keys()]);
  assert.equal(seen.progress.at(-1), 1);
  assert.ok(seen.mostAhead < 16, `${seen.mostAhead} frames waited to be encoded`);

  const frames = decodedFrames(FILM);
  assert.equal(frames.length, FILM.frameCount);
  for (const [index, frame] of frames.entries()) {
    assertCard(frame, FILM, index);
  }
  const [sought] = decodedFrames(FILM, "-ss", "3", "-noaccurate_seek");
  assert.equal(numberOn(sought, FILM.width), 60, "the index leads to the key frame before");

  const indices = [100, 7, 136, 60, 59];
  const times = indices.map((index) => (index + 0.5) / FILM.fps);
  const { duration, pictures } = await page.evaluate((times) => seek(times), times);
  assert.ok(Math.abs(duration - seconds) < 0.001);
  for (const [place, index] of indices.entries()) {
    assertCard(pictures[place], FILM, index);
  }
});

test("an opaque film of an odd size keeps its sound in time, at any sample rate", async (t) => {
  const order = { width: 97, height: 81, fps: 25, frameCount: 38, alpha: false, sampleRate: 44100 };
  const { streams } = await record(t, order);
  assert.deepEqual([streams[0].width, streams[0].height], [97, 81]);
  const frames = decodedFrames(order);
  assert.deepEqual(
    frames.map((frame) => numberOn(frame, order.width)),
    [...Array(order.frameCount).keys()],
  );
  assert.ok(frames[5][0] < 4 && frames[5][3] === 255, "what was clear is black");

  const sound = media("ffmpeg", "-i", FILE, "-f", "f32le", "-");
  const samples = new Float32Array(Uint8Array.from(sound).buffer);
  const firstLoud = samples.findIndex((sample) => Math.abs(sample) > 0.25);
  assert.equal(firstLoud % 2, 1, "the beep is on the right");
  assert.ok(Math.abs(firstLoud / 2 / 48000 - 1) < 0.003, `it starts at sample ${firstLoud / 2}`);
  assert.ok(Math.abs(samples.length / 2 / 48000 - order.frameCount / order.fps) < 0.001);
});

test("it can be cancelled, and says plainly what it can't do", async (t) => {
  const page = await openPage(t);
  const failure = (order: Partial<Order>) =>
    page.evaluate((order) => encode(order).then(() => "none", String), { ...FILM, ...order });
  assert.match(await failure({ abortAt: 5 }), /^AbortError/);
  assert.equal(await failure({ frameCount: 1 }), "none");
  assert.match(await failure({ frameCount: 0 }), /no frames/);
  assert.match(await failure({ width: 100000 }), /can't encode VP9 at 100000 × 80/);
  await page.evaluate(() => delete globalThis.AudioEncoder);
  assert.match(await failure({ sampleRate: 48000 }), /can't encode the sound.* without it/);
  await page.evaluate(() => delete globalThis.VideoEncoder);
  assert.match(await failure({}), /lacks WebCodecs\. Use a current/);
});
