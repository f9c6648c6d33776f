// The studio with no devices, worked by mouse, keys and HTTP.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { settingsFrom } from "../../studio/src/live/settings.ts";
import { difference, newTab, screenshot, visit } from "../browser.ts";
import { pliant, SAMPLE, scratch } from "../program.ts";
import { chip, eventually, pip, startPlaying, storedSettings, watchPoses } from "./session.ts";

async function openStudio(t: TestContext, name: string, expected?: RegExp) {
  const source = pip(name);
  const { address } = await startPlaying(source);
  const page = await newTab(t, { viewport: { width: 1000, height: 560 } }, expected);
  await visit(page, address);
  const { poses, stop } = await watchPoses(address);
  t.after(stop);
  return { source, address, page, poses };
}

const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true }).click();

const pressed = (page: Page, name: string, on = true) =>
  eventually(async () => (await chip(page, name).getAttribute("aria-pressed")) === `${on}`);

async function choose(page: Page, button: string, file: string): Promise<void> {
  const choosing = page.waitForEvent("filechooser");
  await press(page, button);
  await (await choosing).setFiles(file);
}

test("buttons, hotkeys and HTTP calls act, and all of it is remembered", async (t) => {
  const { address, page, poses } = await openStudio(t, "acting");
  await chip(page, "cap").click();
  await page.getByLabel("Size").focus(); // a list that keeps the focus doesn't keep the keys
  await page.keyboard.press("Digit1");
  await pressed(page, "happy");
  await eventually(async () => (await fetch(`${address}api/outfit/beanie`, { method: "POST" })).ok);
  await pressed(page, "beanie");
  await pressed(page, "cap", false);
  await fetch(`${address}api/clip/walk?to=on`, { method: "POST" });
  await eventually(() => poses.at(-1)?.layers[0].clip === "walk");
  await chip(page, "walk").click();
  await eventually(() => poses.at(-1).layers[0].state === "moving");

  await press(page, "Hotkeys");
  await page.getByTitle("The key for sleepy").click();
  await page.keyboard.press("Digit1");
  await page.getByTitle("The key for happy").getByText("None").waitFor();
  await page.keyboard.press("Escape");

  await choose(page, "Picture", SAMPLE);
  await press(page, "Whole");
  const framing = () => storedSettings(address).then((settings) => settings.framing);
  const whole = await eventually(async () => (await framing()) ?? false);
  const { x, y, height } = await page.locator("canvas").boundingBox();
  await page.mouse.move(x + 100, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 100 + height / 4, y + 100);
  await page.mouse.up();
  await eventually(async () => Math.abs(whole.x - (await framing()).x - whole.height / 4) < 5);
  await page.mouse.wheel(0, -300);
  await eventually(async () => (await framing()).height < whole.height);

  const before = await storedSettings(address);
  assert.equal(before.background.kind, "picture");
  await visit(page, address);
  await pressed(page, "beanie");
  assert.deepEqual(await storedSettings(address), before);
  await page.keyboard.press("Digit1");
  await pressed(page, "sleepy");
});

test("a take is recorded, saved, loaded, mixed with live input and kept as a clip", async (t) => {
  const { source, page, poses } = await openStudio(t, "takes");
  await page.getByText("Controls", { exact: true }).click();
  await page.getByLabel("Gaze x").press("End");
  await page.getByLabel("Mouth open").press("End");
  await press(page, "Record a take");
  await page.getByText("0:01").waitFor();
  await press(page, /Stop the take/);
  await press(page, "Let all go");
  const saving = page.waitForEvent("download");
  await press(page, "Save as a file");
  await (await saving).saveAs(scratch("stare.chibimotion.json"));
  await press(page, "Discard");

  writeFileSync(scratch("notes.json"), "[]");
  await choose(page, "Open a take", scratch("notes.json"));
  await page.getByText("notes.json: it is not a take").waitFor();
  await choose(page, "Open a take", scratch("stare.chibimotion.json"));
  await press(page, "Loop");
  await page.getByLabel("Mouth", { exact: true }).first().selectOption("life");
  await press(page, "Play");
  await eventually(() => poses.at(-1).controls.gaze_x === 1);
  const start = poses.at(-1).time;
  const { duration } = JSON.parse(readFileSync(scratch("stare.chibimotion.json"), "utf8"));
  await eventually(() => poses.at(-1).time > start + duration + 1);
  assert.equal(poses.at(-1).controls.gaze_x, 1);
  assert.ok(poses.at(-1).controls.mouth_open < 0.5);

  await press(page, "Keep as a clip");
  await chip(page, "stare").waitFor();
  const posed = (...words: string[]) => pliant("pose", source, "--no-springs", ...words);
  assert.notEqual(posed("--clip", "stare"), posed());
});

