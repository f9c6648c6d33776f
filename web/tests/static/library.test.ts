// Work that is kept in the browser, and its ways in and out.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { zipSync } from "fflate";
import type { Page } from "playwright-core";
import { unzipped } from "../../editor/src/workshop/zips.ts";
import {
  copyOfFire,
  message,
  savedRootLength,
  setRootLength,
  shownRootLength,
} from "../editor/files-support.ts";
import { assertSameFiles, filesIn } from "../editor/workshop-bench.ts";
import { pliant, ROOT, scratch } from "../program.ts";
import { button, downloadOf, drop, dropFile, unpacked } from "./support.ts";
import { goHome, openSample, visitSite } from "./visitor.ts";

const TENT = `${ROOT}/samples/camp/art/tent.png`;

const recentNames = (page: Page) => page.locator(".own-card strong").allInnerTexts();

const draftCount = () =>
  new Promise<number>((resolve) => {
    indexedDB.open("pliant").onsuccess = ({ target }) => {
      const counting = target.result.transaction("drafts").objectStore("drafts").count();
      counting.onsuccess = () => resolve(counting.result);
    };
  });

test("a folder comes in, outlasts a crash, and goes out as a zip and as a folder", async (t) => {
  const driver = await visitSite(t);
  const { page } = driver;
  await driver.give("Open a folder…", copyOfFire("炎 fire"));
  await setRootLength(driver, 41);
  while ((await page.evaluate(draftCount)) < 2) {
    await page.waitForTimeout(100);
  }
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await driver.press("Recover");
  await page.waitForFunction(() => document.title.startsWith("•"));
  assert.equal(await shownRootLength(driver), 41);

  await driver.press("Save a copy");
  const zip = await downloadOf(page, () => driver.press("Download a zip"));
  const copy = `${unpacked(zip, scratch("unpacked"))}/炎 fire`;
  assert.equal(savedRootLength(copy), 41);
  pliant("check", copy);

  // No test can answer the system's dialog, so the browser's private folder stands for its answer.
  await page.addInitScript("showDirectoryPicker = () => navigator.storage.getDirectory()");
  await page.reload();
  for (const name of ["炎 fire", "炎 fire-2"]) {
    await driver.press("Save a copy");
    await driver.press("Save into a folder…");
    await message(page, `Saved as the folder “${name}”`).waitFor();
  }
  const written = await page.evaluate(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("炎 fire-2");
    return (await (await folder.getFileHandle("character.json")).getFile()).text();
  });
  assert.equal(written, readFileSync(`${copy}/character.json`, "utf8"));
});

test("a scene's zip holds its characters, and opens again after it was deleted", async (t) => {
  const driver = await visitSite(t);
  const { page } = driver;
  await openSample(driver, "camp");
  await driver.press("Save a copy");
  const zip = await downloadOf(page, () => driver.press("Download a zip"));
  const copy = unpacked(zip, scratch("scene"));
  for (const name of ["camp", "pip"]) {
    assertSameFiles(filesIn(`${copy}/camp/${name}`), filesIn(`${ROOT}/samples/${name}`));
  }

  await goHome(driver);
  await driver.press("Delete camp");
  await driver.press("Delete it");
  await page.getByText("What you make or open will show here").waitFor();
  await dropFile(page, zip);
  await driver.settle();
  assert.match(page.url(), /open=library\/camp\/camp$/);
  await button(page, "No findings").waitFor();
});

test("a zip's names are read as they were meant, and none leads outside", () => {
  const names = ["ミカ/Zoë.png", "Zoë\\art\\a.png", "./b.png", "../c.png", "/d.png", "folder/"];
  const zip = Buffer.from(zipSync(Object.fromEntries(names.map((name) => [name, Buffer.of(1)]))));
  const meant = ["ミカ/Zoë.png", "Zoë/art/a.png", "b.png"];
  assert.deepEqual([...unzipped(zip).keys()], meant);
  // As macOS writes it: the index lacks the flag for UTF-8.
  zip[zip.indexOf("PK\x01\x02") + 9] = 0;
  assert.deepEqual([...unzipped(zip).keys()], meant);
});

test("a dropped folder of characters gives a card for each", async (t) => {
  const driver = await visitSite(t);
  mkdirSync(scratch("cast"));
  const data = { items: [], files: [scratch("cast")], dragOperationsMask: 1 };
  copyOfFire("cast/one");
  copyOfFire("cast/two");
  const browser = await driver.page.context().newCDPSession(driver.page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
  await driver.settle();
  await goHome(driver);
  assert.deepEqual(await recentNames(driver.page), ["one", "two"]);
});

test("what can't be opened says why, and leaves nothing", async (t) => {
  const { page } = await visitSite(t);
  const zipOf = (name: string, text: string) => Buffer.from(zipSync({ [name]: Buffer.from(text) }));
  const cases: [Buffer, RegExp][] = [
    [Buffer.from("PK and no more"), /zip is damaged.*; unpack it/],
    [zipOf("notes.txt", "hello"), /holds nothing that Pliant can open; choose/],
    [zipOf("../character.json", "{}"), /holds nothing that Pliant can open; choose/],
    [zipOf("hero/character.json", '{"format": '), /hero\/character.json: .*line 1/],
  ];
  for (const [index, [zip, line]] of cases.entries()) {
    await drop(page, `bad ${index}.zip`, zip);
    await page.locator(".start[aria-busy=false]").waitFor();
    await message(page, line).last().waitFor();
  }
  await page.goto(`${page.url().split("?")[0]}?open=library/gone`);
  await message(page, /“gone” is not in this browser's storage; open it from/).waitFor();
  assert.deepEqual(await recentNames(page), []);
});

test("another tool's rig comes in as a character, and layers are rigged", async (t) => {
  const driver = await visitSite(t);
  const { page } = driver;
  pliant("export", copyOfFire("flame"), "--to", "godot", "-o", scratch("godot flame"));
  await driver.give("Open a folder…", scratch("godot flame"));
  await driver.settle();
  await button(page, "Saved").waitFor();

  await goHome(driver);
  mkdirSync(scratch("layers"));
  cpSync(TENT, scratch("layers/body.png"));
  await driver.give("Open a folder…", scratch("layers"));
  await button(page, /^Rig without the model/).click();
  await button(page, "Rebuild").waitFor();
  await goHome(driver);
  assert.deepEqual(await recentNames(page), ["layers", "godot flame"]);
});

test("the model is fetched by choice, a cancel keeps its parts, and refusing works", async (t) => {
  const driver = await visitSite(t, /model|ERR_FAILED/);
  const { page } = driver;
  const asked: string[] = [];
  const stalled = Promise.withResolvers<void>();
  await page.context().route("**/model/*", (route) => {
    asked.push(route.request().url());
    return asked.length <= 2 ? route.continue() : stalled.resolve();
  });
  await dropFile(page, TENT);
  await button(page, /^Rig automatically.*88 MB/).click();
  await stalled.promise;
  await page.getByRole("progressbar", { name: "Loading the vision model (88 MB)" }).waitFor();
  await driver.press("Cancel");

  await page.locator(".start[aria-busy=false]").waitFor();
  await dropFile(page, TENT);
  await button(page, /^Rig automatically.*80 MB/).waitFor();
  await button(page, /^Rig without the model/).click();
  await driver.press("Stop (Space)");
  await driver.press("Rebuild");
  await button(page, "Download 80 MB").waitFor();
  await driver.press("Rebuild without it");
  await message(page, "Rebuilt from the plan").waitFor();
  assert.equal(asked.length, 3);
  await goHome(driver);
  assert.deepEqual(await recentNames(page), ["tent"]);
});
