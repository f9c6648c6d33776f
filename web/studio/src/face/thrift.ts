// Which frames get the network in low-power mode: a few a second, and those that may show a blink.

import { clamp } from "@pliant/ui/clamp.ts";
import { mix } from "../motion/values.ts";

/** The regular frames get this share of a core, within these times from one to the next. */
const SHARE = 0.15;
const SHORTEST_WAIT = 0.12;
const LONGEST_WAIT = 0.28;

/** Enough for a blink's closing and opening, without letting restless eyes cost much. */
const MOST_SPARE_FRAMES = 5;
const SPARE_FRAMES_A_SECOND = 2;

export class Thrift {
  #cost = 0;
  #trackedAt = -Infinity;
  #spare = 0;

  /** Whether to track the frame of that time. */
  allows(seconds: number, eyesStirred: boolean): boolean {
    const waited = seconds - this.#trackedAt;
    const spare = Math.min(this.#spare + waited * SPARE_FRAMES_A_SECOND, MOST_SPARE_FRAMES);
    const isDue = waited >= clamp(this.#cost / SHARE, SHORTEST_WAIT, LONGEST_WAIT);
    if (!isDue && !(spare >= 1 && eyesStirred)) {
      return false;
    }
    this.#spare = isDue ? spare : spare - 1;
    this.#trackedAt = seconds;
    return true;
  }

  /** The seconds that a frame took to track. */
  paid(cost: number): void {
    this.#cost = mix(this.#cost, cost, 0.2);
  }
}
