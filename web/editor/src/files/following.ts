// Keeps the document in step with the disk, where other programs and tabs change it.

import { messageOf } from "@pliant/ui/errors.ts";
import { notify } from "@pliant/ui/notices.ts";
import { batch } from "@preact/signals";
import { editor } from "../core/editor.ts";
import { isDragging } from "../viewport/input.ts";
import type { Opened } from "../workshop/jobs.ts";
import { digestOf, type ParcelDigest } from "./baseline.ts";
import { hasChanged, isCurrent, type Snapshot, takeSnapshot } from "./snapshot.ts";
import { lookAtPlacedSources } from "./sources.ts";
import {
  agreeOn,
  baseline,
  clash,
  disk,
  format,
  inTurn,
  isDirty,
  openSnapshot,
  outage,
  savedState,
  store,
  takeSources,
} from "./state.ts";
import { Unreachable } from "./store.ts";
import { noteTaking } from "./takings.ts";

const MILLISECONDS_BETWEEN_LOOKS = 1000;

function isMidEdit(): boolean {
  return editor.isLive || isDragging.peek();
}

function accept(snapshot: Snapshot): void {
  batch(() => {
    disk.value = snapshot;
    clash.value = null;
  });
}

function replaceWith(snapshot: Snapshot, opened: Opened, digest: ParcelDigest, label: string) {
  batch(() => {
    takeSources(opened.sources);
    editor.replace(opened.parcel, label);
    format.value = opened.format;
    agreeOn(snapshot, digest);
  });
}

/** Puts the snapshot's document in the editor, as one undo step. */
export async function loadSnapshot(snapshot: Snapshot, label: string): Promise<void> {
  const opened = await openSnapshot(snapshot);
  replaceWith(snapshot, opened, await digestOf(opened.parcel), label);
}

function takeRepainted({ parcel }: Opened, digest: ParcelDigest): boolean {
  const request = { parcel: parcel.text, known: baseline.peek().each };
  const each = editor.apply("Take repainted art", "take_revised_assets", request, {
    data: parcel.assets,
  });
  if (each) {
    baseline.value = { ...digest, each };
    savedState.value = null; // undo leads back to the old pixels, which the disk no longer has
  }
  return Boolean(each);
}

/** Takes what the disk has changed since the baseline, or else notes a clash. */
export function reconcile(snapshot: Snapshot, opened: Opened, digest: ParcelDigest): void {
  const hasSameText = digest.text === baseline.peek().text;
  takeSources(opened.sources);
  if (hasSameText && digest.assets === baseline.peek().assets) {
    accept(snapshot);
  } else if (!isDirty.peek()) {
    replaceWith(snapshot, opened, digest, hasSameText ? "Take repainted art" : "Load from disk");
    noteTaking();
    notify(hasSameText ? "Took the art that was changed on disk" : "Loaded the changes on disk");
  } else if (hasSameText && takeRepainted(opened, digest)) {
    accept(snapshot);
    noteTaking();
    notify("Took the art that was changed on disk, and kept your edits");
  } else {
    clash.value = { snapshot, problem: "" };
  }
}

/** To be run in turn. */
export async function lookAtDisk(): Promise<void> {
  const listing = await store.list(disk.peek().listing.path);
  const known = clash.peek();
  const latest = known?.snapshot ?? disk.peek();
  const hasDissolved = known !== null && !known.problem && !isDirty.peek(); // by undoing
  if (isCurrent(latest, listing) && !hasDissolved) {
    return;
  }
  const snapshot = await takeSnapshot(store, listing, latest);
  if (listing.problem) {
    clash.value = { snapshot, problem: listing.problem };
    return;
  }
  if (!known && !hasChanged(disk.peek(), snapshot)) {
    accept(snapshot);
    return;
  }
  let opened: Opened;
  try {
    opened = await openSnapshot(snapshot);
  } catch (error) {
    clash.value = { snapshot, problem: messageOf(error) };
    return;
  }
  const digest = await digestOf(opened.parcel);
  if (!isMidEdit()) {
    reconcile(snapshot, opened, digest);
  }
}

async function lookQuietly(): Promise<void> {
  try {
    await inTurn(lookAtDisk);
    outage.value = "";
    await inTurn(lookAtPlacedSources);
  } catch (error) {
    // Anything else is a file that went while it was read, which the next look will find gone.
    outage.value = error instanceof Unreachable ? error.message : "";
  }
}

/** For the rest of the page's life. */
export function followDisk(): void {
  const look = async () => {
    if (!isMidEdit() && (!document.hidden || outage.peek())) {
      await lookQuietly();
    }
    setTimeout(look, MILLISECONDS_BETWEEN_LOOKS);
  };
  setTimeout(look, MILLISECONDS_BETWEEN_LOOKS);
}
