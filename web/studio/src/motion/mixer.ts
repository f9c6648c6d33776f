// Lays the microphone, the camera and a take over automatic life, control by control.

import type { Control } from "@pliant/player";
import { clamp } from "@pliant/ui/clamp.ts";
import type { Direction } from "./director.ts";
import { SpeechMotion } from "./speech.ts";
import { approach, Handover, mix, rounded, type Values } from "./values.ts";

export const GROUPS = ["head", "eyes", "mouth"] as const;
export type Group = (typeof GROUPS)[number];

export const SOURCES = ["auto", "camera", "microphone", "take", "life"] as const;
export type Source = (typeof SOURCES)[number];

/** What each choice listens to. The microphone stands in while the camera has lost the face. */
const HEARD: Record<Source, readonly Source[]> = {
  auto: ["microphone", "camera", "take"],
  camera: ["microphone", "camera"],
  microphone: ["microphone"],
  take: ["take"],
  life: [],
};

export interface Inputs {
  voice?: { open: number; shape: number };
  face?: { values: Values; presence: number };
  /** `run` changes whenever the take jumps: another one, or the next lap. */
  take?: { values: Values; run: number };
}

export interface MixSettings {
  sources: Record<Group, Source>;
  /** Controls that the user has set by hand. */
  held: Values;
}

/** How much of each tracked turn of the head the body makes too, a little later. */
const BODY_SHARES: Values = { yaw: 0.3, pitch: 0.2, roll: 0.15 };
const BODY_LAG = 0.25;

/** Up to this share of its range, an angle is followed exactly. */
const KNEE = 0.75;

function groupOf(control: string): Group {
  if (control.startsWith("mouth_")) {
    return "mouth";
  }
  return /^(eye|gaze|brow)_/.test(control) ? "eyes" : "head";
}

/** People turn further than a picture can. The turn slows near its limit, and never hits a wall. */
function withinReach(value: number, { name, min, max }: Control): number {
  const limit = value < 0 ? min : max;
  const share = value / limit;
  if (!/_(yaw|pitch|roll)$/.test(name) || !(share > KNEE)) {
    return value;
  }
  return limit * (KNEE + (1 - KNEE) * Math.tanh((share - KNEE) / (1 - KNEE)));
}

/** The inputs, as values of controls. */
interface Layers {
  lips: Values;
  speech: Values;
  face: Values;
  presence: number;
  take: Values;
}

function mixedValue(control: Control, source: Source, direction: Direction, layers: Layers) {
  const { name } = control;
  const gesture = direction.gesture[name] ?? 0;
  const hears = (input: Source) => HEARD[source].includes(input);
  const [lips, seen, taken] = [layers.lips[name], layers.face[name], layers.take[name]];
  let value = direction.pose.controls[name] ?? control.rest;
  if (hears("microphone")) {
    value = lips === undefined ? value + (layers.speech[name] ?? 0) : lips + gesture;
  }
  if (hears("camera") && seen !== undefined) {
    // A camera misses quick syllables, and a microphone misses a silent gape.
    const both = source === "auto" && name === "mouth_open";
    const tracked = both ? Math.max(seen, lips ?? 0) : withinReach(seen, control);
    value = mix(value, tracked + gesture, layers.presence);
  }
  if (hears("take") && taken !== undefined) {
    // One who speaks over a take is seen to.
    value =
      (source === "auto" && name === "mouth_open" ? Math.max(taken, lips ?? 0) : taken) + gesture;
  }
  return value;
}

export class Mixer {
  readonly #speech = new SpeechMotion();
  readonly #handovers = { head: new Handover(), eyes: new Handover(), mouth: new Handover() };
  readonly #body: Values = {};

  step(
    controls: readonly Control[],
    direction: Direction,
    { voice, face, take }: Inputs,
    { sources, held }: MixSettings,
    seconds: number,
  ): Values {
    const layers: Layers = {
      lips: voice ? { mouth_open: voice.open, mouth_shape: voice.shape } : {},
      speech: this.#speech.step(voice?.open ?? 0, seconds),
      face: face ? { ...this.#followHead(face.values, seconds), ...face.values } : {},
      presence: face?.presence ?? 0,
      take: take?.values ?? {},
    };
    const values: Values = {};
    for (const group of GROUPS) {
      const source = sources[group];
      const members = controls.filter(({ name }) => groupOf(name) === group);
      const mixed = members.map((control) => {
        const value = held[control.name] ?? mixedValue(control, source, direction, layers);
        return [control.name, clamp(value, control.min, control.max)];
      });
      const running = { microphone: voice && 0, camera: face && 0, take: take?.run };
      const heard = Object.entries(running).filter(([input]) =>
        HEARD[source].includes(input as Source),
      );
      const key = `${source} ${heard}`;
      const eased = this.#handovers[group].step(Object.fromEntries(mixed), key, seconds);
      for (const { name, min, max, rest } of members) {
        values[name] = rounded(clamp(eased[name] ?? rest, min, max));
      }
    }
    return values;
  }

  #followHead(face: Values, seconds: number): Values {
    for (const [axis, share] of Object.entries(BODY_SHARES)) {
      const name = `body_${axis}`;
      const goal = share * (face[`head_${axis}`] ?? 0);
      this.#body[name] = approach(this.#body[name] ?? 0, goal, BODY_LAG, seconds);
    }
    return this.#body;
  }
}
