// Which mode is open, and keeping the preview as that wants it.

import { reportError } from "@pliant/ui/notices.ts";
import { batch, computed, effect, signal } from "@preact/signals";
import type { View } from "../core/commands.ts";
import { editor } from "../core/editor.ts";
import { pause, playing, step } from "../core/playback.ts";
import { selected } from "../core/selection.ts";
import { cancelDrag } from "../viewport/input.ts";
import { type Marks, marks, NO_MARKS } from "../viewport/skeleton.ts";
import type { Mode } from "./mode.ts";

/** A hidden tab gets no frames, and must not catch up in one leap. */
const LONGEST_STEP = 0.25;

const allModes = signal<readonly Mode[]>([]);
const wanted = signal("");
const marksByMode = new Map<string, Marks>();

/** Those that suit the open document. */
export const modes = computed(() =>
  allModes.value.filter(
    (each) => each.for === "both" || (each.for === "scene") === (editor.scene.value !== null),
  ),
);

export const mode = computed(
  () => modes.value.find(({ title }) => title === wanted.value) ?? (modes.value[0] as Mode),
);

/** A clip plays for a look, in a mode that has nothing to do with it. */
export const isBorrowed = computed(() => playing.value && !mode.value.ownsPlayback);

/** By its title. */
export function openMode(title: string): void {
  batch(() => {
    cancelDrag();
    editor.commit();
    pause();
    wanted.value = title;
  });
}

export function toggleMark(mark: keyof Marks): void {
  marks.value = { ...marks.peek(), [mark]: !marks.peek()[mark] };
  marksByMode.set(mode.peek().title, marks.peek());
}

const view = computed((): View => {
  const own = mode.value.view?.() ?? {};
  if (!isBorrowed.value) {
    return own;
  }
  const { outfits, props, expressions } = own;
  const clip = selected("clip") ?? editor.character.value.clips[0]?.name;
  return { clip, springs: true, alive: true, outfits, props, expressions };
});

/** As text, so that an equal view is not sent twice. */
const viewText = computed(() => JSON.stringify({ ...view.value, playing: playing.value }));

export const isMoving = computed(() => {
  const { springs, alive, animator } = view.value;
  return !editor.fault.value && Boolean(playing.value || (!animator && (springs || alive)));
});

function runClock(): () => void {
  let last: number | undefined;
  const tick = (now: number) => {
    request = requestAnimationFrame(tick);
    step(Math.min((now - (last ?? now)) / 1000, LONGEST_STEP));
    last = now;
  };
  let request = requestAnimationFrame(tick);
  return () => cancelAnimationFrame(request);
}

/** Gives a way to stop. */
export function startStage(all: readonly Mode[]): () => void {
  allModes.value = all;
  wanted.value ||= modes.value.find((each) => !each.isIdle?.())?.title ?? "";
  const stops = [
    effect(() => {
      const { title, marks: usual } = mode.value;
      marks.value = marksByMode.get(title) ?? { ...NO_MARKS, ...usual };
    }),
    effect(() => {
      try {
        editor.direct("show", JSON.parse(viewText.value));
      } catch (error) {
        reportError(error);
      }
    }),
    effect(() => (isMoving.value ? runClock() : undefined)),
  ];
  return () => {
    for (const stop of stops) {
      stop();
    }
  };
}
