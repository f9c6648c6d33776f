// A baked file in the project's folder, which each save makes anew. The folder's exports.json names
// it, so that one which the user has put there is never replaced unasked.

import { choose } from "@pliant/ui/dialog.tsx";
import { messageOf } from "@pliant/ui/errors.ts";
import { notify, reportError } from "@pliant/ui/notices.ts";
import { computed, signal } from "@preact/signals";
import { oneAtATime } from "../../core/turns.ts";
import { project } from "../../files/project.ts";
import type { Files } from "../../workshop/jobs.ts";

const RECORD = "exports.json";

const inFolder = (name: string) => `${project.folder}/${name}`;

export const isKept = computed(() => project.folder !== null && project.has(inFolder(RECORD)));
export const isBaking = signal(false);

async function recordedName(): Promise<string> {
  const text = new TextDecoder().decode(await project.read(inFolder(RECORD)));
  const name = (JSON.parse(text) as { baked?: unknown } | null)?.baked;
  if (typeof name !== "string" || !/^[^/\\]+\.pliant$/.test(name)) {
    throw new Error(`${RECORD} names no baked file; switch it off and on again in Export`);
  }
  return name;
}

const afterOtherBakes = oneAtATime();

function bakeInto(name: string, others: Files = new Map()): Promise<void> {
  return afterOtherBakes(async () => {
    const file = await project.bake();
    await project.commit({ written: new Map([[inFolder(name), file], ...others]), removed: [] });
  });
}

async function mayReplace(name: string): Promise<boolean> {
  const question = `The folder has a file “${name}” already. Each save would replace it.`;
  const choices = [
    { value: "no", label: "Leave it" },
    { value: "yes", label: "Replace it" },
  ];
  return (await choose("Replace the baked file?", question, choices)) === "yes";
}

async function startKeeping(): Promise<void> {
  if (!(await project.ensureSaved())) {
    return;
  }
  const name = `${project.name}.pliant`;
  if (!project.has(inFolder(name)) || (await mayReplace(name))) {
    const record = new TextEncoder().encode(`${JSON.stringify({ baked: name }, null, 2)}\n`);
    await bakeInto(name, new Map([[inFolder(RECORD), record]]));
    notify(`“${name}” is in the folder now, and each save refreshes it`);
  }
}

/** Switching it off leaves the baked file where it is. */
export async function setKept(isWanted: boolean): Promise<void> {
  isBaking.value = true;
  try {
    await (isWanted
      ? startKeeping()
      : project.commit({ written: new Map(), removed: [inFolder(RECORD)] }));
  } catch (error) {
    reportError(error);
  } finally {
    isBaking.value = false;
  }
}

project.afterSave(async () => {
  try {
    if (isKept.peek()) {
      await bakeInto(await recordedName());
    }
  } catch (error) {
    throw new Error(`saved, but the baked file is out of date: ${messageOf(error)}`);
  }
});
