// How a head moves while it speaks, for a character that has a microphone and no camera.

import { approach, type Values } from "./values.ts";

/** In degrees. */
const NOD = 16;
const TURN = 7;
const TILT = 4;
const BODY_SHARE = 0.3;

/** A speaker settles in a new direction for each phrase, and within a long one after this long. */
const SECONDS_PER_DIRECTION = 1.8;
const SPEAKING = 0.08;

/** Two lags in a row, so that motion starts as softly as it ends. */
class Eased {
  value = 0;
  #lead = 0;

  step(goal: number, lag: number, seconds: number): number {
    this.#lead = approach(this.#lead, goal, lag, seconds);
    this.value = approach(this.value, this.#lead, lag, seconds);
    return this.value;
  }
}

export class SpeechMotion {
  readonly #stress = new Eased();
  readonly #yaw = new Eased();
  readonly #roll = new Eased();
  readonly #lean = new Eased();
  /** The mouth's opening over the last few syllables. */
  #usual = 0;
  #direction = { yaw: 0, roll: 0 };
  #untilNextDirection = 0;

  /** Offsets to add to the controls. They are all zero in a silence. */
  step(open: number, seconds: number): Values {
    this.#usual = approach(this.#usual, open, 0.45, seconds);
    this.#untilNextDirection -= seconds;
    if (this.#usual < SPEAKING) {
      this.#direction = { yaw: 0, roll: 0 };
      this.#untilNextDirection = 0;
    } else if (this.#untilNextDirection <= 0) {
      this.#direction = { yaw: 2 * Math.random() - 1, roll: 2 * Math.random() - 1 };
      this.#untilNextDirection = SECONDS_PER_DIRECTION * (0.6 + 0.8 * Math.random());
    }
    const stress = this.#stress.step(open - this.#usual, 0.09, seconds);
    const yaw = TURN * this.#yaw.step(this.#direction.yaw, 0.3, seconds);
    const roll = TILT * this.#roll.step(this.#direction.roll, 0.35, seconds);
    const lean = this.#lean.step(this.#usual, 0.3, seconds);
    const brow = Math.max(stress, 0) + 0.3 * lean;
    return {
      head_pitch: NOD * stress,
      head_yaw: yaw,
      head_roll: roll,
      body_yaw: BODY_SHARE * yaw,
      body_roll: BODY_SHARE * roll,
      body_pitch: BODY_SHARE * NOD * lean,
      brow_left_y: brow,
      brow_right_y: brow,
    };
  }
}
