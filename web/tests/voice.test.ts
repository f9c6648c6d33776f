// Lip sync in wasm, against the native library.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { Voice } from "../player/src/index.ts";
import { ROOT } from "./program.ts";

const WASM = path.join(ROOT, "build/web/pliant-voice.wasm");

const RATE = 44100;
/** More than crosses to the module at once. */
const STEP = 2205;

const NATIVE = `
import array, json, sys, pliant
voice = pliant.Voice(${RATE}, 2)
rows = []
while piece := sys.stdin.buffer.read(${8 * STEP}):
    voice.hear(array.array("f", piece))
    rows.append([voice.mouth_open, voice.mouth_shape, voice.level(0), voice.level(1)])
print(json.dumps(rows))`;

/** Noise on the left, and on the right a gliding buzz that swells and fades, over a little noise. */
function sampleAt(frame: number, channel: number): number {
  const time = frame / RATE;
  const noise = (Math.sin(frame * frame) * 1000) % 1;
  const buzz = ((130 * time + 25 * time * time) % 1) - 0.5;
  return channel === 0 ? 0.1 * noise : 0.003 * noise + 0.4 * buzz * Math.sin(7 * time) ** 4;
}

test("the mouth and the levels have the native bits", async () => {
  const length = 3 * RATE;
  const channels = [0, 1].map((side) => Float32Array.from({ length }, (_, i) => sampleAt(i, side)));
  const voice = await Voice.create(RATE, 2, WASM);
  const rows = [];
  for (let start = 0; start < length; start += STEP) {
    voice.hear(channels.map((channel) => channel.subarray(start, start + STEP)));
    rows.push([voice.mouthOpen, voice.mouthShape, voice.level(0), voice.level(1)]);
  }
  assert.ok(new Set(rows.map(([open]) => open)).size > 20);

  const native = execFileSync("python", ["-c", NATIVE], {
    input: Float32Array.from({ length: 2 * length }, (_, i) => channels[i % 2][i >> 1]),
    env: {
      ...process.env,
      PYTHONPATH: path.join(ROOT, "python"),
      PLIANT_LIBRARY: path.join(ROOT, "build/lib/libpliant_player.so"),
    },
  });
  assert.deepEqual(rows, JSON.parse(String(native)));
});

test("mistakes are explained", async () => {
  await assert.rejects(Voice.create(44.1), /1 channels at 44.1 Hz; give/);
  const voice = await Voice.create(RATE, 1, WASM);
  const buzz = Float32Array.from({ length: RATE / 4 }, (_, i) => sampleAt(i, 1));
  assert.throws(() => voice.hear([buzz, buzz]), /has 1 channels; give as many/);
  voice.hear([buzz]);
  assert.ok(voice.mouthOpen > 0.5);
});
