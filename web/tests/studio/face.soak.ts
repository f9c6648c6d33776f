// The whole of each face video, which gives the figures of docs/performance.md. `./dev soak` runs it.

import assert from "node:assert/strict";
import { describe, type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import { WITH_SHARED } from "../program.ts";
import {
  cameraFile,
  faceBench,
  feed,
  framesOf,
  split,
  VIDEOS,
  type Video,
  watchCamera,
} from "./face-site.ts";
import { blinksIn, curve, largest, replay, rootMeanSquare, type Sight } from "./faces.ts";
import { eventually } from "./session.ts";

const WAYS = {
  left: ["head_yaw", -1],
  right: ["head_yaw", 1],
  down: ["head_pitch", -1],
  up: ["head_pitch", 1],
} as const;

/** A turn is one of at least so many degrees, and a turn or blink comes within so many seconds. */
const LEAST_TURN = 5;
const LEEWAY = 0.3;

/** Counts the labelled turns and blinks that a follower misses, and blinks that have no label. */
function faultsIn(t: TestContext, video: Video, sights: Sight[]) {
  const moments = replay(sights);
  const isNear = (time: number, frame: number) =>
    time > frame / video.rate - LEEWAY / 3 && time < frame / video.rate + LEEWAY;
  const turns = Object.entries(video.turns).map(([frame, way]) => {
    const [name, sign] = WAYS[way];
    const then = moments.filter(({ time }) => isNear(time, Number(frame)));
    return Math.max(...curve(then, name).map((angle) => sign * angle));
  });
  const blinks = blinksIn(moments);
  const labels = video.blinks.map(([first]) => first);
  const allowed = [...labels, ...(video.halfBlinks ?? [])];
  const faults = {
    lostFaces: sights.filter(({ face }) => !face).length,
    missedTurns: turns.filter((angle) => !(angle > LEAST_TURN)).length,
    missedBlinks: labels.filter((frame) => !blinks.some((time) => isNear(time, frame))).length,
    falseBlinks: blinks.filter((time) => !allowed.some((frame) => isNear(time, frame))).length,
  };
  t.diagnostic(`${sights.length} of ${video.length} frames tracked: ${JSON.stringify(faults)}`);
  const blinkFrames = blinks.map((time) => Math.round(time * video.rate));
  t.diagnostic(`turns in degrees: [${turns.map(Math.round)}]; blinks at frames: [${blinkFrames}]`);
  return faults;
}

/** One time round, at the video's own speed. The tracker takes the frames that it has time for. */
async function playAsCamera(page: Page, video: Video, frames: Buffer): Promise<Sight[]> {
  cameraFile(split(frames), video.rate);
  const newSights = await watchCamera(page);
  await eventually(async () => (await newSights()).length > 0);
  await sleep((1000 * video.length) / video.rate);
  const sights = (await newSights()).sort((first, second) => first.stamp - second.stamp);
  return sights.map((sight) => ({ ...sight, seconds: sight.stamp / video.rate }));
}

/** Of all the browser's processes. */
async function processorSeconds(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

describe("face videos", WITH_SHARED, () => {
  const { open, browser } = faceBench();

  for (const video of Object.values(VIDEOS)) {
    const frames = () => framesOf(video, 0, video.length);
    for (const lowPower of [false, true]) {
      test(`${video.file}, ${lowPower ? "in low power" : "frame by frame"}`, async (t) => {
        const page = await open(t);
        // The first frame sets the network up.
        await feed(page, framesOf(video, 0, 1), video.rate);
        const start = await processorSeconds(browser());
        const sights = await feed(page, frames(), video.rate, lowPower);
        const spent = (await processorSeconds(browser())) - start;
        t.diagnostic(`${((1000 * spent) / video.length).toFixed(1)} ms of processor time a frame`);
        assert.deepEqual(Object.values(faultsIn(t, video, sights)), [0, 0, 0, 0]);
      });
    }
    // How many blinks are caught depends on the machine's speed.
    test(`${video.file}, as the camera`, async (t) => {
      const faults = faultsIn(t, video, await playAsCamera(await open(t), video, frames()));
      assert.ok(faults.lostFaces <= 1, "only the cut from its end to its start may lose the face");
      assert.equal(faults.falseBlinks, 0);
    });
  }

  test("a video that rocks by known angles has its roll within 3 degrees", async (t) => {
    const [{ b }, page] = [VIDEOS, await open(t)];
    const [first, count] = [200, 150];
    const angleAt = (time: number) => 25 * Math.sin((2 * Math.PI * time * b.rate) / count);
    const track = (degrees: string) => feed(page, framesOf(b, first, count, degrees), b.rate);
    const [level, rocked] = [await track("0"), await track(`25*sin(2*PI*n/${count})`)];
    const measured = rocked.map(
      ({ face, seconds }, at) => face.roll - level[at].face.roll - angleAt(seconds),
    );
    const shownLevel = curve(replay(level), "head_roll");
    const shown = replay(rocked)
      .filter(({ time }) => time <= rocked.at(-1).seconds)
      .map(({ head_roll, time }, at) => head_roll - shownLevel[at] - angleAt(time));
    for (const [name, errors] of Object.entries({ measured, shown })) {
      const [worst, usual] = [largest(errors), rootMeanSquare(errors)];
      t.diagnostic(`${name}: off by at most ${worst.toFixed(2)}, and ${usual.toFixed(2)} as RMS`);
      assert.ok(worst < 3);
    }
  });
});
