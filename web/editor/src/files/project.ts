// The open character or scene as files: all that the shell and the modes need of this folder.

import { notify, reportError } from "@pliant/ui/notices.ts";
import { batch, computed, signal } from "@preact/signals";
import { editor } from "../core/editor.ts";
import type { Parcel } from "../core/parcel.ts";
import type { Changes, Files, Format } from "../workshop/jobs.ts";
import { runJob } from "../workshop/workshop.ts";
import { addressOf, showAddressOf } from "./address.ts";
import { digestOf } from "./baseline.ts";
import { keepDrafts, recoverDraft, updateDraft } from "./drafts.ts";
import { followDisk, loadSnapshot, lookAtDisk } from "./following.ts";
import { asOriginals, readChosen } from "./originals.ts";
import { resolve } from "./paths.ts";
import type { Side } from "./questions.tsx";
import { save } from "./saving.ts";
import { takeSnapshot } from "./snapshot.ts";
import { chooseSource } from "./source-dialog.tsx";
import {
  agreeOn,
  commitAtHome,
  disk,
  format,
  inTurn,
  isDirty,
  openSnapshot,
  outage,
  requireHome,
  sources,
  store,
} from "./state.ts";

export type { ChosenSource } from "./sources.ts";

type SaveHook = () => Promise<void> | void;

const savesUnderWay = signal(0);
const saveHooks = new Set<SaveHook>();
const listing = computed(() => disk.value.listing);

async function runSaveHooks(): Promise<void> {
  for (const hook of saveHooks) {
    try {
      await hook();
    } catch (error) {
      reportError(error);
    }
  }
}

/** Reading a getter subscribes to it, as reading a signal does. Paths are those of `files`. */
export const project = {
  dirty: isDirty,
  saving: computed(() => savesUnderWay.value > 0),

  get name(): string {
    return listing.value.name;
  },
  /** False while the store doesn't answer. */
  get isReachable(): boolean {
    return outage.value === "";
  },
  get format(): Format {
    return format.value;
  },
  /** The source, to give to the workshop. */
  get path(): string {
    return listing.value.path;
  },
  /** Where it is saved. Null for a picture or another tool's file, until the first save. */
  get folder(): string | null {
    return listing.value.home;
  },
  /** As they are on disk, with the art that lies outside the folder, and without review pictures. */
  get files(): Files {
    return disk.value.files;
  },
  /** The picture that it was rigged from, if that is known. */
  get picture(): string | undefined {
    return listing.value.pictures[0];
  },
  get siblings(): string[] {
    return listing.value.pictures.slice(1);
  },
  /** What each `source` of a scene stands for. */
  get sources(): Map<string, Parcel> {
    return sources;
  },

  /** Whether the folder has this file, also if it is not among `files`. */
  has(path: string): boolean {
    return disk.value.versions.has(path);
  },

  read(path: string): Promise<Uint8Array<ArrayBuffer>> {
    return store.read(path);
  },

  /** False if it was not saved, and then the user has been told why or has chosen so. */
  async save(side?: Side): Promise<boolean> {
    editor.commit();
    savesUnderWay.value++;
    try {
      const isSaved = await inTurn(() => save(side));
      await updateDraft();
      if (isSaved) {
        await runSaveHooks();
      }
      return isSaved;
    } catch (error) {
      reportError(error);
      return false;
    } finally {
      savesUnderWay.value--;
    }
  },

  /** For what works on the folder: saves unless that is up to date. False as from `save`. */
  async ensureSaved(): Promise<boolean> {
    return (!isDirty.peek() && project.folder !== null) || project.save();
  },

  /** Calls the hook after each save. Gives a way to stop. */
  afterSave(hook: SaveHook): () => void {
    saveHooks.add(hook);
    return () => saveHooks.delete(hook);
  },

  /**
   * Writes within the folder, all or nothing, and rejects if one of the files has changed on disk.
   * After a change to the document's own files, call `reload`.
   */
  commit(changes: Changes): Promise<void> {
    return inTurn(() => commitAtHome(changes));
  },

  /** Puts the document that `files` holds in the editor, as one undo step. It counts as a save. */
  async reload(label: string): Promise<void> {
    await inTurn(async () => {
      await loadSnapshot(disk.peek(), label);
      await lookAtDisk();
    });
    await runSaveHooks();
  },

  /** Stores the picture that the character was rigged from, for when `picture` is not known. */
  async adoptPicture(picture: File): Promise<void> {
    const written = asOriginals(requireHome(), await readChosen([picture]));
    await inTurn(async () => {
      await commitAtHome({ written, removed: [] });
      await lookAtDisk();
    });
  },

  /** The .pliant file of what is saved. The editor may have newer edits. */
  async bake(): Promise<Uint8Array<ArrayBuffer>> {
    const { parcel, sources } = await openSnapshot(disk.peek());
    return (await runJob("export", { parcel, sources, name: this.name, to: "baked" })).file;
  },

  /** A dialog. For a scene, the editor has been given the source by the time it answers. */
  chooseSource,

  /** Opens a scene's `source` in another tab. Saving it there updates it here. */
  openSourceInTab(spelling: string): void {
    open(addressOf(resolve(requireHome(), spelling)), "_blank", "noopener");
  },
};

/** Gives the editor its document, once in a page's life. Rejects if it can't be opened. */
export async function openProject(path: string): Promise<void> {
  const snapshot = await takeSnapshot(store, await store.open(path));
  const opened = await openSnapshot(snapshot);
  const digest = await digestOf(opened.parcel);
  batch(() => {
    for (const [spelling, parcel] of opened.sources) {
      sources.set(spelling, parcel);
    }
    editor.open(opened.parcel, opened.sources);
    format.value = opened.format;
    agreeOn(snapshot, digest);
  });
  showAddressOf(snapshot.listing.path);
  for (const note of opened.notes) {
    notify(note);
  }
  keepDrafts();
  inTurn(() => recoverDraft(opened)).catch(reportError);
  followDisk();
}
