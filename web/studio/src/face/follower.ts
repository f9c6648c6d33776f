// From the faces that the camera sees, at its own pace, to a character's controls at any moment.

import { clamp } from "@pliant/ui/clamp.ts";
import { approach, mapValues, mix, type Values } from "../motion/values.ts";
import { type Calibration, calibrating } from "./calibration.ts";
import { Habits } from "./habits.ts";
import { Lids, type Openings } from "./lids.ts";
import type { FaceMeasures, Side } from "./measures.ts";
import { type Feel, ramp, SmoothValue } from "./smoothing.ts";
import { turnFrom } from "./space.ts";

export type { Calibration, FaceMeasures };

export interface FaceSettings {
  /** The character acts as the user's reflection. */
  mirror: boolean;
  /** Factors; 1 is usual. Those of the eyes cover gaze and brows. */
  sensitivity: { head: number; eyes: number; mouth: number };
  /** From 0 to 1; 0.5 is usual. */
  smoothing: number;
  calibration?: Calibration;
}

export interface FaceControls {
  values: Values;
  /** 1 while the face is seen. When it is lost, this holds briefly and then eases to 0. */
  presence: number;
}

const HEAD: Feel = { lag: 0.3, brisk: 6, glide: 1 };
const GAZE: Feel = { lag: 0.3, brisk: 0.7, glide: 0.8 };
const BROW: Feel = { lag: 0.25, brisk: 0.7, glide: 1 };
const JAW: Feel = { lag: 0.05, brisk: 1, glide: 0.5 };
const LIPS: Feel = { lag: 0.2, brisk: 0.9, glide: 1 };

/** A rig only suggests a turn to the side, so one of the same angle would look timid. */
const YAW_GAIN = 1.5;

const SECONDS_HELD = 0.6;
const SECONDS_TO_LEAVE = 0.9;
const SECONDS_TO_RETURN = 0.3;
/** On a busy machine, a face is this old when it arrives, and still counts as new. */
const LONGEST_DELAY = 0.4;

const USUAL_INTERVAL = 1 / 30;
const LONGEST_STEP = 0.5;
const CALIBRATION_PATIENCE_MS = 5000;

function newCurves() {
  return {
    yaw: new SmoothValue(HEAD),
    pitch: new SmoothValue(HEAD),
    roll: new SmoothValue(HEAD),
    gazeX: new SmoothValue(GAZE),
    gazeY: new SmoothValue(GAZE),
    browLeft: new SmoothValue(BROW),
    browRight: new SmoothValue(BROW),
    open: new SmoothValue(JAW),
    shape: new SmoothValue(LIPS),
    smile: new SmoothValue(LIPS),
  };
}

/** What the face does, on the scales of the controls, and with the camera's sides. */
type Acting = Record<keyof ReturnType<typeof newCurves>, number>;

/** -1 at `low` and 1 at `high`, and 0 within `still` of 0. */
function swing(change: number, low: number, still: number, high: number): number {
  return ramp(change, still, high) - ramp(change, -still, low);
}

/** The ranges are in widths of the face. */
function actingOf(face: FaceMeasures, rest: FaceMeasures): Acting {
  const change = (name: keyof FaceMeasures) => face[name] - rest[name];
  // Seen from the side, the brows seem to tilt against each other.
  const evenness = 0.5 * ramp(Math.abs(face.yaw), 10, 30);
  const brow = (own: Side, other: Side) =>
    swing(mix(change(`brow${own}`), change(`brow${other}`), evenness), -0.04, 0.008, 0.055);
  return {
    ...turnFrom(rest, face),
    gazeX: change("gazeX") / 0.04,
    gazeY: swing(change("gazeY"), -0.025, 0.002, 0.025),
    browLeft: brow("Left", "Right"),
    browRight: brow("Right", "Left"),
    open: ramp(change("mouthGap"), 0.012, 0.18),
    shape: swing(change("mouthWidth"), -0.09, 0.022, 0.13),
    smile: ramp(change("mouthWidth") + change("mouthCorners"), 0.04, 0.16),
  };
}

function valuesOf(acting: Acting, lids: Openings, { mirror, sensitivity }: FaceSettings): Values {
  const { head, eyes, mouth } = sensitivity;
  const way = mirror ? -1 : 1;
  const [left, right]: [Side, Side] = mirror ? ["Right", "Left"] : ["Left", "Right"];
  // A power, so that at any sensitivity open is open and shut is shut.
  const lid = (side: Side) => lids[side] ** Math.max(eyes, 0.25);
  const features = {
    eye_left_open: lid(left),
    eye_right_open: lid(right),
    gaze_x: way * eyes * acting.gazeX,
    gaze_y: eyes * acting.gazeY,
    brow_left_y: eyes * acting[`brow${left}`],
    brow_right_y: eyes * acting[`brow${right}`],
    mouth_open: mouth * acting.open,
    mouth_shape: mouth * acting.shape,
    mouth_smile: mouth * acting.smile,
  };
  return {
    head_yaw: way * head * YAW_GAIN * acting.yaw,
    head_pitch: head * acting.pitch,
    head_roll: way * head * acting.roll,
    ...mapValues(features, (value) => clamp(value, -1, 1)),
  };
}

