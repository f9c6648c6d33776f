// Which input moves what, and that every page ends up in the director's pose.

import assert from "node:assert/strict";
import { test } from "node:test";
import { settingsFrom } from "../../studio/src/live/settings.ts";
import { Director } from "../../studio/src/motion/director.ts";
import { settledLook } from "../../studio/src/motion/look.ts";
import { type Inputs, Mixer } from "../../studio/src/motion/mixer.ts";
import { Puppet } from "../../studio/src/motion/puppet.ts";
import { Smoother } from "../../studio/src/motion/smoother.ts";
import type { Values } from "../../studio/src/motion/values.ts";
import { loadMika, loadNoddingMika, loadPip } from "./rigs.ts";

const [mika, pip] = [await loadMika(), await loadPip()];
const STEP = 1 / 60;

const face = { values: { head_yaw: 10, gaze_x: 0.5, mouth_open: 0.2 }, presence: 1 };
const voice = { open: 0.6, shape: -0.4 };
const take = { values: { head_yaw: -8, gaze_x: -0.3, mouth_open: 0.9 }, run: 1 };

/** A studio without a page. `run` returns the controls of each step. */
function studio(stored: object = {}, rig = mika) {
  const [director, mixer] = [new Director(rig, 7), new Mixer()];
  const run = (inputs: Inputs | ((time: number) => Inputs), seconds = 1): Values[] =>
    Array.from({ length: seconds / STEP }, (_, step) => {
      const now = typeof inputs === "function" ? inputs(step * STEP) : inputs;
      return mixer.step(rig.controls, director.step(STEP), now, settingsFrom(stored), STEP);
    });
  return { director, run };
}

const shown = ({ head_yaw, gaze_x, mouth_open }: Values) => [head_yaw, gaze_x, mouth_open];
const curve = (steps: Values[], name: string) => steps.map((values) => values[name]);
const span = (values: number[]) => Math.max(...values) - Math.min(...values);
const largestJump = (values: number[]) =>
  Math.max(...values.slice(1).map((value, index) => Math.abs(value - values[index])));

test("head, eyes and mouth each follow their own source", () => {
  const sources = { head: "take", eyes: "camera", mouth: "microphone" };
  assert.deepEqual(shown(studio({ sources }).run({ face, voice, take }).at(-1)), [-8, 0.5, 0.6]);

  const life = { head: "life", eyes: "life", mouth: "life" };
  assert.deepEqual(studio({ sources: life }).run({ face, voice, take }), studio().run({}));
});

test("by default a take wins, and camera and microphone share the mouth", () => {
  assert.deepEqual(shown(studio().run({ face, voice, take }).at(-1)), [-8, -0.3, 0.9]);
  assert.deepEqual(shown(studio().run({ face, voice }).at(-1)), [10, 0.5, 0.6]);
  const silence = { open: 0, shape: 0 };
  assert.equal(studio().run({ face, voice: silence }).at(-1).mouth_open, 0.2);
});

test("while the face is lost, the character lives and the microphone drives its mouth", () => {
  const sources = { head: "camera", eyes: "camera", mouth: "camera" };
  const steps = studio({ sources }).run({ face: { ...face, presence: 0 }, voice }, 10);
  assert.equal(steps.at(-1).mouth_open, 0.6);
  assert.ok(Math.min(...curve(steps, "eye_left_open")) < 0.1);
});

test("a held control stays put, and a turn beyond the rig's range slows to its limit", () => {
  assert.equal(
    studio({ held: { head_yaw: 3 } })
      .run({ face, take })
      .at(-1).head_yaw,
    3,
  );
  const yawAt = (head_yaw: number) =>
    studio()
      .run({ face: { values: { head_yaw }, presence: 1 } })
      .at(-1).head_yaw;
  const { min } = mika.controls.find(({ name }) => name === "head_yaw");
  const [half, full, double] = [0.5, 1, 2].map((share) => yawAt(share * min) / min);
  assert.ok(Math.abs(half - 0.5) < 1e-3 && full > 0.9 && full < double && double <= 1);
});

test("speech alone moves the head and body a little, and silence leaves them", () => {
  const talking = (time: number) => ({ voice: { open: Math.sin(11 * time) ** 2, shape: 0 } });
  const [spoken, quiet] = [studio().run(talking, 4), studio().run({}, 4)];
  for (const name of ["head_pitch", "body_pitch"]) {
    const added = curve(spoken, name).map((value, step) => value - quiet[step][name]);
    assert.ok(span(added) > 1 && span(added) < 10, `${name} moves by ${span(added)}`);
  }
  const silent = studio().run({ voice: { open: 0, shape: 0 } }, 4);
  assert.deepEqual(curve(silent, "head_pitch"), curve(quiet, "head_pitch"));
});

test("a take that starts, loops or ends makes no jump", () => {
  const far = (head_yaw: number, run: number) => ({ take: { values: { head_yaw }, run } });
  const { run } = studio();
  const steps = [run({}), run(far(20, 1)), run(far(-20, 2)), run({})].flat();
  assert.ok(largestJump(curve(steps, "head_yaw")) < 3);
  assert.equal(span(curve(steps, "head_yaw")), 40);
});