test("a hotkey and an HTTP call start and stop a take", async (t) => {
  const { address, page, poses } = await openStudio(t, "take-key");
  const record = (to: string) => fetch(`${address}api/take/record?to=${to}`, { method: "POST" });
  await eventually(() => poses.length > 0);
  await page.keyboard.press("Period");
  await page.getByText("0:01").waitFor();
  await page.keyboard.press("Period");
  await page.getByRole("listitem", { name: "take_1" }).waitFor();

  await record("on");
  await page
    .getByRole("button", { name: /Stop the take/ })
    .getByText("0:01")
    .waitFor();
  await record("off");
  await page.getByRole("listitem", { name: "take_2" }).waitFor();
});

test("without devices or graphics it says so, and the character lives on", async (t) => {
  const { page, poses } = await openStudio(t, "troubles");
  await press(page, "Start the camera");
  await page.getByRole("alert").getByText("No camera was found").waitFor();
  await page.evaluate(() => {
    navigator.mediaDevices.getUserMedia = () =>
      Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await press(page, "Start the microphone");
  await page.getByRole("alert").getByText("may not use the microphone").waitFor();

  const loss = await page.evaluateHandle(() =>
    document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"),
  );
  await loss.evaluate((extension) => extension.loseContext());
  await page.getByText("Graphics were interrupted").waitFor();
  poses.length = 0;
  await eventually(() => new Set(poses.map(({ controls }) => controls.breath)).size > 5);
  const blank = await screenshot(page);
  await loss.evaluate((extension) => extension.restoreContext());
  await page.getByText("Graphics were interrupted").waitFor({ state: "hidden" });
  await eventually(async () => difference(blank, await screenshot(page)).visible > 0.2);
});

test("a broken edit leaves the last good character, and a second studio takes over", async (t) => {
  const { source, address, page, poses } = await openStudio(t, "edits", /422|409/);
  const file = `${source}/character.json`;
  const good = readFileSync(file, "utf8");
  writeFileSync(file, "{");
  await page.getByText("The last edit can't be shown").waitFor();
  await chip(page, "happy").waitFor();
  writeFileSync(file, good.replaceAll('"happy"', '"<b>glad</b>"'));
  await chip(page, "<b>glad</b>").getByText("<b>glad</b>").waitFor();

  const first = await eventually(() => poses.at(-1).source);
  await visit(await newTab(t), address);
  await page.getByText("Another tab has the studio").waitFor();
  await eventually(() => poses.slice(-20).every((pose) => pose.source !== first));
});

test("a tab that outlives its character leaves the next one's settings alone", async (t) => {
  const first = await startPlaying(pip("first"));
  const page = await newTab(t, { viewport: { width: 1000, height: 560 } }, /ERR_|Failed to/);
  await visit(page, first.address);
  await page.getByLabel("Low power").check();
  await eventually(async () => (await storedSettings(first.address)).lowPower);
  await first.stop();
  const { address } = await startPlaying(pip("second"), new URL(first.address).port);
  await page.getByText("Another tab has the studio").waitFor();
  assert.ok(!settingsFrom(await storedSettings(address)).lowPower);
});
