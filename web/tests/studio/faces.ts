// Made-up faces, and a follower that watches faces as the studio does.

import { FaceFollower, type FaceSettings } from "../../studio/src/face/follower.ts";
import type { FaceMeasures } from "../../studio/src/face/measures.ts";

export const USUAL: FaceSettings = {
  mirror: false,
  sensitivity: { head: 1, eyes: 1, mouth: 1 },
  smoothing: 0.5,
};

export const RESTING: FaceMeasures = {
  yaw: 0,
  pitch: 0,
  roll: 0,
  eyeLeft: 0.07,
  eyeRight: 0.07,
  gazeX: 0,
  gazeY: 0.05,
  browLeft: 0.18,
  browRight: 0.18,
  mouthGap: 0.002,
  mouthWidth: 0.43,
  mouthCorners: -0.23,
};

export const SHUT = { eyeLeft: 0.015, eyeRight: 0.015 };

/** A tick's control values, with its `presence` and the `time` since its scene began. */
export type Moment = Record<string, number>;

/** How the face differs from RESTING at a time of the scene; nothing if it isn't seen. */
type Scene = (time: number) => Partial<FaceMeasures> | undefined;

export const TICK_RATE = 60;

export class Sitting {
  readonly follower = new FaceFollower();
  settings: FaceSettings;
  readonly #cameraRate: number;
  readonly #clock: number;
  #ticks = 0;
  #frames = 0;

  constructor({ cameraRate = 30, clock = 0, ...settings } = {}) {
    this.settings = { ...USUAL, ...settings };
    this.#cameraRate = cameraRate;
    this.#clock = clock;
  }

  /** One that has already seen three seconds of rest. */
  static settled(options = {}, rest: Partial<FaceMeasures> = {}): Sitting {
    const sitting = new Sitting(options);
    sitting.hold(3, rest);
    return sitting;
  }

  play(seconds: number, scene: Scene): Moment[] {
    const began = this.#ticks / TICK_RATE;
    return Array.from({ length: Math.round(seconds * TICK_RATE) }, () => {
      const now = this.#ticks++ / TICK_RATE;
      while (this.#frames / this.#cameraRate <= now) {
        const captured = this.#frames++ / this.#cameraRate;
        const face = scene(Math.max(captured - began, 0));
        this.follower.see(face && { ...RESTING, ...face }, this.#clock + captured);
      }
      const { values, presence } = this.follower.controls(this.#clock + now, this.settings);
      return { ...values, presence, time: now - began };
    });
  }

  /** The last moment of a pose. */
  hold(seconds: number, face: Partial<FaceMeasures> | undefined): Moment {
    return this.play(seconds, () => face).at(-1);
  }
}

/** A frame that was tracked. */
export interface Sight {
  face: FaceMeasures | undefined;
  seconds: number;
  /** The frame's number in its film. */
  stamp: number;
}

/** What a follower makes of them, on their own clock. */
export function replay(sights: Sight[], settings = {}): Moment[] {
  const follower = new FaceFollower();
  const moments: Moment[] = [];
  let next = 0;
  for (let time = sights[0].seconds; time < sights.at(-1).seconds + 0.2; time += 1 / TICK_RATE) {
    for (; sights[next]?.seconds <= time; next++) {
      follower.see(sights[next].face, sights[next].seconds);
    }
    moments.push({ ...follower.controls(time, { ...USUAL, ...settings }).values, time });
  }
  return moments;
}

export const curve = (moments: Moment[], name: string) => moments.map((moment) => moment[name]);

/** The times at which both eyes become shut. */
export function blinksIn(moments: Moment[]): number[] {
  const isShut = (moment?: Moment) => moment?.eye_left_open + moment?.eye_right_open < 0.1;
  return curve(
    moments.filter((moment, at) => isShut(moment) && !isShut(moments[at - 1])),
    "time",
  );
}

export function changes(values: number[]): number[] {
  return values.slice(1).map((value, at) => value - values[at]);
}

export const largest = (values: number[]) => Math.max(...values.map(Math.abs));

export function rootMeanSquare(values: number[]): number {
  return Math.hypot(...values) / Math.sqrt(values.length);
}
