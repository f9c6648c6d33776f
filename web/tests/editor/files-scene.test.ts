// A scene refers to its characters, and stays in its folder.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { edit, pliant } from "../program.ts";
import { copyOfSample } from "./driver.ts";
import { copyOfFire, startServer, untilSaved, visitEditor } from "./files-support.ts";

const sceneIn = (file: string) => JSON.parse(readFileSync(file, "utf8"));

test("a folder from the computer is copied in, and a losing scene is kept beside", async (t) => {
  copyOfSample("pip", "pip");
  const camp = copyOfSample("camp", "camp");
  const driver = await visitEditor(t, await startServer(t, camp));
  await driver.press("Add item");
  await driver.give("A character's folder…", copyOfFire("torch"));
  await driver.pick("Items", "torch");
  edit(
    camp,
    (scene) => {
      scene.canvas.width = 555;
    },
    "scene.json",
  );
  await driver.press("Save my version");
  await untilSaved(driver);

  const saved = sceneIn(`${camp}/scene.json`);
  assert.deepEqual([saved.canvas.width, saved.items.at(-1).source], [960, "characters/torch"]);
  const copy = readdirSync(camp).find((name) => name.endsWith("from disk.json"));
  assert.equal(sceneIn(`${camp}/${copy}`).canvas.width, 555);
  pliant("check", camp);
  pliant("check", `${camp}/${copy}`);
});

test("a character that the saved scene doesn't name yet is followed too", async (t) => {
  const camp = copyOfSample("camp", "unsaved");
  const torch = copyOfFire("unsaved/lamp");
  const driver = await visitEditor(t, await startServer(t, camp));
  await driver.press("Add item");
  await driver.page.getByRole("dialog").getByRole("button", { name: "lamp" }).click();
  await driver.pick("Items", "lamp");
  const document = `${torch}/character.json`;
  writeFileSync(document, readFileSync(document, "utf8").replace('"flicker"', '"blaze"'));
  await driver.page.getByRole("option", { name: "blaze" }).waitFor({ state: "attached" });
});
