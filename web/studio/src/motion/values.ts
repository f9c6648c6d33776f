// Control values, and ways to move between them.

/** By the control's name. */
export type Values = Record<string, number>;

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Has the names of `to`. */
export function mixValues(from: Values, to: Values, share: number): Values {
  return mapValues(to, (value, name) => mix(from[name] ?? value, value, share));
}

export function mapValues(values: Values, change: (value: number, name: string) => number): Values {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, change(value, name)]),
  );
}

/** To a thousandth, which no eye sees and which keeps messages and files short. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

/** One step of an exponential approach, which covers 63% of the way in `lag` seconds. */
export function approach(value: number, goal: number, lag: number, seconds: number): number {
  return mix(goal, value, Math.exp(-seconds / lag));
}

const SECONDS_TO_HAND_OVER = 0.35;

/** Hides the jump when values start to come from somewhere else. They move freely meanwhile. */
export class Handover {
  #source: string | undefined;
  #jumps: Values = {};
  #last: Values = {};
  #progress = 1;

  step(values: Values, source: string, seconds: number): Values {
    if (source !== this.#source) {
      this.#source = source;
      this.#jumps = mapValues(values, (value, name) => (this.#last[name] ?? value) - value);
      this.#progress = 0;
    }
    const t = Math.min(this.#progress + seconds / SECONDS_TO_HAND_OVER, 1);
    const left = 1 - t * t * (3 - 2 * t);
    this.#progress = t;
    this.#last = mapValues(values, (value, name) => value + left * (this.#jumps[name] ?? 0));
    return this.#last;
  }
}
