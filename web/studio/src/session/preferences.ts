// What is remembered about the user's devices and face. It stays in this browser, and so can reach
// no character, package or other page.

import { signal } from "@preact/signals";
import { calibrationFrom } from "../face/calibration.ts";
import type { FaceSettings } from "../face/follower.ts";

export interface Preferences {
  camera: { on: boolean; id: string };
  microphone: { on: boolean; id: string };
  face: FaceSettings;
  voiceSensitivity: number;
  /** Off at first: the studio is often on the same screen as the stream. */
  showsCamera: boolean;
  /** Off at first: OBS plays them, and would hear them twice. */
  playsSounds: boolean;
  recordsSound: boolean;
}

const KEY = "pliant-studio-1";

const DEFAULTS: Preferences = {
  camera: { on: false, id: "" },
  microphone: { on: false, id: "" },
  face: { mirror: true, sensitivity: { head: 1, eyes: 1, mouth: 1 }, smoothing: 0.5 },
  voiceSensitivity: 0.5,
  showsCamera: false,
  playsSounds: false,
  recordsSound: true,
};

function stored(): Preferences {
  try {
    const { face, ...rest } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    const calibration = calibrationFrom(face?.calibration);
    return { ...DEFAULTS, ...rest, face: { ...DEFAULTS.face, ...face, calibration } };
  } catch {
    return DEFAULTS;
  }
}

export const preferences = signal(stored());

export function prefer(changes: Partial<Preferences>): void {
  preferences.value = { ...preferences.peek(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences.peek()));
  } catch {
    // With storage blocked, they last as long as the page.
  }
}

export function preferForFace(changes: Partial<FaceSettings>): void {
  prefer({ face: { ...preferences.peek().face, ...changes } });
}
