// A long stream. `./dev soak` runs it; it takes 35 minutes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { settingsFrom } from "../../studio/src/live/settings.ts";
import { Director } from "../../studio/src/motion/director.ts";
import { Mixer } from "../../studio/src/motion/mixer.ts";
import { Puppet } from "../../studio/src/motion/puppet.ts";
import { Smoother } from "../../studio/src/motion/smoother.ts";
import { rigged, SAMPLE } from "../program.ts";
import {
  click,
  LOW_POWER,
  seesFace,
  startBareChromium,
  startBothDevices,
} from "./bare-chromium.ts";
import { deviceFlags } from "./devices.ts";
import { cameraFile, framesOf, split, VIDEOS } from "./face-site.ts";
import { core, loadMika } from "./rigs.ts";
import { SPEECH, startPlaying, watchPoses } from "./session.ts";

const MINUTES = 30;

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

function residentMegabytes(process: number): number {
  const kilobytes = readFileSync(`/proc/${process}/status`, "utf8").match(/RssAnon:\s+(\d+)/)[1];
  return Math.round(Number(kilobytes) / 1024);
}

test("memory is flat over half an hour of tracking, speech and relaying", async (t) => {
  const camera = cameraFile(split(framesOf(VIDEOS.a, 400, 250)), 10);
  const browser = await startBareChromium(t, [
    "--headless",
    ...deviceFlags({ camera, microphone: SPEECH }),
  ]);
  const { address, pid } = await startPlaying(rigged(SAMPLE, "streamer"));
  const studio = await browser.open(address, { newWindow: true, width: 900, height: 400 });
  await click(studio, LOW_POWER);
  await startBothDevices(studio);
  const obs = await browser.open(`${address}obs`, { newWindow: true, width: 96, height: 200 });

  // Of all the browser's processes and the relay, so that frames, sound and textures count too.
  const totals: number[] = [];
  for (let minute = 1; minute <= MINUTES; minute++) {
    await click(studio, `.chips button[title=${minute % 2 ? "happy" : "wave"}]`);
    await sleep(60_000);
    await Promise.all([studio.collectGarbage(), obs.collectGarbage()]);
    const processes = [...(await browser.processes()), { id: pid, type: "relay" }];
    const sizes = processes.map(({ id }) => residentMegabytes(id));
    totals.push(sizes.reduce((sum, size) => sum + size));
    const shares = processes.map(({ type }, index) => `${type.split(".")[0]} ${sizes[index]}`);
    console.log(`minute ${minute}: ${totals.at(-1)} MB (${shares.join(", ")})`);
  }
  const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];
  assert.ok(median(totals.slice(-5)) < 1.05 * median(totals.slice(5, 10)));

  const { poses, stop } = await watchPoses(address);
  await sleep(10_000);
  stop();
  assert.ok(poses.some(({ controls }) => controls.mouth_open > 0.3));
  await seesFace(studio);
  assert.ok(await obs.evaluate(`document.body.ariaBusy === "false" && !document.hidden`));
});
