// Saving: in place where the format allows it, and else as a new folder beside the source.

import { notify } from "@pliant/ui/notices.ts";
import { batch } from "@preact/signals";
import { editor } from "../core/editor.ts";
import type { Parcel } from "../core/parcel.ts";
import type { Changes, Files } from "../workshop/jobs.ts";
import { runJob } from "../workshop/workshop.ts";
import { showAddressOf } from "./address.ts";
import { assetDigests, type Baseline, digestOf } from "./baseline.ts";
import { type Copy, keepCopyOfEdits, keepCopyOfFiles } from "./copies.ts";
import { loadSnapshot, lookAtDisk } from "./following.ts";
import { asOriginals } from "./originals.ts";
import { isWithin, nameOf, relativeTo } from "./paths.ts";
import { askAboutLosses, askWhichSide, type Side } from "./questions.tsx";
import { afterCommit, takeSnapshot } from "./snapshot.ts";
import {
  baseline,
  clash,
  commitAtHome,
  disk,
  format,
  openSnapshot,
  savedState,
  sources,
  store,
} from "./state.ts";
import { Outdated } from "./store.ts";
import { forgetTakings, noteTaking, undoneTakings } from "./takings.ts";

/** The document at one moment. Editing goes on while it is saved. */
interface Version {
  parcel: Parcel;
  /** Null in the middle of a drag, which may yet be cancelled. */
  state: number | null;
  each: Baseline["each"];
}

function currentVersion(): Version {
  const state = editor.isLive ? null : editor.state.peek();
  return { parcel: editor.parcel(), state, each: assetDigests() };
}

async function noteSaved({ parcel, state, each }: Version): Promise<void> {
  // A cut-out folder doesn't read back as exactly what was written to it.
  const onDisk = format.peek() === "cutout" ? (await openSnapshot(disk.peek())).parcel : parcel;
  const digest = await digestOf(onDisk);
  batch(() => {
    baseline.value = { ...digest, each };
    savedState.value = state;
  });
}

/** What a new folder needs of the old files: a scene's own pictures, or the picture to rig from. */
function belongings(folder: string, parcel: Parcel): Files {
  const { files, listing } = disk.peek();
  const { home, pictures } = listing;
  const all = [...files];
  const moved = (from: string, to: string): Files => {
    const own = all.filter(([path]) => isWithin(from, path) && path !== `${from}/scene.json`);
    return new Map(own.map(([path, bytes]) => [`${to}/${relativeTo(from, path)}`, bytes]));
  };
  if (parcel.kind === "scene" && home !== null) {
    return moved(home, folder);
  }
  if (pictures[0] !== undefined && !files.has(pictures[0])) {
    return moved(pictures[0], `${folder}/original/${nameOf(pictures[0])}`); // a folder of layers
  }
  return asOriginals(folder, new Map(all.filter(([path]) => pictures.includes(path))));
}

async function saveAsNewFolder(version: Version): Promise<void> {
  const { name, path } = disk.peek().listing;
  const folder = await store.newFolder(format.peek() === "picture" ? name : `${name}-pliant`, path);
  const { parcel } = version;
  const files = belongings(folder, parcel);
  const request = { files, path: folder, format: "pliant", parcel, sources } as const;
  const written = new Map([...files, ...(await runJob("save", request)).changes.written]);
  const changes = { written, removed: [] };
  const versions = await store.commit(folder, changes, new Map());
  const listing = await store.open(folder);
  const known = afterCommit(disk.peek(), changes, versions);
  const snapshot = await takeSnapshot(store, listing, known);
  batch(() => {
    disk.value = snapshot;
    format.value = "pliant";
  });
  await noteSaved(version);
  showAddressOf(listing.path);
  notify(`Saved as the new folder “${nameOf(folder)}”, beside “${nameOf(path)}”`);
}

/** A cut-out folder shares its attachments with the game, and those are only read. */
function partAtHome(changes: Changes, home: string): { inside: Changes; losses: string[] } {
  const outside = [...changes.written.keys()].filter((path) => !isWithin(home, path));
  return {
    inside: {
      written: new Map([...changes.written].filter(([path]) => isWithin(home, path))),
      removed: changes.removed.filter((path) => isWithin(home, path)),
    },
    losses: outside.map((path) => `${relativeTo(home, path)} lies outside the folder, and stays`),
  };
}

/** By each set of losses that the user has agreed to, the copy that holds what was lost. */
const agreedLosses = new Map<string, Copy>();

/** False if the user thinks better of it. */
async function write(): Promise<boolean> {
  const version = currentVersion();
  const undone = undoneTakings();
  const { files, listing } = disk.peek();
  const own = format.peek();
  if (listing.home === null || (own !== "pliant" && own !== "cutout")) {
    await saveAsNewFolder(version);
    return true;
  }
  const request = { files, path: listing.path, format: own, parcel: version.parcel, sources };
  const saved = await runJob("save", request);
  const { inside, losses } = partAtHome(saved.changes, listing.home);
  const lost = [...saved.losses, ...losses];
  if (lost.length > 0) {
    const key = JSON.stringify([...new Set(lost)].sort());
    const answer = agreedLosses.has(key) ? "lose" : await askAboutLosses(lost);
    if (answer === "convert") {
      await saveAsNewFolder(version);
    }
    if (answer !== "lose") {
      return answer === "convert";
    }
    agreedLosses.set(key, await keepCopyOfEdits(disk.peek(), agreedLosses.get(key)));
  }
  if (undone.length > 0) {
    await keepCopyOfFiles(disk.peek(), "from disk");
    forgetTakings(undone);
  }
  await commitAtHome(inside);
  await noteSaved(version);
  return true;
}

/** Ends a clash, and keeps the other side as a copy. To be run in turn. */
async function settle(side: Side): Promise<void> {
  const snapshot = clash.peek()?.snapshot;
  if (!snapshot) {
    return;
  }
  if (side === "disk") {
    await keepCopyOfEdits(snapshot);
    await loadSnapshot(snapshot, "Load from disk");
    noteTaking();
    return;
  }
  await keepCopyOfFiles(snapshot, "from disk");
  batch(() => {
    disk.value = snapshot;
    savedState.value = null;
    clash.value = null;
  });
}

/**
 * To be run in turn. `side` is the user's answer to a clash that is showing. True if the document
 * was written.
 */
export async function save(side?: Side): Promise<boolean> {
  await lookAtDisk();
  const standing = clash.peek();
  const chosen = side ?? (standing ? await askWhichSide(standing) : "mine");
  if (chosen) {
    await settle(chosen);
  }
  if (chosen !== "mine") {
    return false;
  }
  const before = disk.peek();
  try {
    return await write();
  } catch (error) {
    // Another save came between the look and the commit.
    if (error instanceof Outdated) {
      await lookAtDisk();
      if (clash.peek() || disk.peek() !== before) {
        return save();
      }
    }
    throw error;
  }
}
