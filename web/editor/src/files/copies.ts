// When one version of a document has to give way to another, it is kept as a copy that opens.

import { notify } from "@pliant/ui/notices.ts";
import { editor } from "../core/editor.ts";
import type { Changes, Files } from "../workshop/jobs.ts";
import { runJob } from "../workshop/workshop.ts";
import { freePath, isWithin, nameOf, relativeTo } from "./paths.ts";
import type { Snapshot } from "./snapshot.ts";
import { disk, sources, store } from "./state.ts";
import { Outdated, type Versions } from "./store.ts";

/** What the rigger keeps for itself is the same for both versions. */
const WORKINGS = /^(\.cache|original)\//;

export interface Copy {
  place: string;
  /** Of its files, as they were written. */
  versions: Versions;
}

/** A scene stays in its folder, since its sources count from there. */
function placeFor({ versions }: Snapshot, home: string, whose: string): string {
  const now = new Date();
  const local = new Date(now.getTime() - 60_000 * now.getTimezoneOffset());
  const name = `${local.toISOString().slice(0, 16).replace("T", " ").replace(":", "")} ${whose}`;
  if (editor.scene.peek()) {
    return freePath(`${home}/scene ${name}.json`, versions.keys());
  }
  const copies = `${home}/copies`;
  const taken = [...versions.keys()].map((path) => relativeTo(copies, path).split("/")[0] ?? "");
  return `${copies}/${freePath(name, taken)}`;
}

async function keep(home: string, copy: Copy, written: Files, what: string): Promise<Copy> {
  if (written.size === 0) {
    return copy;
  }
  const { place } = copy;
  const versions = await store.commit(home, { written, removed: [] }, copy.versions);
  const shown = place === home ? nameOf(home) : relativeTo(home, place);
  notify(`${what} is kept as “${shown}”`);
  return { place, versions: new Map([...copy.versions, ...versions]) };
}

/** Byte for byte, so that it works for files that can't be read. */
export async function keepCopyOfFiles(snapshot: Snapshot, whose: string): Promise<void> {
  const { home, path } = snapshot.listing;
  if (home === null) {
    return; // nothing will be written over them
  }
  const place = placeFor(snapshot, home, whose);
  const written: Files = new Map();
  for (const [file, bytes] of snapshot.files) {
    const inner = relativeTo(home, file);
    if (editor.scene.peek()) {
      if (file === path || (path === home && inner.toLowerCase() === "scene.json")) {
        written.set(place, bytes);
      }
    } else if (isWithin(home, file) && !WORKINGS.test(inner)) {
      written.set(`${place}/${inner}`, bytes);
    }
  }
  await keep(home, { place, versions: new Map() }, written, "The version on disk");
}

/**
 * In Pliant's own format, which holds every edit. It takes the place of `earlier`, unless someone
 * has changed that.
 */
export async function keepCopyOfEdits(snapshot: Snapshot, earlier?: Copy): Promise<Copy> {
  const { home, name, path } = disk.peek().listing;
  const folder = home ?? (await store.newFolder(`${name} (my edits)`, path));
  const place = earlier?.place ?? (home === null ? folder : placeFor(snapshot, home, "my edits"));
  const parcel = editor.parcel();
  // A scene's sounds share the folder, and so their names must not be those of others.
  const files = parcel.kind === "scene" ? snapshot.files : new Map();
  const request = { files, path: place, format: "pliant", parcel, sources } as const;
  const changes: Changes = (await runJob("save", request)).changes;
  try {
    const copy = earlier ?? { place, versions: new Map() };
    return await keep(folder, copy, changes.written, "Your version");
  } catch (error) {
    if (earlier && error instanceof Outdated) {
      return keepCopyOfEdits(snapshot);
    }
    throw error;
  }
}
