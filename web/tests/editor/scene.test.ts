// Scene mode, with the mouse and keys.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertNear, middleOf, verticesOf } from "./dress-bench.ts";
import { copyOfSample, openEditor, type Point } from "./driver.ts";
import { message } from "./files-support.ts";

function savedItems(scene: string) {
  const { items } = JSON.parse(readFileSync(path.join(scene, "scene.json"), "utf8"));
  return Object.fromEntries(items.map((item: { id: string }) => [item.id, item]));
}

test("items are picked, scaled, turned, copied, restacked, renamed and aimed", async (t) => {
  copyOfSample("pip", "pip");
  const camp = copyOfSample("camp", "camp");
  const [topLeft, , bottomRight] = verticesOf(camp, "tent/picture");
  const editor = await openEditor(t, camp);
  const { keyboard } = editor.page;

  await editor.click(middleOf([topLeft, bottomRight]));
  await editor.drag(bottomRight, middleOf([topLeft, bottomRight]));
  await keyboard.press("Shift+ArrowRight");
  await keyboard.press("Control+D");
  await editor.type("Name", "shed");
  await editor.type("Anchor x", 0.5);
  await editor.type("Anchor y", 0.5);
  const corners = [topLeft, middleOf([topLeft, bottomRight])];
  const [x, y] = middleOf(corners.map(([x, y]): Point => [x + 40, y + 30]));
  const [knobX, top] = await editor.onScreen([x, topLeft[1] + 30]);
  await editor.page.mouse.move(knobX, top - 24);
  await keyboard.down("Shift");
  await editor.page.mouse.down();
  await editor.page.mouse.move(...(await editor.onScreen([x + 100, y + 3])), { steps: 2 });
  await editor.page.mouse.up();
  await keyboard.up("Shift");
  await keyboard.press("[");
  await keyboard.press("[");

  await editor.pick("Items", "friend");
  await editor.type("Name", "fox");
  await editor.choose("look", "fire");
  await editor.press("cap");
  await editor.pick("Items", "stump");
  await keyboard.press("Delete");
  await editor.save();

  const named = savedItems(camp);
  assert.deepEqual(Object.keys(named).slice(0, 3), ["shed", "tent", "pip"]);
  assertNear(verticesOf(camp, "tent/picture")[2], [corners[1][0] + 10, corners[1][1]], 3);
  assertNear(middleOf(verticesOf(camp, "shed/picture")), [x, y], 3);
  assert.equal(named.shed.rotation, 90);
  assert.equal(named.pip.aims[0].at, "fox");
  assert.deepEqual(named.fox.aims, [{ constraint: "look", at: "fire" }]);
  assert.deepEqual(named.fox.outfits, ["coat", "cap"]);
});

test("an item hangs on another's bone, becomes a skin, and lets go", async (t) => {
  copyOfSample("pip", "hung/pip");
  const camp = copyOfSample("camp", "hung/camp");
  const [tent] = verticesOf(camp, "tent/picture");
  const editor = await openEditor(t, camp);
  const { page } = editor;
  const field = (name: string) => page.getByRole("combobox", { name, exact: true });
  const choices = (name: string) => field(name).locator("option").allTextContents();

  await editor.pick("Items", "stump");
  await editor.choose("Hangs on", "friend");
  await editor.choose("Bone", "head");
  await editor.pick("Items", "tent");
  await editor.choose("Hangs on", "stump"); // and behind it
  await editor.pick("Items", "stump");
  await page.getByRole("heading", { name: "Picture" }).waitFor();
  assert.deepEqual(await choices("Hangs on"), [
    "Nothing",
    ...["pip", "friend", "fire", "grass", "more_grass"],
  ]);

  await editor.pick("Items", "pip");
  await editor.choose("Hangs on", "friend");
  await editor.choose("look", "friend: tail");
  assert.ok(!(await choices("look")).includes("fire"));
  await page.getByLabel("As its skin").click();
  await page.getByRole("textbox", { name: "Position x" }).waitFor({ state: "detached" });
  await page.keyboard.press("H");
  await message(page, /is a skin, and stands where/).waitFor();
  await editor.pick("Items", "friend");
  const props = page.getByRole("group", { name: "Props" }).getByRole("button");
  assert.deepEqual(await props.allTextContents(), ["lantern"]);
  await editor.save();

  const { stump, pip } = savedItems(camp);
  assert.deepEqual([stump.on, stump.bone, pip.on, pip.skin], ["friend", "head", "friend", true]);
  assert.deepEqual(pip.aims, [{ constraint: "look", at: "friend", bone: "tail" }]);
  assertNear(verticesOf(camp, "friend/picture")[0], tent); // the hindmost of that name

  await editor.pick("Items", "tent");
  await editor.choose("Hangs on", "Nothing");
  await editor.save();
  assert.equal(savedItems(camp).tent.on, undefined);
  assertNear(verticesOf(camp, "tent/picture")[0], tent);
});
