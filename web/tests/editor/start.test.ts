// The start page.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { pliant, ROOT, SAMPLE, scratch } from "../program.ts";
import { drop } from "../static/support.ts";
import { openEditor, savedCharacter } from "./driver.ts";
import { copyOfFire } from "./files-support.ts";

const library = (name: string) => scratch(`library/${name}`);

const selectedMode = (page: Page) => page.getByRole("tab", { selected: true }).innerText();

test("a dropped file that is no picture is refused, and a picture starts from blank", async (t) => {
  const driver = await openEditor(t);
  const { page } = driver;
  await drop(page, "notes.png", Buffer.from("not a picture"));
  await page.getByRole("button", { name: "Start from blank" }).click();
  assert.match(await page.getByRole("alert").innerText(), /^notes\.png: this is not a picture/i);
  await driver.press("Close");
  assert.ok(!existsSync(library("notes")));

  const picture = readFileSync(`${ROOT}/samples/camp/art/tent.png`);
  await drop(page, "tent.png", picture);
  await page.getByRole("button", { name: "Start from blank" }).click();
  await driver.settle();
  assert.equal(await selectedMode(page), "Parts");
  assert.equal(savedCharacter(library("tent")).parts.length, 1);
  assert.deepEqual(readFileSync(library("tent/original/tent.png")), picture);
});

test("rigging can be cancelled, and a chosen picture is rigged", async (t) => {
  const driver = await openEditor(t);
  const { page } = driver;
  // Without the model, the built-in planner serves.
  await page.context().route("**/model/weights", (route) => route.fulfill({ body: "" }));
  await page.getByRole("button", { name: "mika" }).click();
  await page.getByRole("button", { name: "Rig automatically" }).click();
  await driver.press("Cancel");

  await driver.give("Choose a picture…", SAMPLE);
  await page.getByRole("button", { name: "Rig automatically" }).click();
  await driver.settle();
  assert.equal(await selectedMode(page), "Plan");
  assert.ok(!existsSync(library("mika-2")));
  assert.ok(existsSync(library("mika/original/mika.png")));
  assert.match(pliant("check", library("mika")), /wave/);
});

test("a sample opens as a copy with all that it refers to, and is then recent", async (t) => {
  const driver = await openEditor(t);
  const { page } = driver;
  await page.getByRole("button", { name: "camp" }).click();
  await driver.settle();
  pliant("check", library("camp/camp"));
  await page.getByRole("link", { name: "Start page" }).click();
  const card = page.getByRole("region", { name: "Recent" }).getByRole("button").first();
  await card.locator("img").evaluate((picture) => picture.decode());
  await card.click();
  await page.getByRole("heading", { name: "camp", exact: true }).waitFor();
});

for (const kind of ["character", "scene"]) {
  test(`a new ${kind} has the name and size that were typed`, async (t) => {
    const driver = await openEditor(t);
    await driver.press(`New ${kind}`);
    await driver.page.keyboard.type(`Zoë's ${kind}`);
    await driver.type("Width", 320);
    await driver.press("Create");
    await driver.settle();
    const saved = readFileSync(library(`Zoë's ${kind}/${kind}.json`), "utf8");
    assert.equal(JSON.parse(saved).canvas.width, 320);
  });
}

test("a name with markup is shown as text", async (t) => {
  const name = "<img src=x onerror=alert(1)><b>&amp;";
  const { page } = await openEditor(t, copyOfFire(name));
  assert.equal(await page.getByRole("heading", { level: 1 }).innerText(), name);
  await page.getByRole("link", { name: "Start page" }).click();
  await page.getByText(name, { exact: true }).waitFor();
  assert.equal(await page.locator("b, img[src=x]").count(), 0);
});
