// The selected keys and cues of the open clip, and what can be done to them.

import { computed, signal } from "@preact/signals";
import type { Channel, Clip, Key, Track } from "../../core/document.ts";
import { type ApplyOptions, editor, WHOLE_DRAG } from "../../core/editor.ts";
import { time } from "../../core/playback.ts";
import type { Chosen, Retiming } from "./commands.ts";
import { backToKeys, clip, clipName, frameRate, isSnapping, snapped } from "./state.ts";

/** Some of the open clip's own. */
export interface Marks {
  keys: ReadonlySet<Key>;
  cues: ReadonlySet<number>;
}

export const NOTHING: Marks = { keys: new Set(), cues: new Set() };

/** Kept by their times, since every edit makes the document anew. */
const kept = signal<Chosen & { clip: string }>({ clip: "", keys: [], cues: [] });

export const clipboard = signal<Partial<Clip> | undefined>(undefined);

export const channelId = ({ target, property }: Channel) => `${property} ${target}`;

export const chosen = computed((): Marks => {
  const open = clip.value;
  if (open?.name !== kept.value.clip) {
    return NOTHING;
  }
  const times = new Map(kept.value.keys.map((each) => [channelId(each), new Set(each.times)]));
  const keys = open.tracks.flatMap((track) => {
    const own = times.get(channelId(track));
    return own ? track.keys.filter((key) => own.has(key.time)) : [];
  });
  const cues = kept.value.cues.filter((index) => index < open.cues.length);
  return { keys: new Set(keys), cues: new Set(cues) };
});

export const countOf = ({ keys, cues }: Marks) => keys.size + cues.size;

/** Each with only those keys. */
export function tracksOf({ keys }: Marks): Track[] {
  return (clip.value?.tracks ?? [])
    .map((track) => ({ ...track, keys: track.keys.filter((key) => keys.has(key)) }))
    .filter((track) => track.keys.length > 0);
}

function requestFor(marks: Marks): Chosen & { clip: string } {
  const keys = tracksOf(marks).map(({ target, property, keys }) => ({
    target,
    property,
    times: keys.map((key) => key.time),
  }));
  return { clip: clipName.value, keys, cues: [...marks.cues] };
}

export function choose(marks: Marks): void {
  kept.value = requestFor(marks);
}

export function joined(a: Marks, b: Marks): Marks {
  return { keys: new Set([...a.keys, ...b.keys]), cues: new Set([...a.cues, ...b.cues]) };
}

export function isChosen(marks: Marks): boolean {
  return countOf(joined(chosen.value, marks)) === countOf(chosen.value);
}

export function toggle(marks: Marks): void {
  const { keys, cues } = chosen.value;
  const others = {
    keys: new Set([...keys].filter((key) => !marks.keys.has(key))),
    cues: new Set([...cues].filter((cue) => !marks.cues.has(cue))),
  };
  choose(isChosen(marks) ? others : joined(others, marks));
}

/** Rising, and each once. */
export function timesOf({ keys, cues }: Marks): number[] {
  const times = [...keys, ...[...cues].flatMap((index) => clip.value?.cues[index] ?? [])];
  return [...new Set(times.map((each) => each.time))].sort((a, b) => a - b);
}

/** The first and the last time. */
export const chosenSpan = computed(() => {
  const times = timesOf(chosen.value);
  return { first: times[0] ?? 0, last: times.at(-1) ?? 0 };
});

export function allMarks(): Marks {
  const { tracks = [], cues = [] } = clip.value ?? {};
  return { keys: new Set(tracks.flatMap(({ keys }) => keys)), cues: new Set(cues.keys()) };
}

function keep(landed: Chosen | undefined): void {
  if (landed) {
    kept.value = { ...landed, clip: clipName.value };
  }
}

/** For a drag: each move counts from where the selection is now. */
export function grabChosen() {
  const request = requestFor(chosen.value);
  return {
    move(retiming: Retiming, options: ApplyOptions = WHOLE_DRAG) {
      const frame_rate = isSnapping.value ? frameRate.value : 0;
      const label = retiming.scale === undefined ? "Move keys" : "Scale timing";
      keep(editor.apply(label, "move_keys", { ...request, ...retiming, frame_rate }, options));
    },
    cancel: () => keep(request),
  };
}

export function moveChosen(retiming: Retiming): void {
  if (countOf(chosen.value) > 0) {
    grabChosen().move(retiming, {});
  }
}

export function easeChosen(ease: string): void {
  editor.apply("Change easing", "ease_keys", { ...requestFor(chosen.value), ease });
}

export function simplifyChosen(): void {
  editor.apply("Simplify keys", "simplify_keys", requestFor(chosen.value));
}

export function removeChosen(): void {
  if (countOf(chosen.value) > 0) {
    editor.apply("Remove keys", "remove_keys", requestFor(chosen.value));
    choose(NOTHING);
  }
}

export function copyChosen(): void {
  if (countOf(chosen.value) > 0) {
    const cues = clip.value?.cues.filter((_, index) => chosen.value.cues.has(index));
    clipboard.value = { name: "copied", tracks: tracksOf(chosen.value), cues };
  }
}

export function paste(label = "Paste keys", copied = clipboard.value): void {
  if (copied && clip.value) {
    backToKeys();
    const request = { clip: clipName.value, time: snapped(time.value) };
    keep(editor.apply(label, "paste_keys", { ...request, copied: [copied] }));
  }
}
