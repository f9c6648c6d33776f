// What stands in for a calibration: how the face usually looks, and how deep its blinks go.

import { clamp } from "@pliant/ui/clamp.ts";
import { approach } from "../motion/values.ts";
import { type ShutEyes, usualFace } from "./calibration.ts";
import { eachMeasure, type FaceMeasures, SIDES, type Side } from "./measures.ts";
import { quantile } from "./smoothing.ts";

const SECONDS_BETWEEN_SAMPLES = 0.2;
const SAMPLES_KEPT = 300;

/** The rest is found at once, and from then on moves so slowly that a held pose stays a pose. */
const FIRST_SECONDS = 2;
const FIRST_LAG = 0.25;
const POSE_LAG = 20;
/** A lasting frown or droop that the user doesn't have is worse than one that wears off. */
const FEATURE_LAG = 2;

/** In degrees of yaw. A face that is turned further teaches nothing. */
const TURNED_AWAY = 25;

/** Beyond these, a face isn't at rest, however it began. Cameras stand level, so roll is 0. */
const AT_REST: Partial<Record<keyof FaceMeasures, [min: number, max: number]>> = {
  yaw: [-20, 20],
  pitch: [-25, 35],
  roll: [0, 0],
  gazeX: [-0.015, 0.015],
  mouthGap: [0, 0.02],
  mouthWidth: [0.36, 0.5],
};

/** Shares of an eye's opening at rest. */
const USUAL_SHUT = 0.3;
const MOST_SHUT = 0.55;
const IN_A_DIP = 0.7;
const LONGEST_BLINK = 0.35;
const BLINKS_KEPT = 9;

export class Habits {
  readonly shut: ShutEyes = { Left: USUAL_SHUT, Right: USUAL_SHUT };
  #rest: FaceMeasures | undefined;
  #usual: FaceMeasures | undefined;
  readonly #samples: FaceMeasures[] = [];
  #age = 0;
  #sampledAt = 0;
  #dip: (ShutEyes & { began: number }) | undefined;
  readonly #blinks: ShutEyes[] = [{ ...this.shut }, { ...this.shut }, { ...this.shut }];

  /** Learns from a face that came `step` seconds after the last, and gives the face at rest. */
  learn(face: FaceMeasures, step: number): FaceMeasures {
    if (Math.abs(face.yaw) > TURNED_AWAY) {
      return this.#rest ?? atRest(usualFace([{ ...face, yaw: 0 }]));
    }
    this.#age += step;
    const isDue = this.#age - this.#sampledAt >= SECONDS_BETWEEN_SAMPLES;
    if (!this.#usual || (isDue && !hasAnEyeShut(face, this.#usual))) {
      this.#sampledAt = this.#age;
      keep(this.#samples, face, SAMPLES_KEPT);
      this.#usual = atRest(usualFace(this.#samples));
    }
    const [usual, before] = [this.#usual, this.#rest];
    this.#rest = eachMeasure((name) => {
      const later = /^(eye|brow|mouth)/.test(name) ? FEATURE_LAG : POSE_LAG;
      const lag = this.#age < FIRST_SECONDS ? FIRST_LAG : later;
      return approach(before?.[name] ?? usual[name], usual[name], lag, step);
    });
    this.#learnBlink(face, this.#rest);
    return this.#rest;
  }

  #learnBlink(face: FaceMeasures, rest: FaceMeasures): void {
    const share = (side: Side) => face[`eye${side}`] / rest[`eye${side}`];
    if (SIDES.every((side) => share(side) < IN_A_DIP)) {
      this.#dip ??= { Left: 1, Right: 1, began: this.#age };
      for (const side of SIDES) {
        this.#dip[side] = Math.min(this.#dip[side], share(side));
      }
      return;
    }
    if (this.#dip && this.#age - this.#dip.began <= LONGEST_BLINK) {
      keep(this.#blinks, this.#dip, BLINKS_KEPT);
      for (const side of SIDES) {
        // The camera often misses a blink's deepest moment, so the deeper ones are nearer the truth.
        const depths = this.#blinks.map((blink) => blink[side]);
        this.shut[side] = clamp(quantile(depths, 0.3), USUAL_SHUT, MOST_SHUT);
      }
    }
    this.#dip = undefined;
  }
}

function hasAnEyeShut(face: FaceMeasures, rest: FaceMeasures): boolean {
  return SIDES.some((side) => face[`eye${side}`] < MOST_SHUT * rest[`eye${side}`]);
}

function atRest(face: FaceMeasures): FaceMeasures {
  return eachMeasure((name) => clamp(face[name], ...(AT_REST[name] ?? [-Infinity, Infinity])));
}

function keep<Item>(newest: Item[], item: Item, most: number): void {
  if (newest.push(item) > most) {
    newest.shift();
  }
}
