// A whole job: a scene with a character in a new outfit, a prop and a sound.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, scratch } from "../program.ts";
import {
  assertNear,
  type Color,
  givePicture,
  middleOf,
  plainPicture,
  renderOf,
  verticesOf,
} from "./dress-bench.ts";
import { copyOfSample, Driver, openEditor, type Point } from "./driver.ts";

const BLUE: Color = [20, 60, 220];
const GREEN: Color = [10, 200, 90];
const SAND: Color = [240, 220, 170];
const SOUND = path.join(ROOT, "samples/camp/evening.wav");

/** On the character's canvas, of 400 by 500. */
const BADGE: Point = [225, 345];
const FLAG: Point = [320, 340];

/** The character stands with its middle at (900, 400), flipped. */
const inScene = ([x, y]: Point): Point => [900 - (x - 200), 400 + (y - 250)];

async function makeOutfit(editor: Driver, folder: string): Promise<void> {
  await editor.press("New outfit");
  await editor.type("Name", "uniform");
  await editor.click([215, 320]);
  await givePicture(editor, "Add a picture…", plainPicture("badge.png", 30, 30, BLUE));
  await editor.drag(middleOf(verticesOf(folder, "body")), BADGE);
}

async function makeProp(editor: Driver): Promise<void> {
  await givePicture(editor, "New prop", plainPicture("flag.png", 60, 40, GREEN));
  await editor.choose("On bone", "head");
  await editor.press("Add");
  await editor.drag([212, 232], FLAG);
  await editor.page.getByRole("checkbox", { name: "Attached at first" }).click();
}

async function makeScene(editor: Driver): Promise<void> {
  const { page } = editor;
  await editor.press("New scene");
  await page.keyboard.type("parade");
  await page.keyboard.press("Enter");
  await editor.settle();

  await givePicture(editor, "Choose a picture…", plainPicture("sand.png", 32, 18, SAND));
  await editor.give("Add a sound file", SOUND);
  await editor.type("Volume", 0.5);

  await editor.press("New layer");
  await editor.press("Add item");
  await page.getByRole("dialog").getByRole("button", { name: "hero" }).click();
  await editor.choose("Clip", "None");
  await editor.press("uniform");
  await editor.press("flag");
  await editor.drag([650, 300], [910, 340]);
  await page.keyboard.press("H");
}

test("a scene is made with a character in a new outfit, a prop and a sound", async (t) => {
  const hero = copyOfSample("pip", "library/hero");
  const editor = await openEditor(t, hero);
  await editor.mode("Dress");
  await makeOutfit(editor, hero);
  await makeProp(editor);
  await editor.save();

  await editor.page.getByRole("link", { name: "Start page" }).click();
  await makeScene(editor);
  await editor.save();

  const folder = scratch("library/parade");
  const scene = JSON.parse(readFileSync(path.join(folder, "scene.json"), "utf8"));
  assert.equal(path.resolve(folder, scene.items[0].source), hero);
  assert.equal(scene.items[0].layer, scene.layers[0].id);
  assert.deepEqual(scene.ambient, [{ sound: "evening", volume: 0.5 }]);
  assert.deepEqual(readFileSync(path.join(folder, scene.sounds[0].file)), readFileSync(SOUND));
  assertNear(middleOf(verticesOf(folder, "hero/picture")), inScene(FLAG), 4);
  const colorAt = renderOf(folder);
  assert.deepEqual(colorAt(inScene(BADGE)), BLUE);
  assert.deepEqual(colorAt(inScene(FLAG)), GREEN);
  assert.deepEqual(colorAt([100, 650]), SAND);

  // The character loses the outfit in a tab of its own, and the scene follows.
  const opening = editor.page.waitForEvent("popup");
  await editor.press("Edit");
  const other = new Driver(await opening);
  await other.mode("Dress");
  await other.pick("Outfits", "uniform");
  await other.page.keyboard.press("Delete");
  await other.save();
  await other.page.close();
  await editor.press("Do without");
  await editor.save();
  const mended = renderOf(folder);
  assert.notDeepEqual(mended(inScene(BADGE)), BLUE);
  assert.deepEqual(mended(inScene(FLAG)), GREEN);
});
