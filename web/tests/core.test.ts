// The wasm core and its wrapper, without a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { frameOf } from "../player/src/framing.ts";
import { Actor, Core, Rig } from "../player/src/index.ts";
import { pliant, ROOT, rigged, SAMPLE, scratch } from "./program.ts";

const built = (name: string) => readFileSync(path.join(ROOT, "build/web", name));

const mika = rigged(SAMPLE, "mika");
pliant("export", mika, "--to", "baked", "-o", scratch("mika.pliant"));
const file = readFileSync(scratch("mika.pliant"));
const core = await Core.load(built("pliant-player.wasm"));
const rig = await Rig.load(file, { core });

function bytesOf(floats: Float32Array): Buffer {
  return Buffer.from(floats.buffer, floats.byteOffset, floats.byteLength);
}

function assertNativePose(actor: Actor, options: string[]): void {
  const { parts, bones } = JSON.parse(pliant("pose", mika, ...options));
  const positions = bytesOf(actor.drawList().positions);
  assert.ok(parts.length > 0);
  for (const { name, vertices } of parts) {
    assert.ok(positions.includes(bytesOf(Float32Array.from(vertices))), `${name} at ${options}`);
  }
  for (const name of rig.names("bone")) {
    const origin = [bones[name].x, bones[name].y].map(Math.fround);
    assert.deepEqual(actor.boneWorld(name).slice(4), origin);
  }
}

test("every clip gives the native vertices, bit for bit", () => {
  assert.ok(rig.clips.length > 0);
  for (const { name } of rig.clips) {
    for (const time of [0.37, 7.005]) {
      const actor = new Actor(rig);
      actor.play(name);
      actor.advance(time);
      assertNativePose(actor, ["--clip", name, "--time", String(time)]);
      actor.destroy();
    }
  }
});

test("every control gives the native vertices, bit for bit", () => {
  assert.ok(rig.controls.length > 0);
  for (const { name, max } of rig.controls) {
    const actor = new Actor(rig);
    actor.setControl(name, 0.7 * max);
    actor.update(0);
    assertNativePose(actor, ["--set", `${name}=${0.7 * max}`]);
    actor.destroy();
  }
});

test("no clip leaves the frame", () => {
  const frame = frameOf(rig);
  const actor = new Actor(rig);
  for (const { name, duration } of rig.clips) {
    actor.play(name);
    for (let step = 0; step < 500; step++) {
      actor.update(duration / 500);
      const { left, top, right, bottom } = actor.bounds();
      assert.ok(left >= frame.left && right <= frame.right, name);
      assert.ok(top >= frame.top && bottom <= frame.bottom, name);
    }
  }
});

test("a bad file or name is explained", async () => {
  await assert.rejects(Rig.load(file.subarray(0, 1000), { core }), /.+; .+/);
  await assert.rejects(Rig.load(new Uint8Array(), { core }), /.+; .+/);
  assert.throws(() => new Actor(rig).play("fly"), /no clip "fly"; choose from .*idle/);
});

test("an actor is unharmed when the memory grows, and harmless once destroyed", async () => {
  const actor = new Actor(rig);
  const before = structuredClone(actor.bounds());
  const size = core.buffer.byteLength;
  while (core.buffer.byteLength === size) {
    assert.deepEqual((await Rig.load(file, { core })).clips, rig.clips);
  }
  assert.deepEqual(actor.bounds(), before);

  actor.destroy();
  actor.destroy();
  assert.equal(actor.drawList().indices.length, 0);
});

test("the player and its wasm are at most 76 KB gzipped", () => {
  const zipped = (name: string) => gzipSync(built(name)).length;
  const size = zipped("pliant-player.js") + zipped("pliant-player.wasm");
  assert.ok(size <= 76_000, `${size} bytes`);
});
