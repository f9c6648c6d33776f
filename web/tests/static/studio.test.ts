// The studio on a plain host, where there is no relay.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { Driver } from "../editor/driver.ts";
import { until } from "../editor/files-support.ts";
import { ROOT } from "../program.ts";
import { button, downloadOf, goLive, PATIENCE, untilItMoves } from "./support.ts";
import { openSample, visitSite } from "./visitor.ts";

async function cornerOf(page: Page): Promise<string> {
  const clip = { x: 0, y: 0, width: 1, height: 1 };
  return PNG.sync.read(await page.screenshot({ clip })).data.toString("hex");
}

test("it drives a window, keeps its settings, and follows each save", {
  timeout: PATIENCE,
}, async (t) => {
  const driver = await visitSite(t);
  await openSample(driver, "pip");
  const { studio } = await goLive(driver.page);
  await studio.getByLabel("Low power").check();
  await studio.getByLabel("Size").selectOption("720x720");

  const opening = studio.context().waitForEvent("page");
  await button(studio, "Open the window").click();
  const window = await opening;
  await window.setViewportSize({ width: 240, height: 240 });
  await untilItMoves(window);
  assert.equal(await cornerOf(window), "00b140ff");
  const pose = await window.evaluate(() => {
    const channel = new BroadcastChannel("pliant-live library/pip");
    return new Promise((resolve) => {
      channel.onmessage = ({ data }) => data.type === "pose" && resolve(data.data);
    });
  });
  assert.equal(typeof pose.controls, "object");
  await new Driver(studio).give("Picture", `${ROOT}/samples/camp/art/sky.png`);
  await until(t, async () => !["00b140ff", "ffffffff"].includes(await cornerOf(window)));
  await window.close();

  await button(studio, "Record a take").click();
  await studio.waitForTimeout(500);
  await button(studio, /^Stop/).click();
  const take = await downloadOf(studio, () => button(studio, "Save as a file").click());
  await driver.page.bringToFront();
  await driver.give("Clip from a take or a BVH file", take);
  await driver.pick("Clips", "take_1");
  await driver.save();
  await studio.bringToFront();
  await button(studio, /^Take 1/).waitFor();

  await studio.reload();
  await studio.locator("body[aria-busy=false]").waitFor();
  assert.equal(await studio.getByLabel("Low power").isChecked(), true);
});
