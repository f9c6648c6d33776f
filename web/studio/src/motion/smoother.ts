// Poses arrive at their own rate, and a little unevenly. This gives values for the frames between.

import { clamp } from "@pliant/ui/clamp.ts";
import type { Pose } from "./pose.ts";
import { approach, Handover, mapValues, mix, type Values } from "./values.ts";

/** In seconds. After a longer gap, catching up matters more than smoothness. */
const LONGEST_GAP = 0.1;

/** A little more than the gap between poses, so that a late one finds the values still moving. */
const STRETCH = 1.25;

export class Smoother {
  readonly #handover = new Handover();
  #pose: Pose | undefined;
  #from: Values = {};
  #shown: Values = {};
  #gap = 1 / 60;
  #elapsed = 0;

  step(pose: Pose, seconds: number): Values {
    if (pose !== this.#pose) {
      const gap = clamp(pose.time - (this.#pose?.time ?? pose.time), 0.001, LONGEST_GAP);
      this.#gap = approach(this.#gap, gap, 0.25, gap);
      this.#pose = pose;
      this.#from = this.#shown;
      this.#elapsed = 0;
    }
    this.#elapsed += seconds;
    const hasFramesBetween = STRETCH * seconds < this.#gap;
    const share = hasFramesBetween ? Math.min(this.#elapsed / (STRETCH * this.#gap), 1) : 1;
    this.#shown = mapValues(pose.controls, (goal, name) => {
      const eased = mix(this.#from[name] ?? goal, goal, share);
      // A blink may be shut in one pose alone, and must arrive there.
      return /^eye_.*_open$/.test(name) ? Math.min(eased, goal) : eased;
    });
    return this.#handover.step(this.#shown, pose.source, seconds);
  }
}
