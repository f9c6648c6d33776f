// A long stream. `./dev soak` runs it; it takes 35 minutes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import { settingsFrom } from "../../studio/src/live/settings.ts";
import { Director } from "../../studio/src/motion/director.ts";
import { Mixer } from "../../studio/src/motion/mixer.ts";
import { Puppet } from "../../studio/src/motion/puppet.ts";
import { Smoother } from "../../studio/src/motion/smoother.ts";
import { rigged, SAMPLE } from "../program.ts";
import { launchWithDevices } from "./devices.ts";
import { cameraFile, framesOf, split, VIDEOS } from "./face-site.ts";
import { core, loadMika } from "./rigs.ts";
import { chip, SPEECH, startDevices, startPlaying, watchPoses } from "./session.ts";

const MINUTES = 30;
const MEGABYTE = 2 ** 20;

test("motion is as smooth after twelve hours as at the start", async (t) => {
  const rig = await loadMika();
  const [director, mixer, smoother] = [new Director(rig, 1), new Mixer(), new Smoother()];
  const [puppet, settings] = [new Puppet(rig), settingsFrom({})];
  const step = (seconds: number) => {
    const direction = director.step(seconds);
    const controls = mixer.step(rig.controls, direction, {}, settings, seconds);
    const pose = { ...direction.pose, controls };
    puppet.step(pose, seconds, smoother.step(pose, seconds));
  };
  // How fast the bones move over two minutes, and how much that changes from frame to frame.
  const measure = () => {
    const frames = Array.from({ length: 7200 }, () => {
      step(1 / 60);
      return rig.names("bone").flatMap((bone) => puppet.actor.boneWorld(bone).slice(4));
    }).slice(120);
    const changes = (rows: number[][]) =>
      rows.slice(1).map((row, index) => row.map((value, at) => value - rows[index][at]));
    const size = (rows: number[][]) => Math.hypot(...rows.map((row) => Math.hypot(...row)));
    return { speed: size(changes(frames)), roughness: size(changes(changes(frames))) };
  };
  const [first, memory] = [measure(), core.buffer.byteLength];
  for (let time = 0; time < 12 * 3600; time += 0.25) {
    step(0.25);
  }
  const last = measure();
  t.diagnostic(JSON.stringify({ first, last }));
  assert.ok(last.roughness < 1.2 * first.roughness && last.speed > 0.8 * first.speed);
  assert.equal(core.buffer.byteLength, memory);
});

/** Of all the browser's processes and the relay, so that frames, sound and textures count too. */
async function residentMegabytes(browser: Browser, pages: Page[], relay: number) {
  for (const page of pages) {
    await page.requestGC();
  }
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const sizeOf = (id: number) =>
    1024 * Number(readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s+(\d+)/)[1]);
  return processInfo.reduce((sum, { id }) => sum + sizeOf(id), sizeOf(relay)) / MEGABYTE;
}

test("memory is flat over half an hour of tracking, speech and relaying", async (t) => {
  const camera = cameraFile(split(framesOf(VIDEOS.a, 400, 250)), 10);
  const browser = await launchWithDevices({ camera, microphone: SPEECH });
  t.after(() => browser.close());
  const { address, pid } = await startPlaying(rigged(SAMPLE, "streamer"));
  const studio = await browser.newPage({ viewport: { width: 900, height: 360 } });
  const obs = await browser.newPage({ viewport: { width: 96, height: 54 } });
  await studio.goto(address);
  await obs.goto(`${address}obs`);
  await startDevices(studio);

  const sizes: number[] = [];
  for (let minute = 0; minute < MINUTES; minute++) {
    await chip(studio, minute % 2 ? "happy" : "wave").dispatchEvent("click");
    await sleep(60_000);
    sizes.push(await residentMegabytes(browser, [studio, obs], pid));
  }
  t.diagnostic(`MB at each minute: ${sizes.map(Math.round).join(" ")}`);
  const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];
  assert.ok(median(sizes.slice(-5)) < 1.05 * median(sizes.slice(5, 10)));

  const { poses, stop } = await watchPoses(address);
  await sleep(10_000);
  stop();
  assert.ok(poses.some(({ controls }) => controls.mouth_open > 0.3));
  await studio.getByText("Following your face").waitFor();
});
