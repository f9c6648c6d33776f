// From a plain host and a picture to a game, as an artist does it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { newTab } from "../browser.ts";
import { Driver } from "../editor/driver.ts";
import { pliant, ROOT, scratch, WITH_SHARED } from "../program.ts";
import {
  button,
  downloadOf,
  dropFile,
  EILEEN,
  PATIENCE,
  startPlainHost,
  unpacked,
  untilEileenBlinks,
  visitStartPage,
} from "./support.ts";

const OPTIONS = { ...WITH_SHARED, timeout: 3 * PATIENCE };

test("a dropped picture blinks, stays offline, and plays in Ren'Py", OPTIONS, async (t) => {
  const host = await startPlainHost();
  t.after(host.stop);
  const page = await newTab(t, { viewport: { width: 900, height: 560 } });
  const driver = new Driver(page);
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(`${request.method()} ${request.url()}`));

  await visitStartPage(page, host.address);
  assert.equal(await page.evaluate(() => crossOriginIsolated), true);
  await page.getByText("Works offline.").waitFor();
  await dropFile(page, EILEEN);
  const rig = button(page, /^Rig automatically/);
  assert.match(await rig.innerText(), /downloaded once: 88 MB/);
  assert.ok(!requests.some((request) => request.includes("/model/")));
  await rig.click();
  await page.getByRole("progressbar", { name: "Looking at the picture" }).waitFor();
  await page.locator(".viewport[aria-busy=false]").waitFor();
  await untilEileenBlinks(page);

  await host.stop();
  await page.reload();
  await driver.settle();
  assert.equal(await page.getByRole("heading", { level: 1 }).innerText(), "eileen");

  await button(page, "Save a copy").click();
  const copy = await downloadOf(page, () => driver.press("Download a zip"));
  pliant("rig", EILEEN, "-o", scratch("native"));
  const [found, native] = [`${unpacked(copy, scratch("copy"))}/eileen`, scratch("native")].map(
    (folder) => JSON.parse(readFileSync(`${folder}/plan.json`, "utf8")).landmarks,
  );
  assert.deepEqual(Object.keys(found), Object.keys(native));
  for (const [name, [x, y]] of Object.entries<number[]>(native)) {
    assert.ok(Math.hypot(found[name][0] - x, found[name][1] - y) < 1, name);
  }

  await driver.mode("Export");
  await driver.pick("Export as", "Ren'Py game");
  await driver.choose("Screen", "1280 × 720");
  const game = unpacked(await downloadOf(page, () => driver.press("Download")), scratch("game"));
  const words = [`${ROOT}/tests/e2e/play_download.py`, `${game}/eileen`];
  const seen = JSON.parse(execFileSync("python", words, { encoding: "utf8" }));
  assert.deepEqual([seen.showing, seen.size], [["eileen"], [1280, 720]]);
  assert.ok(seen.covered > 0.1 && seen.moved > 0.001, JSON.stringify(seen));

  await page.getByRole("link", { name: "Start page" }).click();
  await page.locator(".own-card img").evaluate((picture) => picture.decode());
  await button(page, /^mika/).click();
  assert.doesNotMatch(await rig.innerText(), /MB/);
  const isOwnRead = (request: string) =>
    request.replace("blob:", "").startsWith(`GET ${new URL(host.address).origin}/`);
  assert.deepEqual(
    requests.filter((request) => !isOwnRead(request)),
    [],
  );
});
