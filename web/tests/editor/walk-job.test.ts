// From a sheet of limbs to a weighted, keyed and exported walk.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { GifReader } from "omggif";
import { PNG } from "pngjs";
import { pliant, scratch, WITH_SHARED } from "../program.ts";
import { type Driver, openEditor, type Point, poseOf, savedCharacter } from "./driver.ts";
import { assemble, assembled, GBOT, LIMBS } from "./gbot.ts";

/** Where each limb bends, on the sheet. */
const JOINTS: Record<string, { name: string; at: Point }> = {
  leg_far: { name: "shin_far", at: [300, 510] },
  leg_near: { name: "shin_near", at: [80, 510] },
  arm_far: { name: "forearm_far", at: [229, 190] },
  arm_near: { name: "forearm_near", at: [75, 190] },
};

/** Turns in degrees, as the near heel lands and as the far leg passes it. */
const STRIDE = { leg_near: -24, leg_far: 20, shin_far: 14, arm_near: 22, arm_far: -22 };
const PASSING = { leg_near: 0, leg_far: -38, shin_far: 76, arm_near: 0, arm_far: 0 };

async function addJoints(driver: Driver): Promise<void> {
  await driver.mode("Bones");
  for (const [limb, { name, at }] of Object.entries(JOINTS)) {
    await driver.pick("Bones", limb);
    await driver.click(assembled(limb, at), 2);
    await driver.type("Name", name);
  }
}

async function keyPose(driver: Driver, frame: number, turns: Record<string, number>) {
  await driver.type("Frame", frame);
  for (const [bone, turn] of Object.entries(turns)) {
    await driver.choose("Which bone", bone);
    await driver.type("Rotation", turn);
  }
}

const otherSide = (turns: Record<string, number>) =>
  Object.fromEntries(
    Object.entries(turns).map(([bone, turn]) => [
      bone.replace(/near|far/, (side) => (side === "near" ? "far" : "near")),
      turn,
    ]),
  );

async function keyWalk(driver: Driver): Promise<void> {
  await driver.mode("Animate");
  await driver.press("Make the first clip");
  await driver.page.getByRole("listbox", { name: "Clips" }).getByRole("option").dblclick();
  await driver.type("New name", "walk");
  await keyPose(driver, 0, STRIDE);
  await keyPose(driver, 7, PASSING);
  await keyPose(driver, 15, { ...otherSide(STRIDE), shin_far: 0 });
  await keyPose(driver, 22, otherSide(PASSING));
  await driver.press("End as it starts, for a seamless loop");
}

/** The middle of the lowest tenth of a part's vertices at rest, as a pose has them. */
function soleOf(source: string, part: string, time: number): Point {
  const pointsIn = (...words: string[]): Point[] => {
    const { vertices } = poseOf(source, ...words).parts.find(
      ({ name }: { name: string }) => name === part,
    );
    return Array.from({ length: vertices.length / 2 }, (_, i) => vertices.slice(2 * i, 2 * i + 2));
  };
  const rest = pointsIn();
  const bottom = Math.max(...rest.map(([, y]) => y));
  const posed = pointsIn("--clip", "walk", "--time", String(time));
  const sole = posed.filter((_, i) => rest[i][1] > bottom - 30);
  const mean = (axis: number) => sole.reduce((sum, point) => sum + point[axis], 0) / sole.length;
  return [mean(0), mean(1)];
}

function frameOf(source: string, time: number): PNG {
  const file = scratch("frame.png");
  pliant("render", source, "--clip", "walk", "--time", String(time), "-o", file, "--force");
  return PNG.sync.read(readFileSync(file));
}

test("a sheet of limbs becomes a walking robot", WITH_SHARED, async (t) => {
  cpSync(GBOT, scratch("gbot.png"));
  const folder = scratch("gbot");
  const baked = scratch("gbot/gbot.pliant");
  const driver = await openEditor(t, scratch("gbot.png"));
  const { page } = driver;

  await driver.mode("Parts");
  await driver.press("Split by transparency");
  await assemble(driver);
  await driver.click([780, 600]);
  await driver.press("Fit canvas");
  await addJoints(driver);
  await driver.mode("Weights");
  await driver.press("Automatic");
  await keyWalk(driver);
  await driver.save();

  await driver.mode("Export");
  await page.getByRole("checkbox", { name: "Keep a baked file up to date" }).click();
  await page.getByRole("checkbox", { checked: true, name: "Keep a baked" }).waitFor();
  await driver.pick("Export as", "GIF of a clip");
  await driver.type("Scale", 25);
  await driver.type("Frame rate", 10);
  const arriving = page.waitForEvent("download", { timeout: 120_000 });
  await driver.press("Download");
  await (await arriving).saveAs(scratch("walk.gif"));

  assert.match(pliant("check", folder), /0 errors, 0 warnings/);
  const { bones } = poseOf(folder);
  for (const { name, place } of LIMBS) {
    assert.ok(Math.hypot(bones[name].x - place[0], bones[name].y - place[1]) < 4, name);
  }
  const { geometries } = savedCharacter(folder);
  const bends = geometries.filter(({ vertices }: { vertices: { weights: object }[] }) =>
    vertices.some(({ weights }) => Object.keys(weights).length === 2),
  );
  assert.equal(bends.length, Object.keys(JOINTS).length);

  // The feet change places in half a cycle, and the one that passes is off the ground.
  const lead = (time: number) =>
    soleOf(baked, "leg_near", time)[0] - soleOf(baked, "leg_far", time)[0];
  assert.ok(lead(0) > 100 && lead(0.5) < -100, `the near foot leads by ${lead(0)}, ${lead(0.5)}`);
  assert.ok(soleOf(baked, "leg_far", 7 / 30)[1] < soleOf(baked, "leg_near", 7 / 30)[1] - 10);
  assert.ok(Math.abs(lead(0.999) - lead(0)) < 2);

  assert.deepEqual(frameOf(baked, 0.25).data, frameOf(folder, 0.25).data);
  assert.notDeepEqual(frameOf(baked, 0).data, frameOf(baked, 0.5).data);
  assert.equal(new GifReader(readFileSync(scratch("walk.gif"))).numFrames(), 10);
});
