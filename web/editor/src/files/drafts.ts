// Unsaved edits are written aside soon after they are made, and offered back after a crash.

import { messageOf } from "@pliant/ui/errors.ts";
import { notify, reportError } from "@pliant/ui/notices.ts";
import { computed, effect } from "@preact/signals";
import { editor } from "../core/editor.ts";
import type { Parcel } from "../core/parcel.ts";
import type { Opened } from "../workshop/jobs.ts";
import { type Baseline, digestOf, isSameParcel } from "./baseline.ts";
import { reconcile } from "./following.ts";
import { askToRecover } from "./questions.tsx";
import { borrowSource } from "./sources.ts";
import { baseline, disk, isDirty, outage, savedState, sources, store } from "./state.ts";

const MILLISECONDS_TO_DRAFT = 400;

/** Stored under its tab's id. The assets lie apart, since most edits leave them as they are. */
interface Draft {
  time: number;
  kind: Parcel["kind"];
  text: string;
  assets: string;
  baseline: Baseline;
  sources: string[];
}

const tab = crypto.randomUUID().replaceAll("-", "");

/** What this tab has in the store. */
let stored: { path: string; assets: string; hasDraft: boolean } | undefined;

function ownerOf(name: string): string {
  return name.split("-")[0] ?? "";
}

async function dropStored(): Promise<void> {
  if (stored) {
    const { path, assets } = stored;
    await Promise.all([tab, assets].map((name) => store.drafts.remove(path, name)));
    stored = undefined;
  }
}

/** A tab at another address can't tell that this one lives, and may have cleared them away. */
async function holdsAssets(path: string, name: string): Promise<boolean> {
  if (stored?.assets !== name) {
    return false;
  }
  return (await store.drafts.names(path).catch(() => [name])).includes(name);
}

/** In the assets' name, so that those which only the browser holds are written after an outage. */
let connections = 0;

async function writeDraft(path: string): Promise<void> {
  const assetsName = () => `${tab}-${editor.assetRevision.peek()}-${connections}`;
  const held = (await holdsAssets(path, assetsName())) ? stored?.assets : undefined;
  const assets = assetsName();
  const parcel = assets === held ? undefined : editor.parcel();
  const draft: Draft = {
    time: Date.now(),
    kind: editor.scene.peek() ? "scene" : "character",
    text: parcel?.text ?? editor.peek("parcel", { assets: false }),
    assets,
    baseline: baseline.peek(),
    sources: [...sources.keys()],
  };
  if (parcel) {
    await store.drafts.write(path, assets, parcel.assets);
  }
  await store.drafts.write(path, tab, new TextEncoder().encode(JSON.stringify(draft)));
  const former = stored?.assets;
  stored = { path, assets, hasDraft: true };
  if (former && former !== assets) {
    await store.drafts.remove(path, former).catch(() => {}); // else the next opening does
  }
}

async function bringUpToDate(): Promise<void> {
  const { path } = disk.peek().listing;
  if (stored && stored.path !== path) {
    await dropStored();
  }
  if (isDirty.peek()) {
    await writeDraft(path);
  } else if (stored?.hasDraft) {
    await store.drafts.remove(path, tab);
    stored.hasDraft = false;
  }
}

let writing = Promise.resolve();

/** Resolves once the store has the draft that the document calls for, or none. */
export function updateDraft(): Promise<void> {
  writing = writing.then(bringUpToDate).catch((error) => {
    if (isDirty.peek()) {
      notify(`unsaved edits would not survive a crash: ${messageOf(error)}`, "error");
    }
  });
  return writing;
}

/** For the rest of the page's life. */
export function keepDrafts(): void {
  // The lock goes when the tab does, however that happens.
  navigator.locks.request(tab, () => new Promise(() => {}));
  effect(() => {
    if (!outage.value) {
      connections++;
    }
  });
  const news = computed(() => [editor.state.value, savedState.value, outage.value, baseline.value]);
  let drafted = news.peek();
  setInterval(() => {
    // A stroke is not held up for it.
    if (news.peek() !== drafted && !editor.isLive) {
      drafted = news.peek();
      updateDraft();
    }
  }, MILLISECONDS_TO_DRAFT);
  addEventListener("beforeunload", (event) => {
    if (isDirty.peek() || editor.isLive) {
      updateDraft();
      event.preventDefault();
    }
  });
  addEventListener("pagehide", () => {
    if (!isDirty.peek()) {
      dropStored().catch(() => {});
    }
  });
}

async function readDraft(path: string, name: string): Promise<Draft> {
  return JSON.parse(new TextDecoder().decode(await store.drafts.read(path, name)));
}

async function restore(draft: Draft, parcel: Parcel, opened: Opened): Promise<void> {
  const digest = await digestOf(opened.parcel);
  for (const spelling of draft.sources.filter((each) => !sources.has(each))) {
    await borrowSource(spelling).catch(reportError);
  }
  editor.replace(parcel, "Recover unsaved edits");
  baseline.value = draft.baseline;
  reconcile(disk.peek(), opened, digest);
  await writeDraft(disk.peek().listing.path);
}

/** Offers the newest draft that no living tab has. Any others wait for the next opening. */
export async function recoverDraft(opened: Opened): Promise<void> {
  const { path, name } = disk.peek().listing;
  const living = ((await navigator.locks.query()).held ?? []).map((lock) => lock.name);
  const left = (await store.drafts.names(path)).filter((each) => !living.includes(ownerOf(each)));
  const drop = (names: string[]) => Promise.all(names.map((n) => store.drafts.remove(path, n)));
  await drop(left.filter((each) => !left.includes(ownerOf(each))));

  const owners = left.filter((each) => each === ownerOf(each));
  const drafts = await Promise.all(
    owners.map(async (owner) => ({ owner, ...(await readDraft(path, owner)) })),
  );
  const draft = drafts.sort((one, other) => other.time - one.time)[0];
  if (!draft) {
    return;
  }
  const { kind, text } = draft;
  const parcel = { kind, text, assets: await store.drafts.read(path, draft.assets) };
  const isSaved = isSameParcel(parcel, opened.parcel); // it crashed just after a save
  const answer = isSaved ? "discard" : await askToRecover(name, draft.time);
  if (answer === "keep") {
    await restore(draft, parcel, opened);
  }
  if (answer) {
    await drop(left.filter((each) => ownerOf(each) === draft.owner));
  }
}
