// The studio's takes, against the command line's reader and writer.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { addFrame, newTake, readTake, valuesAt, writeTake } from "../../studio/src/motion/take.ts";
import { pliant, rigged, SAMPLE, scratch } from "../program.ts";

const mika = rigged(SAMPLE, "mika");
const character = JSON.parse(readFileSync(`${mika}/character.json`, "utf8"));
const controls: string[] = character.controls.map(({ id }) => id);

function sampleTake() {
  const take = newTake(controls);
  for (const time of [0, 0.5, 0.5001, 2]) {
    const values = take.controls.map((name, index) => [name, (time * (index + 1)) / 50]);
    addFrame(take, time, Object.fromEntries(values));
  }
  return take;
}

test("the command line poses a saved take as the studio plays it", () => {
  const take = sampleTake();
  assert.equal(take.controls.length, 21);
  const file = scratch("sample.chibimotion.json");
  writeFileSync(file, writeTake(take));
  const vertices = (...words: string[]): number[] =>
    JSON.parse(pliant("pose", mika, "--no-springs", ...words)).parts.flatMap(
      (part) => part.vertices,
    );
  const sets = Object.entries(valuesAt(take, 1.25)).map(([name, value]) => `${name}=${value}`);
  const [played, set] = [vertices("--motion", file, "--time", "1.25"), vertices("--set", ...sets)];
  assert.ok(played.every((value, at) => Math.abs(value - set[at]) < 0.01));
  assert.deepEqual(readTake(writeTake(take)), { take, leftOut: [] });
});

test("a clip that the command line wrote loads as a take", () => {
  const file = scratch("nod.chibimotion.json");
  pliant("export", mika, "--to", "chibimotion", "--clip", "nod", "-o", file);
  const { take } = readTake(readFileSync(file, "utf8"));
  const pitches = [0, 0.2, 0.3, 0.4].map((time) => valuesAt(take, time).head_pitch);
  assert.ok(Math.min(...pitches) < -3 && pitches[0] === 0);
});

test("an unknown channel is left out by name, and a wrong file says what is wrong", () => {
  const file = { format: "ChibiRigMotion", version: 1, duration: 1, channels: ["tail", "gazeX"] };
  const read = (changes: object) =>
    readTake(JSON.stringify({ ...file, frames: [[0, 9, 0.5]], ...changes }));
  assert.deepEqual(read({}).leftOut, ["tail"]);
  assert.deepEqual(valuesAt(read({}).take, 0.7), { gaze_x: 0.5 });

  assert.throws(() => readTake("{"), /not a take/);
  assert.throws(() => read({ version: 2 }), /version 1/);
  assert.throws(() => read({ duration: 4000 }), /0 to 3600/);
  assert.throws(() => read({ channels: ["gazeX", "gazeX"] }), /each once/);
  assert.throws(() => read({ frames: [] }), /no frames/);
  assert.throws(() => read({ frames: [[0, 1]] }), /frames\[0\] is wrong/);
  assert.throws(() => read({ frames: [0.5, 0.5].map((time) => [time, 0, 0]) }), /\[1\] is out/);
});
