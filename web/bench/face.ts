// Face tracking in Chromium, on the videos of ../shared/faces. The arguments name the parts to run.

import { setTimeout as sleep } from "node:timers/promises";
import { quantile } from "../studio/src/face/smoothing.ts";
import { clamp } from "../studio/src/motion/values.ts";
import {
  cameraFile,
  feed,
  framesOf,
  launchWithCamera,
  NOBODY,
  serveFacePage,
  split,
  VIDEOS,
  type Video,
} from "../tests/studio/face-site.ts";
import {
  blinksIn,
  curve,
  largest,
  replay,
  rootMeanSquare,
  TICK_RATE,
} from "../tests/studio/faces.ts";

const { a, b } = VIDEOS;
const WHOLE = 10_000;

const site = await serveFacePage();
// Ten seconds of talking, with a blink.
const browser = await launchWithCamera(cameraFile(split(framesOf(b, 200, 250)), b.rate));
const page = await browser.newPage();
await page.goto(site.address);

const report = (...words: (string | number)[]) =>
  console.log(...words.map((word) => (typeof word === "number" ? +word.toPrecision(3) : word)));

async function blinks(video: Video, lowPower: boolean): Promise<void> {
  const answers = await feed(page, framesOf(video, 0, WHOLE), video.rate, lowPower);
  const shown = blinksIn(replay(answers, video.rate)).map((time) => time * video.rate);
  const found = video.blinks.filter(([first, last]) =>
    shown.some((frame) => frame >= first - 1 && frame <= last + 2),
  );
  const tracked = answers.filter(({ kind }) => kind === "tracked");
  const times = tracked.map(({ ms }) => ms);
  report(
    `${video.file}${lowPower ? ", low power" : ""}: ${found.length} of ${video.blinks.length}`,
    `blinks, and ${shown.length - found.length} false. ${tracked.length} of ${answers.length}`,
    `frames tracked, in a median of ${quantile(times, 0.5).toFixed()} ms`,
  );
}

/** Each blink in low power, begun at each phase of the regular frames. */
async function phases(): Promise<void> {
  let [caught, tries] = [0, 0];
  for (const video of Object.values(VIDEOS)) {
    for (const [first, last] of video.blinks) {
      for (let lead = 25; lead < 32; lead++) {
        await feed(page, NOBODY, 0.1); // a pause of ten seconds
        const frames = framesOf(video, first - lead, lead + last - first + 4);
        const moments = replay(await feed(page, frames, video.rate, true), video.rate);
        caught += +blinksIn(moments).some((time) => time * video.rate >= lead - 1);
        tries += 1;
      }
    }
  }
  report(`Low power caught ${caught} of ${tries} blinks`);
}

/** Four seconds in which he talks with a still head, level and then turned by each angle. */
async function roll(): Promise<void> {
  const film = async (degrees: string) =>
    replay(await feed(page, framesOf(a, 330, 100, degrees), a.rate), a.rate);
  const level = await film("0");
  for (const degrees of [-30, -15, 15, 30]) {
    const turned = await film(`${degrees}*clip((n-50)/12,0,1)`);
    const errors = turned.map((moment, at) => moment.head_roll - level[at].head_roll - degrees);
    const [moving, held] = [errors.slice(2 * TICK_RATE), errors.slice(3 * TICK_RATE)];
    const halfway = moving.findIndex((error) => Math.abs(error) < Math.abs(degrees) / 2);
    const lag = 1000 * (halfway / TICK_RATE - 6 / a.rate);
    report("Turned by", degrees, "the worst error is", largest(held), "and the lag", lag, "ms");
  }
}

/** One frame held for six seconds, with new noise each time, as a cheap camera has in dim light. */
async function jitter(): Promise<void> {
  const still = framesOf(a, 40, 1);
  const noisy = () => still.map((byte) => clamp(byte + 20 * (Math.random() - 0.5), 0, 255));
  const answers = await feed(page, Buffer.concat(Array.from({ length: 150 }, noisy)), a.rate);
  const faces = answers.slice(2 * a.rate).map(({ face }) => face);
  const moments = replay(answers, a.rate).slice(2 * TICK_RATE);
  const deviation = (values: number[]) => {
    const middle = quantile(values, 0.5);
    return rootMeanSquare(values.map((value) => value - middle));
  };
  for (const name of ["yaw", "pitch", "roll"]) {
    report("Unsmoothed", name, "deviates by", deviation(faces.map((face) => face[name])));
  }
  for (const name of Object.keys(moments[0]).filter((name) => name !== "time")) {
    report(name, "deviates by", deviation(curve(moments, name)));
  }
}

async function load(): Promise<void> {
  const session = await browser.newBrowserCDPSession();
  const used = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  await page.evaluate("camera.onFace = () => globalThis.tracked++; camera.open()");
  await page.waitForFunction("camera.status.value.state === 'on'");
  for (const lowPower of [false, true]) {
    await page.evaluate(`camera.lowPower = ${lowPower}`);
    await sleep(2000);
    await page.evaluate("globalThis.tracked = 0");
    const [before, seconds] = [await used(), 20];
    await sleep(seconds * 1000);
    const cores = ((await used()) - before) / seconds;
    const rate = (await page.evaluate<number>("tracked")) / seconds;
    report(lowPower ? "Low power:" : "Usual:", cores, "cores for", rate, "frames a second");
  }
  await page.evaluate("camera.close()");
}

const videos = Object.entries(VIDEOS).flatMap(([name, video]) => [
  [name, () => blinks(video, false)],
  [`${name}-low`, () => blinks(video, true)],
]);
const parts = { ...Object.fromEntries(videos), phases, roll, jitter, load };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
  await parts[name]();
}
await browser.close();
await site.close();
