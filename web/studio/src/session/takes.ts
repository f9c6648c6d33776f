// The takes of this visit: recording, playing, and their files.

import { download } from "@pliant/ui/download.ts";
import { messageOf } from "@pliant/ui/errors.ts";
import { notify, reportError } from "@pliant/ui/notices.ts";
import { signal } from "@preact/signals";
import { character } from "../live/character.ts";
import { keepClip } from "../live/relay.ts";
import type { Inputs } from "../motion/mixer.ts";
import {
  addFrame,
  LONGEST_TAKE,
  newTake,
  readTake,
  type Take,
  valuesAt,
  writeTake,
} from "../motion/take.ts";
import type { Values } from "../motion/values.ts";

export interface Entry {
  id: number;
  name: string;
  take: Take;
  /** It is in a file or a clip too. */
  isKept: boolean;
}

const TAKE_ENDING = ".chibimotion.json";

export const entries = signal<readonly Entry[]>([]);
export const playingId = signal<number | undefined>(undefined);
export const takeInProgress = signal<Take | undefined>(undefined);

let lastId = 0;
let recordedSeconds = 0;
let playedSeconds = 0;
let run = 0;

function add(take: Take, name: string | undefined, isKept: boolean): void {
  const id = ++lastId;
  entries.value = [{ id, name: name ?? `take_${id}`, take, isKept }, ...entries.peek()];
}

export function amend(id: number, changes: Partial<Entry>): void {
  entries.value = entries
    .peek()
    .map((entry) => (entry.id === id ? { ...entry, ...changes } : entry));
}

export function discard(id: number): void {
  entries.value = entries.peek().filter((entry) => entry.id !== id);
}

export function startTake(): void {
  const take = newTake(character.peek()?.rig.names("control") ?? []);
  if (take.controls.length === 0) {
    notify("This character has none of the standard controls, so there is nothing to record.");
    return;
  }
  recordedSeconds = 0;
  takeInProgress.value = take;
}

export function stopTake(): void {
  const take = takeInProgress.peek();
  takeInProgress.value = undefined;
  if (take && take.duration > 0) {
    add(take, undefined, false);
  }
}

export function recordTake(values: Values, seconds: number): void {
  const take = takeInProgress.peek();
  if (take) {
    recordedSeconds += take.frames.length > 0 ? seconds : 0;
    addFrame(take, recordedSeconds, values);
    if (recordedSeconds >= LONGEST_TAKE) {
      stopTake();
      notify("A take can be an hour long, so this one has ended.");
    }
  }
}

export function playTake(id: number | undefined): void {
  playedSeconds = 0;
  run++;
  playingId.value = id;
}

export function stepPlayingTake(seconds: number): Inputs["take"] {
  const take = entries.peek().find(({ id }) => id === playingId.peek())?.take;
  playedSeconds += seconds;
  if (take?.loop && take.duration > 0 && playedSeconds > take.duration) {
    playedSeconds %= take.duration;
    run++;
  }
  if (!take || playedSeconds > take.duration) {
    playingId.value = undefined;
    return undefined;
  }
  return { values: valuesAt(take, playedSeconds), run };
}

export function saveTake({ id, name, take }: Entry): void {
  download(new Blob([writeTake(take)], { type: "application/json" }), name + TAKE_ENDING);
  amend(id, { isKept: true });
}

export async function loadTake(file: File): Promise<void> {
  try {
    const { take, leftOut } = readTake(await file.text());
    add(take, file.name.replace(/(\.chibimotion)?\.json$/i, ""), true);
    const known = character.peek()?.rig.names("control") ?? [];
    const unused = [...leftOut, ...take.controls.filter((name) => !known.includes(name))];
    if (unused.length > 0) {
      notify(`${file.name}: this character has nothing that moves with ${unused.join(", ")}.`);
    }
  } catch (error) {
    notify(`${file.name}: ${messageOf(error)}`, "error");
  }
}

export async function keepAsClip({ id, name, take }: Entry): Promise<void> {
  try {
    const clip = await keepClip(name, writeTake(take));
    amend(id, { isKept: true });
    notify(`The character now has the clip "${clip}".`);
  } catch (error) {
    reportError(error);
  }
}
