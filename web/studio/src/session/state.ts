// The studio's settings, and its standing with the relay.

import { reportError } from "@pliant/ui/notices.ts";
import { computed, signal } from "@preact/signals";
import { character } from "../live/character.ts";
import { type Info, TakenOver } from "../live/relay.ts";
import { type Settings, settingsFrom } from "../live/settings.ts";
import { settledLook } from "../motion/look.ts";

export const settings = signal(settingsFrom({}));

export function change(changes: Partial<Settings>): void {
  settings.value = { ...settings.peek(), ...changes };
}

const chosenLook = computed(() => settings.value.look);

/** With a choice for every name that the character has. */
export const look = computed(() =>
  character.value ? settledLook(character.value.rig, chosenLook.value) : [],
);

export const info = signal<Info | undefined>(undefined);

export const isConnected = signal(true);

export const isObsConnected = signal(false);

/** Another studio drives the character now. It stays so until this page is loaded again. */
export const isTakenOver = signal(false);

/** For a request that nobody waits for. A lost relay is reported by its stream. */
export function noteFailure(error: unknown): void {
  if (error instanceof TakenOver) {
    isTakenOver.value = true;
  } else if (!(error instanceof Error && error.cause)) {
    reportError(error);
  }
}
