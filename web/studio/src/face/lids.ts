// Eyelids: together unless one clearly winks, steady while open, and fully shut in every blink.

import { approach, mix } from "../motion/values.ts";
import { SIDES, type Side } from "./measures.ts";
import { ramp } from "./smoothing.ts";

/** For each eye, 0 when shut and 1 when open. */
export type Openings = Record<Side, number>;

/** Of the way from shut to open at rest. What lies outside is noise. */
const SHUT_BELOW = 0.12;
const OPEN_ABOVE = 0.75;

/** In degrees of yaw, over which the nose comes to hide the far eye. */
const BOTH_SEEN = 15;
const ONE_SEEN = 35;
const WINKS_SEEN = 25;

/** By how much a winking eye is the lower, to begin a wink and to keep it. */
const WINK_BEGINS = 0.5;
const WINK_LASTS = 0.3;
/** With the other eye lower than this, it is a blink that one eye shows badly. */
const WATCHING_EYE = 0.65;
const SECONDS_TO_TELL_A_WINK = 0.09;

/** Lids that fall this far this fast are blinking, even if no frame shows them shut. */
const BLINK_FALL = 0.6;
const SECONDS_OF_FALL = 0.1;
const SECONDS_SHUT = 0.09;
/** After which the rest of the face is measured well again. */
const SECONDS_OF_BLINK = 0.3;

/** A fall from one frame to the next that may be the start of a blink. */
const FLUTTER = 0.15;
const IRISES_SEEN = 0.8;

const SECONDS_TO_CLOSE = 0.04;
const OPENING_LAG = 0.04;
const DROOPING_LAG = 0.09;

export class Lids {
  #goal: Openings = { Left: 1, Right: 1 };
  readonly #shown: Openings = { Left: 1, Right: 1 };
  /** The openings of the last moments, with how long ago they were. */
  #recent: { opening: number; age: number }[] = [];
  #unevenFor: number | undefined;
  #level = 0;
  #areFalling = false;
  #sinceBlink = Infinity;
  #isReadyToBlink = true;
  /** How much longer the lids stay shut, counted from when they are shown so. */
  #shutFor = 0;

  /** A blink drags the landmarks of the irises and brows along. */
  get areBlinking(): boolean {
    return this.#sinceBlink < SECONDS_OF_BLINK && !this.#isReadyToBlink;
  }

  get hideIrises(): boolean {
    const lower = Math.min(this.#goal.Left, this.#goal.Right);
    return this.#areFalling || this.areBlinking || lower < IRISES_SEEN;
  }

  /** `levels` are unbounded, and `yaw` is from the camera. */
  take(levels: Openings, yaw: number, step: number): void {
    const left = ramp(levels.Left, SHUT_BELOW, OPEN_ABOVE);
    const right = ramp(levels.Right, SHUT_BELOW, OPEN_ABOVE);
    const gap = this.#unevenFor === undefined ? WINK_BEGINS : WINK_LASTS;
    const wider = Math.max(left, right);
    const isUneven =
      Math.abs(left - right) > gap && wider > WATCHING_EYE && Math.abs(yaw) < WINKS_SEEN;
    this.#unevenFor = isUneven ? (this.#unevenFor ?? -step) + step : undefined;

    const trustInLeft = 0.5 + 0.5 * Math.sign(yaw) * ramp(Math.abs(yaw), BOTH_SEEN, ONE_SEEN);
    const level = mix(levels.Right, levels.Left, trustInLeft);
    this.#areFalling = this.#level - level > FLUTTER;
    this.#level = level;
    const both = isUneven ? wider : ramp(level, SHUT_BELOW, OPEN_ABOVE);
    this.#watchForBlink(both, step);
    const isWink = (this.#unevenFor ?? 0) >= SECONDS_TO_TELL_A_WINK;
    this.#goal = isWink
      ? { Left: Number(left > right), Right: Number(right > left) }
      : { Left: both, Right: both };
  }

  /** For a face that is lost, which often happens with the lids down. */
  open(): void {
    this.#goal = { Left: 1, Right: 1 };
  }

  advance(step: number): Openings {
    for (const side of SIDES) {
      const [shown, goal] = [this.#shown[side], this.#shutFor > 0 ? 0 : this.#goal[side]];
      this.#shown[side] =
        goal === 0
          ? Math.max(shown - step / SECONDS_TO_CLOSE, 0)
          : approach(shown, goal, goal > shown ? OPENING_LAG : DROOPING_LAG, step);
    }
    if (SIDES.every((side) => this.#shown[side] === 0)) {
      this.#shutFor -= step;
    }
    return this.#shown;
  }

  #watchForBlink(opening: number, step: number): void {
    this.#sinceBlink += step;
    this.#recent = this.#recent
      .filter(({ age }) => age === 0 || age + step <= SECONDS_OF_FALL)
      .map((moment) => ({ ...moment, age: moment.age + step }));
    const fall = Math.max(...this.#recent.map((moment) => moment.opening)) - opening;
    this.#recent.push({ opening, age: 0 });
    if (this.#isReadyToBlink && fall >= BLINK_FALL) {
      this.#isReadyToBlink = false;
      this.#sinceBlink = 0;
      this.#shutFor = SECONDS_SHUT;
    } else if (opening > 1 - BLINK_FALL / 2) {
      this.#isReadyToBlink = true;
    }
  }
}
