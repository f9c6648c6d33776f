// What is known of the open project. Only this folder changes it; the rest goes by project.ts.

import { batch, computed, signal } from "@preact/signals";
import { editor } from "../core/editor.ts";
import type { Parcel } from "../core/parcel.ts";
import { oneAtATime } from "../core/turns.ts";
import { site } from "../site-facts.ts";
import type { Changes, Format, Opened } from "../workshop/jobs.ts";
import { runJob } from "../workshop/workshop.ts";
import { assetDigests, type Baseline, isSameParcel, type ParcelDigest } from "./baseline.ts";
import { BrowserStore } from "./browser/browser-store.ts";
import { ServerStore } from "./server-store.ts";
import { afterCommit, type Snapshot, takeSnapshot } from "./snapshot.ts";
import type { Store } from "./store.ts";

export const store: Store = site.host === "files" ? new BrowserStore(site) : new ServerStore();

/** A change on disk that can't be taken without losing something. */
export interface Clash {
  snapshot: Snapshot;
  /** Why the files can't be read. Empty if they can, and it is unsaved edits that are in the way. */
  problem: string;
}

const NOTHING: Snapshot = {
  listing: { path: "", name: "", home: null, pictures: [], problem: "", files: [] },
  versions: new Map(),
  files: new Map(),
};

/** The files that the document comes from. A save is refused if the disk has others. */
export const disk = signal(NOTHING);
export const format = signal<Format>("pliant");
export const baseline = signal<Baseline>({ text: "", assets: "", each: { art: {}, sounds: {} } });
export const clash = signal<Clash | null>(null);
/** Why the store doesn't answer. Empty while it does. */
export const outage = signal("");

/** The editor's state that the disk holds. Null if it holds none of them. */
export const savedState = signal<number | null>(null);
export const isDirty = computed(() => editor.state.value !== savedState.value);

/** What each `source` of a scene stands for, also those that no saved item has yet. */
export const sources = new Map<string, Parcel>();

/** Runs work on the files after all that was asked for before it. */
export const inTurn = oneAtATime();

/** Of something in the store other than the open project. */
export async function borrowSnapshot(path: string): Promise<Snapshot> {
  return takeSnapshot(store, await store.borrow(path));
}

export function openSnapshot({ files, listing }: Snapshot): Promise<Opened> {
  return runJob("open", { files, path: listing.path });
}

export function takeSources(opened: ReadonlyMap<string, Parcel>): void {
  for (const [spelling, parcel] of opened) {
    if (!isSameParcel(parcel, sources.get(spelling))) {
      sources.set(spelling, parcel);
      editor.setSource(spelling, parcel);
    }
  }
}

/** Notes that the editor's document, as it is now, is what the snapshot holds. */
export function agreeOn(snapshot: Snapshot, digest: ParcelDigest): void {
  batch(() => {
    disk.value = snapshot;
    baseline.value = { ...digest, each: assetDigests() };
    savedState.value = editor.state.peek();
    clash.value = null;
  });
}

export function requireHome(): string {
  const { home } = disk.peek().listing;
  if (home === null) {
    throw new Error("this character has no folder yet; save it first");
  }
  return home;
}

export async function commitAtHome(changes: Changes): Promise<void> {
  if (changes.written.size + changes.removed.length > 0) {
    const written = await store.commit(requireHome(), changes, disk.peek().versions);
    disk.value = afterCommit(disk.peek(), changes, written);
  }
}
