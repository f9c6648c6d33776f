// xvfb-run node web/bench/hidden-studio.ts
//
// How many poses a viewer gets from a studio whose tab is behind another.

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { rigged, SAMPLE } from "../tests/program.ts";
import {
  click,
  LOW_POWER,
  startBareChromium,
  startBothDevices,
} from "../tests/studio/bare-chromium.ts";
import { deviceFlags } from "../tests/studio/devices.ts";
import { cameraFile, framesOf, split, VIDEOS } from "../tests/studio/face-site.ts";
import { eventually, SPEECH, startPlaying, watchPoses } from "../tests/studio/session.ts";

const SECONDS = 10;

test("a hidden studio", async (t) => {
  const { address } = await startPlaying(rigged(SAMPLE, "mika"));
  const camera = cameraFile(split(framesOf(VIDEOS.a, 440, 100)), 25);
  const browser = await startBareChromium(t, [
    "--window-size=900,500",
    ...deviceFlags({ camera, microphone: SPEECH }),
  ]);
  const studio = await browser.open(address);
  await startBothDevices(studio);
  await browser.open("about:blank");
  await eventually(() => studio.evaluate("document.hidden"));
  await sleep(20_000); // for the browser to begin slowing the tab

  for (const mode of ["usual", "low power"]) {
    const { poses, stop } = await watchPoses(address);
    await sleep(1000 * SECONDS);
    stop();
    const span = (name: string) => {
      const values = poses.map(({ controls }) => controls[name]);
      return (Math.max(...values) - Math.min(...values)).toFixed(1);
    };
    const motion = `yaw spans ${span("head_yaw")}, the mouth ${span("mouth_open")}`;
    console.log(`${mode}: ${poses.length / SECONDS} poses a second; ${motion}`);
    await click(studio, LOW_POWER);
  }
});