export class FaceFollower {
  readonly #habits = new Habits();
  #curves = newCurves();
  #lids = new Lids();
  /** Those of the last call of `controls`. */
  #settings: FaceSettings | undefined;
  #capturedAt = -Infinity;
  #interval = USUAL_INTERVAL;
  #hasNews = false;
  #seenAt = -Infinity;
  #now: number | undefined;
  #presence = 0;
  #calibration:
    | { see(face: FaceMeasures, step: number): void; fail(why: string): void }
    | undefined;

  /** Takes what a frame showed, with the time at which it was captured. */
  see(face: FaceMeasures | undefined, seconds: number): void {
    if (!face) {
      this.#lids.open();
      return;
    }
    let step = seconds - this.#capturedAt;
    if (!(step > 0)) {
      return;
    }
    if (step > SECONDS_HELD + SECONDS_TO_LEAVE && this.#presence === 0) {
      this.#curves = newCurves();
      this.#lids = new Lids();
      step = this.#interval;
    }
    step = Math.min(step, LONGEST_STEP);
    this.#capturedAt = seconds;
    this.#hasNews = true;
    this.#interval = approach(this.#interval, step, 1, Math.min(step, this.#interval * 2));
    this.#calibration?.see(face, step);
    this.#follow(face, step);
  }

  /** Call it for each frame that is shown: it moves on smoothly between the camera's. */
  controls(seconds: number, settings: FaceSettings): FaceControls {
    const step = Math.max(seconds - (this.#now ?? seconds), 0);
    this.#now = seconds;
    this.#settings = settings;
    if (this.#hasNews) {
      this.#hasNews = false;
      this.#seenAt = Math.min(seconds, this.#capturedAt + LONGEST_DELAY);
    }
    // A face is missed only from when the next frame was due.
    const missed = seconds - this.#seenAt - this.#interval;
    const left = 1 - ramp(missed, SECONDS_HELD, SECONDS_HELD + SECONDS_TO_LEAVE);
    this.#presence = Math.min(this.#presence + step / SECONDS_TO_RETURN, left);

    const curves = Object.entries(this.#curves);
    const acting = curves.map(([name, curve]) => [name, curve.advance(step, this.#interval)]);
    return {
      values: valuesOf(Object.fromEntries(acting), this.#lids.advance(step), settings),
      presence: this.#presence ** 2 * (3 - 2 * this.#presence),
    };
  }

  /** Guides the user through it. It takes effect once it is in the settings. */
  calibrate(onStep: (instruction: string) => void): Promise<Calibration> {
    this.#calibration?.fail("The calibration was started again.");
    return new Promise((resolve, reject) => {
      const procedure = calibrating(onStep);
      procedure.next();
      const end = () => {
        clearTimeout(timer);
        this.#calibration = undefined;
      };
      const fail = (why: string) => {
        end();
        reject(new Error(why));
      };
      const unseen = "No face was seen. Face the camera in good light, and calibrate again.";
      const wait = () => setTimeout(fail, CALIBRATION_PATIENCE_MS, unseen);
      let timer = wait();
      const see = (face: FaceMeasures, step: number) => {
        clearTimeout(timer);
        timer = wait();
        const progress = procedure.next([face, step]);
        if (progress.done) {
          end();
          resolve(progress.value);
        }
      };
      this.#calibration = { see, fail };
    });
  }

  #follow(face: FaceMeasures, step: number): void {
    const learned = this.#habits.learn(face, step);
    const { rest = learned, shut = this.#habits.shut } = this.#settings?.calibration ?? {};
    const level = (side: Side) =>
      (face[`eye${side}`] / rest[`eye${side}`] - shut[side]) / (1 - shut[side]);
    this.#lids.take({ Left: level("Left"), Right: level("Right") }, face.yaw, step);

    const acting = actingOf(face, rest);
    // From a sixth of the usual lag to six times it.
    const softness = 6 ** (2 * (this.#settings?.smoothing ?? 0.5) - 1);
    for (const name of Object.keys(acting) as (keyof Acting)[]) {
      const isHeld =
        (name.startsWith("gaze") && this.#lids.hideIrises) ||
        (name.startsWith("brow") && this.#lids.areBlinking);
      if (!isHeld) {
        this.#curves[name].take(acting[name], step, softness);
      }
    }
  }
}
