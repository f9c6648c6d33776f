// The camera and the microphone, kept as the user's preferences say.

import { notify, reportError } from "@pliant/ui/notices.ts";
import { computed, effect, signal } from "@preact/signals";
import { Camera } from "../face/camera.ts";
import { FaceFollower } from "../face/follower.ts";
import { Microphone } from "../microphone/microphone.ts";
import type { Inputs } from "../motion/mixer.ts";
import { preferences, preferForFace } from "./preferences.ts";
import { isTakenOver, settings } from "./state.ts";

interface Openable {
  open(id?: string): unknown;
  close(): void;
}

export const camera = new Camera();

export const microphone = new Microphone();

/** What the user is asked to do, while calibrating. */
export const calibrationStep = signal<string | undefined>(undefined);

const follower = new FaceFollower();

function keepOpen(device: Openable, name: "camera" | "microphone"): void {
  const wanted = computed(() => {
    const { on, id } = preferences.value[name];
    return on && !isTakenOver.value ? id : undefined;
  });
  wanted.subscribe((id) => {
    if (id === undefined) {
      device.close();
    } else {
      device.open(id || undefined);
    }
  });
}

export function startInputs(): void {
  camera.onFace = (face, seconds) => follower.see(face, seconds);
  effect(() => {
    camera.lowPower = settings.value.lowPower;
    microphone.sensitivity = preferences.value.voiceSensitivity;
  });
  keepOpen(camera, "camera");
  keepOpen(microphone, "microphone");
}

export function readInputs(): Pick<Inputs, "face" | "voice"> {
  const isWatching = camera.status.peek().state !== "off";
  return {
    face: isWatching
      ? follower.controls(performance.now() / 1000, preferences.peek().face)
      : undefined,
    voice: microphone.status.peek().state === "on" ? microphone.mouth() : undefined,
  };
}

export async function calibrate(): Promise<void> {
  try {
    const calibration = await follower.calibrate((instruction) => {
      calibrationStep.value = instruction;
    });
    preferForFace({ calibration });
    const unseen = "Your eyes weren't seen to close. If they blink badly, try again in more light.";
    notify(calibration.shut ? "Calibrated." : `Calibrated. ${unseen}`);
  } catch (error) {
    reportError(error);
  } finally {
    calibrationStep.value = undefined;
  }
}