test("a seamless loop keeps a blink at its start, and speech shows over a take", () => {
  const lap = (run: number) => (time: number) => ({
    take: { values: { eye_left_open: Math.abs(time - 0.1) < 0.03 ? 0 : 1, mouth_open: 0 }, run },
    voice,
  });
  const { run } = studio();
  run(lap(1));
  const second = run(lap(2));
  assert.equal(Math.min(...curve(second, "eye_left_open")), 0);
  assert.equal(second.at(-1).mouth_open, 0.6);
});

test("a new director goes on with the loop or state, but with no gesture", () => {
  const resumed = (layer: object) => {
    const director = new Director(pip);
    director.resume({ serial: 1, time: 0, ...layer });
    return director.step(STEP).pose.layers[0];
  };
  assert.equal(resumed({ clip: "walk" }).clip, "walk");
  assert.deepEqual(resumed({ clip: "wave" }), resumed({ clip: "gone", state: "gone" }));
});

test("a gesture adds to the tracked head, and then leaves it as it was", () => {
  const { director, run } = studio();
  const level = { face: { values: { head_pitch: 2 }, presence: 1 } };
  run(level);
  director.play("nod");
  assert.ok(span(curve(run(level, 2), "head_pitch")) > 5);
  assert.equal(run(level, 2).at(-1).head_pitch, 2);
});

test("a trigger's state adds to the tracked head too", async () => {
  const { director, run } = studio({}, await loadNoddingMika());
  const level = { face: { values: { head_pitch: 2 }, presence: 1 } };
  assert.equal(span(curve(run(level), "head_pitch")), 0);
  director.trigger("agree");
  assert.ok(span(curve(run(level, 2), "head_pitch")) > 5);
});

function apart(a: Puppet, b: Puppet): number {
  const own = a.actor.drawList().positions.slice();
  const { positions } = b.actor.drawList();
  assert.equal(own.length, positions.length);
  return own.reduce((most, value, at) => Math.max(most, Math.abs(value - positions[at])), 0);
}

test("a page that joins late and draws slowly comes to the same pose", () => {
  const director = new Director(pip);
  const [early, late] = [new Puppet(pip), new Puppet(pip)];
  const parameters = { speed: 300 };
  director.configure([], parameters);
  for (const puppet of [early, late]) {
    puppet.configure([], parameters);
    puppet.actor.setSprings(false);
  }
  for (let step = 0; step <= 180; step++) {
    if (step === 100) {
      director.trigger("wave");
    }
    const { pose } = director.step(STEP);
    early.step(pose, STEP);
    if (step >= 120 && step % 6 === 0) {
      late.step(JSON.parse(JSON.stringify(pose)), step === 120 ? 0 : 6 * STEP);
    }
  }
  assert.equal(late.actor.status("upper").state, early.actor.status("upper").state);
  assert.ok(apart(early, late) < 1, `${apart(early, late)} px apart`);
});

test("frames between slow poses move evenly", () => {
  const smoother = new Smoother();
  let pose = { source: "a", time: 0, controls: { x: 0 }, layers: [], triggers: {} };
  const values = Array.from({ length: 240 }, (_, frame) => {
    if (frame % 3 === 0) {
      pose = { ...pose, time: frame * STEP, controls: { x: frame } };
    }
    return smoother.step(pose, STEP).x;
  }).slice(120);
  assert.ok(largestJump(values) < 1.1);
  assert.ok(239 - values.at(-1) < 5);
});

test("a blink of one slow pose shuts the eyes", () => {
  const smoother = new Smoother();
  const poses = Array.from({ length: 40 }, (_, index) => ({
    source: "a",
    time: 3 * index * STEP,
    controls: { eye_left_open: index === 30 ? 0 : 1 },
    layers: [],
    triggers: {},
  }));
  const frames = poses.flatMap((pose) => [0, 1, 2].map(() => smoother.step(pose, STEP)));
  assert.equal(Math.min(...curve(frames, "eye_left_open")), 0);
});

test("a look knows what its groups evicted, and forgets names that are gone", () => {
  const wear = (name: string, on = true) => ({ kind: "outfit" as const, name, on });
  const worn = (look) => look.filter(({ on }) => on).map(({ name }) => name);
  const swapped = settledLook(pip, [wear("cap"), wear("gone"), wear("beanie")]);
  assert.ok(worn(swapped).includes("beanie") && !worn(swapped).includes("cap"));
  const bare = settledLook(pip, [...swapped, wear("beanie", false)]);
  assert.ok(!worn(bare).includes("cap") && !worn(bare).includes("beanie"));
  assert.ok(bare.every(({ name }) => name !== "gone"));
});

test("damaged settings lose only what is damaged", () => {
  const good = { size: { width: 720, height: 720 }, held: { gaze_x: 1 }, lowPower: true };
  const damaged = { ...good, held: { gaze_x: 1, gaze_y: "up" }, look: 3, framing: { height: -1 } };
  assert.deepEqual(settingsFrom(damaged), { ...settingsFrom(null), ...good });
  assert.equal(settingsFrom({ background: { color: "url(x)" } }).background.color, "#00b140");
});
