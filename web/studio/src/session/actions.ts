// What a button, a hotkey or an HTTP call can make the character or the recorder do.

import type { Rig } from "@pliant/player";
import { computed } from "@preact/signals";
import { character } from "../live/character.ts";
import type { Action } from "../live/events.ts";
import { LOOK_KINDS, settledLook } from "../motion/look.ts";
import { director, newestPose, playing } from "./performance.ts";
import { change, look } from "./state.ts";
import { startTake, stopTake, takeInProgress } from "./takes.ts";

/** What a character has names for. */
export const RIG_KINDS = [
  "expression",
  "clip",
  "outfit",
  "prop",
  "pose",
  "state",
  "trigger",
] as const;

export const ACTION_KINDS = [...RIG_KINDS, "take"] as const;

export type ActionKind = (typeof ACTION_KINDS)[number];

function namesOf(rig: Rig | undefined, kind: ActionKind): readonly string[] {
  if (kind === "take") {
    return rig ? ["record"] : [];
  }
  if (kind === "trigger") {
    return rig?.parameters.filter(({ type }) => type === "trigger").map(({ name }) => name) ?? [];
  }
  return rig?.names(kind) ?? [];
}

/** The names of each kind. */
export const actions = computed(() => {
  const entries = ACTION_KINDS.map((kind) => [kind, namesOf(character.value?.rig, kind)]);
  return Object.fromEntries(entries) as Record<ActionKind, readonly string[]>;
});

export function isOn(kind: string, name: string): boolean {
  return (
    look.value.some((choice) => choice.kind === kind && choice.name === name && choice.on) ||
    playing.value.split("\n").includes(`${kind}/${name}`)
  );
}

/** Toggling a gesture plays it again, and toggling a loop ends it. */
function directClip(rig: Rig, name: string, to: Action["to"]): void {
  const isPlaying = newestPose?.layers[0]?.clip === name;
  const loops = rig.clips.some((clip) => clip.name === name && clip.loop !== "once");
  if (isPlaying && (to === "off" || (to === "toggle" && loops))) {
    director?.playIdle();
  } else if (to !== "off" && !(isPlaying && loops)) {
    director?.play(name);
  }
}

function directTake(to: Action["to"]): void {
  const isRecording = takeInProgress.peek() !== undefined;
  if (isRecording && to !== "on") {
    stopTake();
  } else if (!isRecording && to !== "off") {
    startTake();
  }
}

export function perform({ kind, name, to }: Action): void {
  const rig = character.peek()?.rig;
  const known = ACTION_KINDS.find((other) => other === kind);
  if (!rig || !known || !namesOf(rig, known).includes(name)) {
    return;
  }
  const lookKind = LOOK_KINDS.find((other) => other === kind);
  if (lookKind) {
    const on = to === "toggle" ? !isOn(kind, name) : to === "on";
    change({ look: settledLook(rig, [...look.peek(), { kind: lookKind, name, on }]) });
  } else if (kind === "clip") {
    directClip(rig, name, to);
  } else if (kind === "state" && to !== "off") {
    director?.enter(name);
  } else if (kind === "trigger" && to !== "off") {
    director?.trigger(name);
  } else if (kind === "take") {
    directTake(to);
  }
}
