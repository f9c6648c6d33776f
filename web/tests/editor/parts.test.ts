// The Parts mode.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { pliant, rigged, scratch, WITH_SHARED } from "../program.ts";
import { copyOfSample, type Driver, openEditor, poseOf, savedCharacter } from "./driver.ts";
import { assemble, GBOT, LIMBS } from "./gbot.ts";

function block(width: number, height: number, color: number[]): Buffer {
  const picture = new PNG({ width, height });
  picture.data.fill(Buffer.from([...color, 255]));
  return PNG.sync.write(picture);
}

function colorAt(source: string, x: number, y: number): number[] {
  pliant("render", source, "-o", scratch("look.png"), "--force");
  const { data, width } = PNG.sync.read(readFileSync(scratch("look.png")));
  return [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
}

async function choosePicture(driver: Driver, button: string, name: string, buffer: Buffer) {
  await driver.give(button, { name, mimeType: "image/png", buffer });
}

test(
  "a rigged sheet is assembled, and stays so when it is rigged again",
  WITH_SHARED,
  async (t) => {
    const folder = rigged(GBOT, "gbot");
    const driver = await openEditor(t, folder);
    await driver.mode("Parts");
    await assemble(driver);
    await driver.save();

    pliant("rig", GBOT, "-o", folder, "--force");
    const { bones, parts } = poseOf(folder);
    for (const { name, place } of LIMBS) {
      assert.ok(Math.hypot(bones[name].x - place[0], bones[name].y - place[1]) < 4, name);
    }
    const order = parts.map(({ name }: { name: string }) => name);
    assert.deepEqual(order, ["arm_far", "leg_far", "body", "head", "jaw", "leg_near", "arm_near"]);
    const saved: { id: string; name: string; parent: string }[] = savedCharacter(folder).bones;
    for (const { name, on } of LIMBS) {
      const { parent } = saved.find((bone) => bone.name === name) ?? assert.fail(name);
      assert.equal(saved.find(({ id }) => id === parent)?.name, on, name);
    }
  },
);

test("art is added, turned, scaled, tinted, ordered, and given a variant", async (t) => {
  const folder = copyOfSample("pip", "pip");
  const driver = await openEditor(t, folder);
  const { page } = driver;
  const value = (name: string) => page.getByRole("textbox", { name, exact: true }).inputValue();
  await driver.mode("Parts");
  await choosePicture(driver, "Add art…", "notes.png", Buffer.from("no picture"));
  assert.match(await page.getByRole("alert").innerText(), /notes\.png/i);

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], "a.png"));
      return transfer;
    },
    block(60, 20, [255, 0, 0]).toString("base64"),
  );
  const [clientX, clientY] = await driver.onScreen([200, 250]);
  await page.evaluate(
    (init) =>
      document
        .querySelector(".viewport")
        ?.dispatchEvent(new DragEvent("drop", { ...init, bubbles: true })),
    { dataTransfer, clientX, clientY },
  );
  await driver.pick("Parts", "a");
  await driver.click([200, 250], 2);
  await driver.drag([231, 261], [262, 272]);
  assert.ok(Math.abs(Number(await value("Scale")) - 200) < 12);
  await driver.type("Scale", 200);
  await driver.type("Rotation", 90);
  await page.keyboard.press("Shift+ArrowLeft");
  await driver.save();
  assert.deepEqual(colorAt(folder, 190, 300), [255, 0, 0]);

  await choosePicture(driver, "Add variant…", "cold.png", block(60, 20, [0, 0, 255]));
  await driver.pick("Variants", "cold");
  await driver.save();
  assert.deepEqual(colorAt(folder, 190, 300), [0, 0, 255]);

  const tint = page.getByLabel("Tint", { exact: true });
  await tint.fill("#ffff33");
  await driver.save();
  assert.equal(await tint.inputValue(), "#ffff33");
  assert.deepEqual(colorAt(folder, 190, 300), [0, 0, 0x33]);
  await tint.fill("#ffffff");
  await tint.blur();

  await page.keyboard.press("{");
  await page.keyboard.press("H");
  await driver.save();
  assert.deepEqual(savedCharacter(folder).parts[0], { id: "a", variant: "" });
});

test("a cut-out folder takes a new place, pivot, parent and order in its own format", async (t) => {
  const folder = scratch("puppet");
  mkdirSync(folder);
  writeFileSync(path.join(folder, "red.png"), block(40, 40, [255, 0, 0]));
  writeFileSync(path.join(folder, "blue.png"), block(20, 20, [0, 0, 255]));
  const rig = {
    canvas: [100, 100],
    joints: { root: { pos: [30, 30] }, hand: { parent: "root", pos: [40, 40] } },
    parts: {
      body: { image: "red.png", parent_joint: "root", pos: [0, 0], pivot: [20, 20], z: 10 },
      glove: { image: "blue.png", parent_joint: "hand", pos: [0, 0], pivot: [10, 10], z: 20 },
    },
  };
  writeFileSync(path.join(folder, "rig.json"), JSON.stringify(rig));
  const driver = await openEditor(t, folder);
  await driver.mode("Parts");
  await driver.click([76, 76]);
  await driver.click([64, 70], 2);
  await driver.type("X", 44);
  await driver.choose("Hangs on", "root");
  await driver.press("Send backward");
  await driver.save();

  const { body, glove } = JSON.parse(readFileSync(path.join(folder, "rig.json"), "utf8")).parts;
  assert.deepEqual([body.z, glove.z, glove.parent_joint], [20, 10, "root"]);
  assert.deepEqual([...glove.pos, ...glove.pivot].map(Math.round), [14, 40, 4, 10]);
  assert.deepEqual(colorAt(folder, 55, 70), [0, 0, 255]);
});
