// Takes the streaming guide's screenshot, into docs/pictures. `./dev pictures` runs it.

import path from "node:path";
import { test } from "node:test";
import { pliant, ROOT, SAMPLE, scratch } from "../program.ts";
import { launchWithDevices } from "./devices.ts";
import { cameraFile, framesOf, VIDEOS } from "./face-site.ts";
import { chip, SPEECH, startDevices, startPlaying } from "./session.ts";

test("the studio", async (t) => {
  pliant("rig", SAMPLE, "-o", scratch("mika"));
  const { address } = await startPlaying(scratch("mika"), "5510");
  const camera = cameraFile([framesOf(VIDEOS.a, 40, 1)], 5, 10);
  const browser = await launchWithDevices({ camera, microphone: SPEECH });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1270, height: 720 } });
  await page.goto(address);
  await startDevices(page);
  await page.getByRole("button", { name: "Record a take" }).click();
  await chip(page, "happy").click();
  await page.waitForTimeout(3000);
  await page.getByRole("button", { name: "Stop the take" }).click();
  await page.mouse.move(640, 20);
  await page.screenshot({ path: path.join(ROOT, "docs/pictures/studio.png") });
});
