// What is not a Pliant folder is saved in its own format, or beside the original.

import assert from "node:assert/strict";
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { test } from "node:test";
import { pliant, ROOT, scratch } from "../program.ts";
import { savedCharacter } from "./driver.ts";
import {
  copiesIn,
  copyOfFire,
  savedRootLength,
  setRootLength,
  startServer,
  untilSaved,
  visitEditor,
} from "./files-support.ts";

function contentsOf(folder: string): Map<string, Buffer> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => statSync(`${folder}/${name}`).isFile());
  return new Map(files.map((name) => [name, readFileSync(`${folder}/${name}`)]));
}

test("a picture is saved as a folder beside it, which keeps the picture", async (t) => {
  const picture = `${copyOfFire("pictures")}/art/logs.png`;
  const driver = await visitEditor(t, await startServer(t, picture));
  await setRootLength(driver, 12);
  await driver.save();
  const folder = picture.replace(/\.png$/, "");
  assert.equal(savedRootLength(folder), 12);
  assert.deepEqual(readFileSync(`${folder}/original/logs.png`), readFileSync(picture));

  await driver.page.reload();
  await setRootLength(driver, 13);
  await driver.save();
  assert.equal(savedRootLength(folder), 13);
});

function writeCutout(name: string) {
  const folder = scratch(`game/${name}`);
  mkdirSync(folder, { recursive: true });
  cpSync(`${ROOT}/samples/camp/art/stump.png`, `${folder}/body.png`);
  const rig = {
    note: "unknown to Pliant",
    canvas: [200, 200],
    joints: { root: { pos: [50, 90] }, hand: { parent: "root", pos: [20, -30] } },
    parts: { body: { image: "body.png", parent_joint: "root", pivot: [10, 10], z: 0 } },
  };
  writeFileSync(`${folder}/rig.json`, JSON.stringify(rig));
  return { folder, rig };
}

test("a cut-out folder is saved in place, until an edit needs converting", async (t) => {
  const { folder, rig } = writeCutout("vince");
  const driver = await visitEditor(t, await startServer(t, folder));
  await driver.mode("Bones");
  await driver.pick("Bones", "hand");
  await driver.type("X", 35);
  await driver.save();
  const inPlace = contentsOf(folder);
  rig.joints.hand.pos = [35, -30];
  assert.deepEqual([...inPlace.keys()].sort(), ["body.png", "rig.json"]);
  assert.deepEqual(JSON.parse(String(inPlace.get("rig.json"))), rig);

  await driver.page.getByText("Scale, shear and inheritance").click();
  await driver.type("Shear X", 20);
  await driver.page.keyboard.press("Control+S");
  await driver.press("Convert to a Pliant folder");
  await untilSaved(driver);
  assert.deepEqual(contentsOf(folder), inPlace);
  const { bones } = savedCharacter(`${folder}-pliant`);
  assert.equal(bones.find((bone: { id: string }) => bone.id === "hand").shear_x, 20);
  pliant("check", `${folder}-pliant`);
});

test("what a cut-out folder can't hold is asked about once, and kept in one copy", async (t) => {
  const { folder } = writeCutout("lossy");
  const driver = await visitEditor(t, await startServer(t, folder));
  const saveAnyway = async () => {
    await driver.page.keyboard.press("Control+S");
    await driver.press("Save as cut-out anyway");
    await untilSaved(driver);
  };
  const keptShears = () => copiesIn(folder).map((copy) => savedCharacter(copy).bones[1].shear_x);
  await driver.mode("Bones");
  await driver.pick("Bones", "hand");
  await driver.page.getByText("Scale, shear and inheritance").click();
  await driver.type("Shear X", 20);
  await saveAnyway();
  await driver.type("X", 35);
  await driver.type("Shear X", 25);
  await driver.save();
  assert.equal(JSON.parse(readFileSync(`${folder}/rig.json`, "utf8")).joints.hand.pos[0], 35);
  assert.deepEqual(keptShears(), [25]);

  appendFileSync(`${copiesIn(folder)[0]}/character.json`, "\n"); // so it is the user's now
  await driver.type("Shear X", 30);
  await driver.save();
  assert.deepEqual(keptShears().sort(), [25, 30]);

  await driver.mode("Animate");
  await driver.press("New clip");
  await driver.press("Event");
  await saveAnyway();
});
