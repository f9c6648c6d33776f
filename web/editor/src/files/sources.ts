// Other characters and pictures than the open one: for a scene's items, props and rebinding.

import { notify } from "@pliant/ui/notices.ts";
import { editor } from "../core/editor.ts";
import type { Parcel } from "../core/parcel.ts";
import type { Files } from "../workshop/jobs.ts";
import { runJob } from "../workshop/workshop.ts";
import { PICTURE_TYPES } from "./originals.ts";
import {
  freePath,
  isWithin,
  nameOf,
  parentOf,
  plainName,
  relativeTo,
  resolve,
  stemOf,
} from "./paths.ts";
import { hasChanged, type Snapshot, takeSnapshot } from "./snapshot.ts";
import {
  borrowSnapshot,
  commitAtHome,
  disk,
  inTurn,
  openSnapshot,
  requireHome,
  sources,
  store,
  takeSources,
} from "./state.ts";
import type { Card } from "./store.ts";

export interface ChosenSource {
  /** For people, and to make an id from. */
  name: string;
  parcel: Parcel;
  isPicture: boolean;
  /** From the project's folder, as a scene spells it. For a scene it is never null. */
  path: string | null;
  /** What it was opened from, for a job that reads it anew. */
  origin: { files: Files; path: string };
}

async function openSource(files: Files, path: string): Promise<ChosenSource> {
  const { parcel, format, notes } = await runJob("open", { files, path });
  if (parcel.kind === "scene") {
    throw new Error(`“${nameOf(path)}” is a scene; choose a character or a picture`);
  }
  for (const note of notes) {
    notify(note);
  }
  const name = files.has(path) ? stemOf(path) : nameOf(path);
  return { name, parcel, isPicture: format === "picture", path: null, origin: { files, path } };
}

/** By spelling. The scene on disk may not name them yet, and then its listing leaves them out. */
const placedSources = new Map<string, Snapshot | undefined>();

/** To be run in turn. One that can't be read stays as it was. */
export async function lookAtPlacedSources(): Promise<void> {
  for (const [spelling, known] of placedSources) {
    const path = resolve(requireHome(), spelling);
    const listing = await (known ? store.list(path) : store.borrow(path));
    const snapshot = await takeSnapshot(store, listing, known);
    if (!listing.problem && (!known || hasChanged(known, snapshot))) {
      const opened = await openSnapshot(snapshot).catch(() => undefined);
      takeSources(new Map(opened && [[spelling, opened.parcel]]));
    }
    placedSources.set(spelling, snapshot);
  }
}

function placed(source: ChosenSource, path: string): ChosenSource {
  if (editor.scene.peek()) {
    takeSources(new Map([[path, source.parcel]]));
    placedSources.set(path, undefined);
  }
  return { ...source, path };
}

async function filesOf(path: string): Promise<Files> {
  return (await borrowSnapshot(path)).files;
}

/** Something in the store, which a scene then refers to where it lies. */
export async function referTo(path: string): Promise<ChosenSource> {
  const source = await openSource(await filesOf(path), path);
  const { home } = disk.peek().listing;
  return home === null ? source : placed(source, relativeTo(home, path));
}

export function borrowSource(spelling: string): Promise<ChosenSource> {
  return referTo(resolve(requireHome(), spelling));
}

/** Files from elsewhere. A scene gets a copy in its folder. */
export async function bringIn(files: Files, path: string): Promise<ChosenSource> {
  const source = await openSource(files, path);
  if (!editor.scene.peek()) {
    return source;
  }
  return inTurn(async () => {
    const home = requireHome();
    const known = [...disk.peek().versions.keys()];
    const picture = source.isPicture ? files.get(path) : undefined;
    const wanted = `${home}/${picture ? "art" : "characters"}/${plainName(nameOf(path))}`;
    const place = freePath(wanted, [...known, ...known.map(parentOf)]);
    const request = { files: new Map(), path: place, parcel: source.parcel };
    await commitAtHome(
      picture
        ? { written: new Map([[place, picture]]), removed: [] }
        : (await runJob("save", { ...request, format: "pliant" })).changes,
    );
    return placed(source, relativeTo(home, place));
  });
}

/** A scene is sure to reach only its folder and the characters beside it. The rest is copied. */
export async function referOrBring(path: string): Promise<ChosenSource> {
  const { home } = disk.peek().listing;
  if (home === null || !editor.scene.peek() || isWithin(home, path)) {
    return referTo(path);
  }
  const files = await filesOf(path);
  const isCharacter = files.has(`${path}/character.json`) || files.has(`${path}/rig.json`);
  return isCharacter && parentOf(path) === parentOf(home) ? referTo(path) : bringIn(files, path);
}

export async function bringSample(path: string): Promise<ChosenSource> {
  return bringIn(await filesOf(path), path);
}

function isPictureName(path: string): boolean {
  return PICTURE_TYPES.split(",").some((ending) => path.toLowerCase().endsWith(ending));
}

/** What the project's folder offers, and what a scene uses from outside it. */
export function cardsAtHome(): Card[] {
  const { home, files } = disk.peek().listing;
  if (home === null) {
    return [];
  }
  const isScene = editor.scene.peek() !== null;
  const paths = files
    .filter(({ path, needed }) => isWithin(home, path) && (isScene || !needed))
    .map(({ path }) => path)
    .filter(
      (path) => !/^(copies\/|model-review\/|(plan|review)\.png$)/.test(relativeTo(home, path)),
    );
  const characters = paths
    .filter((path) => /\/(character|rig)\.json$/.test(path))
    .map(parentOf)
    .filter((folder) => folder !== home);
  const pictures = paths.filter(
    (path) => isPictureName(path) && !characters.some((folder) => isWithin(folder, path)),
  );
  const used = [...sources.keys()].map((spelling) => resolve(home, spelling));
  return [...new Set([...characters, ...used, ...pictures])].map((path) =>
    isPictureName(path)
      ? { path, name: stemOf(path), kind: "picture", time: 0 }
      : { path, name: nameOf(path), kind: "character", time: 0 },
  );
}
