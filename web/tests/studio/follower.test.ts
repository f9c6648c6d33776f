import assert from "node:assert/strict";
import { test } from "node:test";
import { type Calibration, calibrationFrom } from "../../studio/src/face/calibration.ts";
import type { FaceMeasures } from "../../studio/src/face/measures.ts";
import { axesOf, inAxes, type Point, turnOf } from "../../studio/src/face/space.ts";
import {
  blinksIn,
  changes,
  curve,
  largest,
  RESTING,
  rootMeanSquare,
  SHUT,
  Sitting,
  TICK_RATE,
} from "./faces.ts";

function near(actual: number, expected: number, within: number): void {
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected} ± ${within}`);
}

/** From -1 to 1, and the same in each run. */
const noise = (time: number) => (Math.sin(Math.round(time * 1000) * 12.9898) * 43758.5453) % 1;

const between = (time: number, from: number, seconds: number) =>
  time >= from && time < from + seconds;

test("the mirror swaps left and right, and nothing else", () => {
  const pose = { yaw: 10, pitch: 8, roll: 6, gazeX: 0.02, browLeft: 0.23, mouthGap: 0.1 };
  const plain = Sitting.settled().hold(1, pose);
  const mirrored = Sitting.settled({ mirror: true }).hold(1, pose);
  for (const name of ["head_yaw", "head_roll", "gaze_x"]) {
    assert.ok(plain[name] > 0.4, name);
    assert.equal(mirrored[name], -plain[name]);
  }
  for (const name of ["head_pitch", "mouth_open"]) {
    assert.ok(plain[name] > 0.4, name);
    assert.equal(mirrored[name], plain[name]);
  }
  assert.ok(plain.brow_left_y > 0.7 && plain.brow_right_y === 0);
  assert.ok(mirrored.brow_right_y > 0.7 && mirrored.brow_left_y === 0);
});

test("each sensitivity scales its own controls, and eyes still shut and open fully", () => {
  const pose = { yaw: 10, gazeX: 0.01, mouthGap: 0.06 };
  const usual = Sitting.settled().hold(1, pose);
  const sitting = Sitting.settled({ sensitivity: { head: 2, eyes: 0.5, mouth: 3 } });
  const scaled = sitting.hold(1, pose);
  near(scaled.head_yaw, 2 * usual.head_yaw, 1e-9);
  near(scaled.gaze_x, 0.5 * usual.gaze_x, 1e-9);
  near(scaled.mouth_open, 3 * usual.mouth_open, 1e-9);
  assert.equal(scaled.eye_left_open, 1);
  assert.equal(sitting.hold(0.5, SHUT).eye_left_open, 0);
});

test("any face at rest gives the picture as drawn, with no calibration", () => {
  const own = { yaw: -12, pitch: 20, eyeLeft: 0.04, eyeRight: 0.05, browLeft: 0.22, gazeY: 0.03 };
  const { time: _, presence, eye_left_open, eye_right_open, ...rest } = new Sitting().hold(2, own);
  assert.deepEqual([presence, eye_left_open, eye_right_open], [1, 1, 1]);
  near(largest(Object.values(rest)), 0, 0.01);
});

test("a held pose stays, and a new way of sitting becomes the rest", () => {
  const sitting = Sitting.settled();
  assert.ok(sitting.hold(5, { pitch: 15 }).head_pitch > 13);
  near(sitting.hold(90, { pitch: 15 }).head_pitch, 0, 1);
});

test("a face that is first seen turned away isn't taken to rest so", () => {
  const sitting = new Sitting();
  assert.ok(sitting.hold(4, { yaw: -40 }).head_yaw < -35);
  near(sitting.hold(2, {}).head_yaw, 0, 1);
});

test("seen from below, a head that turns doesn't tilt", () => {
  const camera = axesOf({ yaw: 0, pitch: -20, roll: 0 });
  const seen = (yaw: number) => {
    const axes = axesOf({ yaw, pitch: 0, roll: 0 }).map((axis) => inAxes(camera, axis));
    return turnOf(axes as [Point, Point, Point]);
  };
  assert.ok(seen(24).roll > 8);
  const turned = Sitting.settled({}, seen(0)).hold(1, seen(24));
  near(turned.head_roll, 0, 0.5);
  near(turned.head_pitch, 0, 0.5);
});

test("smoothing is steady at rest, and quick in motion", () => {
  const shaking = (smoothing: number) => {
    const moments = Sitting.settled({ smoothing }).play(5, (time) => ({ roll: 0.4 * noise(time) }));
    return rootMeanSquare(changes(curve(moments, "head_roll")));
  };
  assert.ok(shaking(0.5) < 0.02, `${shaking(0.5)}`);
  assert.ok(shaking(1) < shaking(0.5) && shaking(0.5) < shaking(0));

  const turn = Sitting.settled().play(1, (time) => ({ roll: Math.min(time * 80, 20) }));
  const lag = turn.find((moment) => moment.head_roll >= 10).time - 10 / 80;
  assert.ok(lag < 0.06, `${lag}`);
  assert.ok(largest(curve(turn, "head_roll")) < 20.01);
});

test("a slow camera gives motion without steps", () => {
  const moments = Sitting.settled({ cameraRate: 6 }).play(2, (time) => ({ roll: 20 * time }));
  const speeds = changes(curve(moments.slice(TICK_RATE), "head_roll")).map((by) => by * TICK_RATE);
  assert.ok(Math.min(...speeds) > 12 && Math.max(...speeds) < 26, `${speeds}`);
});

test("motion is the same at a clock of twelve hours", () => {
  const scene = (time: number) => ({
    yaw: 15 * Math.sin(3 * time) + 0.3 * noise(time),
    ...(between(time, 1.01, 0.1) && SHUT),
  });
  const [early, late] = [0, 12 * 3600].map((clock) => Sitting.settled({ clock }).play(3, scene));
  for (const name of ["head_yaw", "eye_left_open"]) {
    near(largest(early.map((moment, at) => moment[name] - late[at][name])), 0, 0.01);
  }
});

test("a blink of 100 ms shuts the eyes at any smoothing, and at ten frames a second", () => {
  for (const options of [{ smoothing: 0 }, { smoothing: 1 }, { smoothing: 1, cameraRate: 10 }]) {
    for (const start of [0.51, 0.54, 0.58]) {
      const scene = (time: number) => (between(time, start, 0.1) ? SHUT : {});
      const moments = Sitting.settled(options).play(1.1, scene);
      assert.equal(blinksIn(moments).length, 1);
      assert.ok(moments.filter((moment) => moment.eye_left_open === 0).length >= 0.08 * TICK_RATE);
      assert.ok(moments.at(-1).eye_left_open > 0.99);
    }
  }
});

test("a blink that falls between two slow ticks is still shown", () => {
  const { follower, settings } = Sitting.settled();
  follower.see({ ...RESTING, ...SHUT }, 3.03);
  follower.see(RESTING, 3.1);
  assert.equal(follower.controls(3.2, settings).values.eye_left_open, 0);
});

test("uneven eyes blink together, and a wink is one eye's", () => {
  const uneven = (time: number) => (time < 0.1 ? { eyeLeft: 0.015, eyeRight: 0.044 } : {});
  const blink = Sitting.settled().play(0.5, uneven);
  assert.equal(blinksIn(blink).length, 1);
  assert.deepEqual(curve(blink, "eye_left_open"), curve(blink, "eye_right_open"));

  const winking = { eyeLeft: 0.025, eyeRight: 0.06 };
  const wink = Sitting.settled().play(0.5, () => winking);
  assert.equal(wink.at(-1).eye_left_open, 0);
  assert.ok(Math.min(...curve(wink, "eye_right_open")) > 0.9);
  assert.equal(Sitting.settled({ mirror: true }).hold(0.5, winking).eye_right_open, 0);
});

test("eyes stay shut for as long as they are held so", () => {
  const shut = Sitting.settled().hold(30, { eyeLeft: 0.023, eyeRight: 0.023 });
  assert.equal(shut.eye_left_open, 0);
});

test("the far eye of a turned head follows the near one", () => {
  const turned = Sitting.settled().hold(1, { yaw: 40, eyeRight: 0.02 });
  assert.deepEqual([turned.eye_left_open, turned.eye_right_open], [1, 1]);
});

test("gaze and brows keep still through a blink", () => {
  const sitting = Sitting.settled();
  const looking = sitting.hold(1, { gazeX: 0.02 });
  const dragged = { ...SHUT, gazeX: -0.02, gazeY: 0.02, browLeft: 0.2 };
  for (const moment of sitting.play(0.6, (time) => (time < 0.15 ? dragged : { gazeX: 0.02 }))) {
    for (const name of ["gaze_x", "gaze_y", "brow_left_y"]) {
      near(moment[name], looking[name], 0.03);
    }
  }
});

test("a lost face holds, eases out within two seconds, and is picked up again", () => {
  const sitting = Sitting.settled();
  sitting.hold(1, { roll: 15 });
  const lost = sitting.play(2, () => undefined);
  for (const moment of lost.filter(({ time }) => time < 0.5)) {
    assert.equal(moment.presence, 1);
    near(moment.head_roll, 15, 0.5);
  }
  assert.equal(lost.at(-1).presence, 0);
  const found = sitting.play(0.5, () => ({ roll: -10 }));
  near(found[1].head_roll, -10, 0.5);
  assert.equal(found.at(-1).presence, 1);
  assert.ok(largest(changes(curve([...lost, ...found], "presence"))) < 0.1);
});

test("a machine that tracks only a frame a second doesn't lose the face between them", () => {
  const sitting = Sitting.settled({ cameraRate: 1 });
  sitting.hold(10, {});
  assert.ok(sitting.play(5, () => ({})).every(({ presence }) => presence === 1));
});

test("a face is also lost when frames stop coming, and not with its eyes shut", () => {
  const stalled = Sitting.settled();
  assert.equal(stalled.follower.controls(5, stalled.settings).presence, 0);
  const covered = Sitting.settled();
  covered.hold(0.1, SHUT);
  assert.ok(covered.hold(0.4, undefined).eye_left_open > 0.99);
});

/** Behind glasses, shut eyes seem far from shut, and unequally so. */
const GLASSES = { yaw: 22, roll: 4, eyeLeft: 0.07, eyeRight: 0.06 };
const SHUT_BEHIND_GLASSES = { ...GLASSES, eyeLeft: 0.035, eyeRight: 0.043 };

function calibrate(sitting: Sitting, closed: Partial<FaceMeasures>): Promise<Calibration> {
  const steps: string[] = [];
  const result = sitting.follower.calibrate((instruction) => steps.push(instruction));
  sitting.play(3.5, (time) => (between(time, 2, 0.1) ? closed : GLASSES));
  assert.match(steps.join("\n"), /look ahead.*\nClose both eyes/);
  sitting.hold(2, closed);
  sitting.hold(4, GLASSES);
  return result;
}

test("a saved calibration closes each eye behind glasses, and centres the head", async () => {
  const uncalibrated = Sitting.settled({}, GLASSES);
  assert.ok(uncalibrated.hold(0.5, SHUT_BEHIND_GLASSES).eye_right_open > 0.2);
  const saved = JSON.stringify(await calibrate(uncalibrated, SHUT_BEHIND_GLASSES));

  const sitting = new Sitting({ calibration: calibrationFrom(JSON.parse(saved)) });
  const open = sitting.hold(2, GLASSES);
  near(largest([open.head_yaw, open.head_roll, 1 - open.eye_right_open]), 0, 0.01);
  const shut = sitting.hold(0.5, SHUT_BEHIND_GLASSES);
  assert.deepEqual([shut.eye_left_open, shut.eye_right_open], [0, 0]);
  const wink = sitting.hold(0.5, { ...SHUT_BEHIND_GLASSES, eyeLeft: GLASSES.eyeLeft });
  assert.deepEqual([Math.round(wink.eye_left_open), wink.eye_right_open], [1, 0]);
});

test("with no calibration, how far the eyes close is learned from blinks", () => {
  const shallow = { eyeLeft: 0.036, eyeRight: 0.036 };
  const sitting = Sitting.settled();
  assert.ok(sitting.hold(0.6, shallow).eye_left_open > 0.2);
  sitting.play(20, (time) => (between(time % 2, 1, 0.12) ? shallow : {}));
  assert.equal(sitting.hold(0.6, shallow).eye_left_open, 0);
});

test("a calibration in which the eyes stay open keeps only the rest", async () => {
  assert.deepEqual(await calibrate(new Sitting(), GLASSES), { rest: { ...RESTING, ...GLASSES } });
});

test("a calibration with no face says so", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const result = new Sitting().follower.calibrate(() => {});
  t.mock.timers.tick(10_000);
  await assert.rejects(result, /No face was seen/);
});

test("a malformed calibration is dropped", () => {
  const rests = [undefined, { yaw: 0 }, { ...RESTING, roll: "1" }, { ...RESTING, eyeLeft: 0 }];
  for (const stored of [null, 3, ...rests.map((rest) => ({ rest }))]) {
    assert.equal(calibrationFrom(stored), undefined);
  }
  const shut = { Left: 1, Right: 0.2 };
  assert.deepEqual(calibrationFrom({ rest: RESTING, shut }), { rest: RESTING });
});
