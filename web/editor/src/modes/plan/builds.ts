// The files that rigging keeps beside the character, as each rebuild left them. Undo can lead back to
// an earlier character, and the next rebuild tells a person's edits by the files that went with it.

import { computed, effect, signal } from "@preact/signals";
import { isSameFile } from "../../core/bytes.ts";
import { editor } from "../../core/editor.ts";
import { project } from "../../files/project.ts";
import type { Changes } from "../../workshop/jobs.ts";

type Bytes = Uint8Array<ArrayBuffer>;

/** By name; undefined for one that is not there. */
export type Build = Readonly<Record<string, Bytes | undefined>>;

const NAMES = [
  ...["corrections.json", "corrections.png", "flat.png", "blink.png", "mouth_closed.png"],
  ...["generated.character.json", "generated.plan.json", "generated.parts.png"],
  ...["plan.json", "parts.png", "manifest.json"],
];

const builds = signal<readonly Build[]>([{}]);
/** What this page last knew the folder to hold, and which build that is. */
let known: Build = {};
let numberOnDisk = 0;

export const planEdits = computed(() => editor.ask("plan_edits", {}));

/** That of the document as it is now. */
export const build = computed(() => builds.value[planEdits.value.build] ?? {});

export function isBuildOnDisk(): boolean {
  return planEdits.peek().build === numberOnDisk;
}

const pathOf = (name: string) => (project.folder ? `${project.folder}/${name}` : name);

function onDisk(): Build {
  return Object.fromEntries(NAMES.map((name) => [name, project.files.get(pathOf(name))]));
}

let isWriting = false;

async function commitAsKnown(changes: Changes): Promise<void> {
  isWriting = true;
  try {
    await project.commit(changes);
    known = onDisk();
  } finally {
    isWriting = false;
  }
}

/** Brings the folder to the current build, with these files in place of its own. */
export async function writeBuild(edited: Build): Promise<void> {
  const number = planEdits.peek().build;
  const wanted = { ...build.peek(), ...edited };
  const changes: Changes = { written: new Map(), removed: [] };
  for (const name of NAMES.filter((each) => !isSameFile(wanted[each], known[each]))) {
    const file = wanted[name];
    if (file) {
      changes.written.set(pathOf(name), file);
    } else {
      changes.removed.push(pathOf(name));
    }
  }
  await commitAsKnown(changes);
  numberOnDisk = number;
}

/** Writes what rigging made, and gives the number of the build that this is. */
export async function addBuild(changes: Changes): Promise<number> {
  await commitAsKnown(changes);
  builds.value = [...builds.peek(), known];
  numberOnDisk = builds.peek().length - 1;
  return numberOnDisk;
}

// What another program changes there holds for every build, so that no undo overwrites it.
effect(() => {
  const now = onDisk();
  const changed = NAMES.filter((name) => !isWriting && !isSameFile(now[name], known[name]));
  if (changed.length > 0) {
    known = now;
    const files = Object.fromEntries(changed.map((name) => [name, now[name]]));
    builds.value = builds.peek().map((each) => ({ ...each, ...files }));
  }
});
