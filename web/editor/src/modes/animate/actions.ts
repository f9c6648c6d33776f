// Edits that a panel, a key and the timeline share.

import { notify } from "@pliant/ui/notices.ts";
import { addSound } from "../../core/add-sound.ts";
import type { Channel, Delta, Property } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { pause, playing, seek, time } from "../../core/playback.ts";
import { addThing, select } from "../../core/selection.ts";
import { allMarks, choose, NOTHING, paste, removeChosen, timesOf } from "./chosen.ts";
import type { Place, PoseChange } from "./commands.ts";
import {
  backToKeys,
  clip,
  clipName,
  clipPath,
  frameRate,
  goTo,
  openedPose,
  openedSteps,
  openSteps,
  place,
  playhead,
  snapped,
  timing,
} from "./state.ts";
import { isSameSubject, subject, subjectOf } from "./subjects.ts";

const STEP_SECONDS = 0.3;

export function newClip(wanted = "clip", rest: object = { duration: 1 }): void {
  backToKeys();
  addThing("clip", wanted, rest);
  seek(0);
}

/** Before an edit at the playhead: it must stand still, on a frame. */
export function holdStill(): void {
  if (playing.value) {
    pause();
    seek(snapped(time.value));
  }
}

function ensureClip(): void {
  if (!clip.value) {
    newClip();
  }
}

/** The place that posing changes, made if there is none. */
function readyPlace(): Place {
  holdStill();
  if (!openedPose.value) {
    ensureClip();
  }
  return place.value;
}

export function setValues(values: readonly Delta[], live = false): void {
  const at = readyPlace();
  const label = at.time === undefined ? "Change pose" : "Set key";
  editor.apply(label, "set_values", { place: at, values }, { live });
}

export function keyChannels(channels: readonly Channel[]): void {
  setValues(editor.peek("values", { place: readyPlace(), channels }).values);
}

export function clearChannels(channels: readonly Channel[]): void {
  editor.apply("Remove key", "clear_values", { place: readyPlace(), channels });
}

/** All that the clip already moves of the selected thing; of a new bone, its turn and place. */
export function keySubject(): void {
  const { kind, id } = subject.value;
  const tracks = clip.value?.tracks.filter((each) => isSameSubject(subjectOf(each), subject.value));
  const usual: Property[] = kind === "bone" && id ? ["rotation", "x", "y"] : [];
  const channels = tracks?.length
    ? tracks.map(({ target, property }) => ({ target, property }))
    : usual.map((property) => ({ target: id, property }));
  if (channels.length > 0) {
    keyChannels(channels);
  } else {
    notify("select a bone, or press the diamond beside a value, to set a key");
  }
}

export function changePose(change: PoseChange): void {
  const at = readyPlace();
  const label = change === "mirror" ? "Mirror pose" : "Swap sides";
  editor.apply(label, "copy_pose", { from: at, to: at, change });
}

export function resetPose(): void {
  editor.apply("Reset pose", "copy_pose", { from: {}, to: readyPlace() });
}

/** Gives the new pose's id. */
export function savePose(): string {
  holdStill();
  const pose = editor.peek("free_id", { kind: "pose", wanted: openedPose.value?.id ?? "pose" });
  const from = openedPose.value ? place.value : playhead.value;
  editor.apply("Save pose", "copy_pose", { from, to: { pose } });
  select("pose", pose);
  return pose;
}

export function keyPose(pose: string): void {
  holdStill();
  ensureClip();
  backToKeys();
  editor.apply("Key pose", "copy_pose", { from: { pose }, to: playhead.value });
}

/** At the end of the given sequence, or of the one that was worked on last. */
export function addStep(pose: string, into?: number): void {
  ensureClip();
  const sequence = into ?? lastSequence();
  const seconds = snapped(STEP_SECONDS);
  editor.apply("Add step", "add_step", { clip: clipName.value, sequence, pose, seconds });
  choose(NOTHING);
  openSteps(sequence, (clip.value?.sequences[sequence]?.steps.length ?? 0) - 1);
}

function lastSequence(): number {
  return openedSteps.value?.sequence ?? Math.max((clip.value?.sequences.length ?? 0) - 1, 0);
}

export function addSequence(): void {
  const index = editor.apply("Add sequence", "insert", { path: clipPath("sequences"), item: {} });
  if (index !== undefined) {
    choose(NOTHING);
    openSteps(index);
  }
}

export function removeSelection(): void {
  const { sequence, step } = openedSteps.value ?? {};
  if (sequence === undefined) {
    removeChosen();
  } else if (step === undefined) {
    editor.apply("Remove sequence", "erase", { path: clipPath("sequences"), index: sequence });
    backToKeys();
  } else {
    const path = clipPath("sequences", sequence, "steps");
    editor.apply("Remove step", "erase", { path, index: step });
    backToKeys();
  }
}

export function addCue(cue: { event: string } | { sound: string }): void {
  const label = "event" in cue ? "Add event" : "Add sound";
  const blank = { time: 0, event: "", value: 0, text: "", sound: "", volume: 1 };
  paste(label, { name: "cue", cues: [{ ...blank, ...cue }] });
}

export async function addSoundCue(): Promise<void> {
  const sound = await addSound(true);
  if (sound !== undefined) {
    addCue({ sound });
    editor.commit();
  }
}

export function stepFrames(frames: number): void {
  goTo((Math.round(time.value * frameRate.value) + frames) / frameRate.value);
}

/** Among the selected thing's keys, if it has any, and else among all. */
export function goToKey(way: 1 | -1): void {
  const own = clip.value?.tracks.filter((each) => isSameSubject(subjectOf(each), subject.value));
  const times = own?.length
    ? timesOf({ ...NOTHING, keys: new Set(own.flatMap(({ keys }) => keys)) })
    : [...timesOf(allMarks()), ...timing.value.starts.flat()];
  const ahead = times.filter((each) => (each - time.value) * way > 1e-4);
  if (ahead.length > 0) {
    goTo(ahead.reduce((best, each) => ((each - best) * way < 0 ? each : best)));
  }
}
