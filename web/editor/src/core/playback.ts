// Time in the preview.

import { batch, signal } from "@preact/signals";
import { editor } from "./editor.ts";
import { playSound, stopLoopingSounds, stopSounds } from "./sounds.ts";

export const playing = signal(false);
/** Seconds into the view's clip. */
export const time = signal(0);

let hasFinished = false;

export function seek(seconds: number): void {
  hasFinished = false;
  batch(() => {
    time.value = Math.max(seconds, 0);
    editor.direct("seek", { time: seconds });
  });
}

export function pause(): void {
  playing.value = false;
  stopSounds();
}

export function togglePlaying(): void {
  if (playing.peek()) {
    pause();
    return;
  }
  if (hasFinished) {
    seek(0);
  }
  playing.value = true;
  const { ambient } = editor.character.peek();
  for (const { sound, volume, loop } of ambient) {
    void playSound(sound, { volume, loop });
  }
}

/** Moves the clip on if it plays, and springs, life and the animator in any case. */
export function step(seconds: number): void {
  batch(() => {
    const stepped = editor.direct("step", { seconds });
    time.value = stepped.time;
    const events = stepped.events.filter(({ ambient, sound }) => sound && !ambient);
    for (const { sound, volume } of events) {
      void playSound(sound, { volume });
    }
    if (stepped.finished) {
      hasFinished = true;
      stopLoopingSounds();
      playing.value = false;
    }
  });
}
