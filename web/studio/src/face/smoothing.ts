// The one-euro filter (Casiez, Roussel and Vogel, CHI 2012), and a spring that fills the time
// between its samples. Both see only steps of time, so the clock's size doesn't matter.

import { clamp } from "@pliant/ui/clamp.ts";
import { approach } from "../motion/values.ts";

/** 0 up to `from`, 1 from `to` on, and straight between. */
export function ramp(value: number, from: number, to: number): number {
  return clamp((value - from) / (to - from), 0, 1);
}

/** The value with that share of the others below it. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? NaN;
}

export interface Feel {
  /** In seconds, at rest. */
  lag: number;
  /** The speed, in the value's units a second, at which the lag is halved. */
  brisk: number;
  /** The spring's lag, as a share of the time between samples. */
  glide: number;
}

const SPEED_LAG = 0.1;

export class SmoothValue {
  readonly #feel: Feel;
  #sample: number | undefined;
  #sampleSpeed = 0;
  #goal = 0;
  #value = 0;
  #speed = 0;

  constructor(feel: Feel) {
    this.#feel = feel;
  }

  /** `step` is the time since the last sample, and `softness` a factor on the lag. */
  take(sample: number, step: number, softness: number): void {
    if (this.#sample === undefined) {
      this.#goal = sample;
      this.#value = sample;
    } else {
      const speed = (sample - this.#sample) / step;
      this.#sampleSpeed = approach(this.#sampleSpeed, speed, SPEED_LAG, step);
      // Squared, so that the small speeds of noise leave the lag whole.
      const haste = 1 + (this.#sampleSpeed / this.#feel.brisk) ** 2;
      this.#goal = approach(this.#goal, sample, (this.#feel.lag * softness) / haste, step);
    }
    this.#sample = sample;
  }

  /** The exact step of a critically damped spring, with samples `interval` apart. */
  advance(step: number, interval: number): number {
    const rate = 2 / (this.#feel.glide * interval);
    const offset = this.#value - this.#goal;
    const drift = this.#speed + rate * offset;
    const decay = Math.exp(-rate * step);
    this.#value = this.#goal + (offset + drift * step) * decay;
    this.#speed = (this.#speed - rate * drift * step) * decay;
    return this.#value;
  }
}
