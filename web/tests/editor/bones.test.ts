// The Bones mode.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { edit, pliant, ROOT } from "../program.ts";
import { copyOfSample, type Driver, openEditor, poseOf, savedCharacter } from "./driver.ts";

/** Without its state machine, so that it stands at rest. */
function stillPip(name: string): string {
  const folder = copyOfSample("pip", name);
  edit(folder, (pip) => Object.assign(pip, { layers: [] }));
  return folder;
}

function verticesOf(folder: string): number[] {
  return poseOf(folder, "--no-springs").parts.flatMap(
    ({ vertices }: { vertices: number[] }) => vertices,
  );
}

function largestChange(before: number[], after: number[]): number {
  assert.equal(after.length, before.length);
  return Math.max(...before.map((value, i) => Math.abs(value - after[i])));
}

const row = ({ page }: Driver, list: string, name: string) =>
  page.getByRole("listbox", { name: list, exact: true }).getByRole("option", { name, exact: true });

test("bones are drawn, aimed, mirrored and reparented, and the picture stays", async (t) => {
  const folder = stillPip("drawn");
  const before = verticesOf(folder);
  const driver = await openEditor(t, folder);
  const { keyboard, mouse } = driver.page;
  await driver.mode("Bones");
  await driver.pick("Bones", "root");
  await keyboard.press("N");
  await driver.drag([300, 300], [340, 300]);
  await driver.type("Name", "wing_right");
  await driver.drag([340, 300], [370, 340]);
  await keyboard.press("V");
  await driver.drag([340, 300], [340, 280]);
  await driver.pick("Bones", "wing_right");
  await keyboard.press("M");

  await driver.pick("Bones", "tail");
  await driver.type("Length", 40);
  await driver.type("Rotation", -60);
  await row(driver, "Bones", "tail").hover();
  await mouse.down();
  for (const passed of ["hand_far", "arm_near", "head", "head"]) {
    await row(driver, "Bones", passed).hover();
  }
  await mouse.up();
  await driver.save();

  assert.ok(largestChange(before, verticesOf(folder)) < 0.05);
  const { bones } = poseOf(folder);
  assert.ok(Math.hypot(bones.bone_2_right.x - 340, bones.bone_2_right.y - 280) < 2);
  assert.ok(Math.abs(bones.bone_2_left.x + bones.bone_2_right.x - 2 * bones.root.x) < 0.01);
  const tail = savedCharacter(folder).bones.find(({ id }: { id: string }) => id === "tail");
  assert.deepEqual([tail.parent, tail.length], ["head", 40]);
});

test("a removed bone's tracks are counted, saved, and taken over by its namesake", async (t) => {
  const folder = stillPip("removed");
  const swing = (time: string) => poseOf(folder, "--clip", "walk", "--time", time).bones.arm_near;
  const before = swing("0.1").rotation - swing("0.3").rotation;
  assert.ok(Math.abs(before) > 5);
  const driver = await openEditor(t, folder);
  await driver.mode("Bones");
  await driver.pick("Bones", "arm_near");
  await driver.page.keyboard.press("Delete");
  assert.match(await row(driver, "Kept tracks", "arm_near").innerText(), /arm_near\s+[1-9]/);
  await driver.save();
  assert.match(pliant("check", folder), /"arm_near", which does not exist/);

  await driver.press("New");
  await driver.drag([60, 300], [60, 360]);
  await driver.type("Name", "arm_near");
  await driver.save();
  assert.equal(await row(driver, "Kept tracks", "arm_near").count(), 0);
  assert.ok(Math.abs(swing("0.1").rotation - swing("0.3").rotation - before) < 0.1);
});

test("a pose is reset or made the rest pose, and the skeleton is rebound", async (t) => {
  const folder = stillPip("posed");
  const { head } = poseOf(folder).bones;
  const driver = await openEditor(t, folder);
  await driver.mode("Bones");
  await driver.press("Pose");
  await driver.drag([head.x + 70, head.y], [head.x + 50, head.y - 50]);
  await driver.press("Reset to rest");
  await driver.drag([head.x + 70, head.y], [head.x + 50, head.y + 50]);
  await driver.press("Overwrite rest");
  await driver.save();
  assert.ok(Math.abs(poseOf(folder).bones.head.rotation - 45) < 3);

  const posed = verticesOf(folder);
  await driver.press("Rebind to another…");
  await driver.give("A character's folder…", path.join(ROOT, "samples/pip"));
  await driver.press("Take its joints");
  await driver.save();
  assert.equal(Math.round(poseOf(folder).bones.head.rotation), 0);
  assert.ok(largestChange(posed, verticesOf(folder)) < 0.05);
});

test("the arrows nudge a joint, and P marks the pivots", async (t) => {
  const folder = stillPip("nudged");
  const [before, vertices] = [poseOf(folder).bones.head, verticesOf(folder)];
  const driver = await openEditor(t, folder);
  const { page } = driver;
  await driver.mode("Bones");
  await driver.click([before.x, before.y]);
  for (const key of ["ArrowRight", "ArrowRight", "Shift+ArrowUp"]) {
    await page.keyboard.press(key);
  }
  await driver.save();
  const { x, y } = poseOf(folder).bones.head;
  assert.ok(largestChange([before.x + 2, before.y - 10], [x, y]) < 0.01, `it is at ${x}, ${y}`);
  assert.ok(largestChange(vertices, verticesOf(folder)) < 0.05);

  await page.mouse.move(0, 0);
  const [left, top] = await driver.onScreen([x, y]);
  const aroundJoint = async () => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    return page.screenshot({ clip: { x: left - 10, y: top - 10, width: 20, height: 20 } });
  };
  const unmarked = await aroundJoint();
  await page.keyboard.press("P");
  assert.notDeepEqual(await aroundJoint(), unmarked);
  await page.keyboard.press("P");
  assert.deepEqual(await aroundJoint(), unmarked);
});
