// The character that this page shows, loaded again whenever it is edited.

import wasm from "@built/pliant-player.wasm?url";
import { Core, decodePage, Rig } from "@pliant/player";
import { decodeSounds } from "@pliant/player/internal/speaker.ts";
import { messageOf } from "@pliant/ui/errors.ts";
import { signal } from "@preact/signals";
import { link } from "./link.ts";
import type { Info } from "./relay.ts";

export interface Character {
  rig: Rig;
  pages: ImageBitmap[];
  sounds: Map<string, AudioBuffer>;
}

/** The last one that loaded. Its readers must let go of the old one as soon as it changes. */
export const character = signal<Character | undefined>(undefined);

/** Why the newest version didn't load. */
export const characterProblem = signal<string | undefined>(undefined);

const RETRY_MILLISECONDS = 1000;

let core: Promise<Core> | undefined;
let wanted: string | undefined;

function loadCore(): Promise<Core> {
  core ??= Core.load(wasm).catch((error: unknown) => {
    core = undefined;
    throw error;
  });
  return core;
}

async function load(): Promise<Character> {
  const [file, core] = await Promise.all([link.fetchCharacter(), loadCore()]);
  const rig = await Rig.load(file, { core });
  try {
    const decoding = Promise.all(rig.pages().map(decodePage));
    const [pages, { buffers }] = await Promise.all([decoding, decodeSounds(rig)]);
    return { rig, pages, sounds: buffers };
  } catch (cause) {
    rig.destroy();
    throw new Error("the character's pictures are damaged; export it again", { cause });
  }
}

let longUse: Promise<unknown> = Promise.resolve();

/** For work that outlasts an edit: no character is freed until it ends. */
export function keepingCharacter<Result>(work: Promise<Result>): Promise<Result> {
  longUse = Promise.allSettled([longUse, work]).then(() => {});
  return work;
}

async function free({ rig, pages }: Character): Promise<void> {
  await longUse;
  rig.destroy();
  for (const page of pages) {
    page.close();
  }
}

async function loadVersion(version: string): Promise<void> {
  try {
    const loaded = await load();
    const unwanted = version === wanted ? character.peek() : loaded;
    if (version === wanted) {
      character.value = loaded;
      characterProblem.value = undefined;
    }
    if (unwanted) {
      void free(unwanted);
    }
  } catch (error) {
    if (version === wanted) {
      characterProblem.value = messageOf(error);
      // A page with nothing to show has no one to reload it, if it is inside OBS.
      setTimeout(
        () => version === wanted && !character.peek() && loadVersion(version),
        RETRY_MILLISECONDS,
      );
    }
  }
}

let firstId: string | undefined;

/** Call it with each `info` of the relay. False once another character has this address. */
export function followCharacter({ id, version }: Info): boolean {
  firstId ??= id;
  if (id === firstId && (version !== wanted || characterProblem.peek() !== undefined)) {
    wanted = version;
    void loadVersion(version);
  }
  return id === firstId;
}
