// Takes a project out of the browser's storage, whole: with its original, its plan and its sources.

import { Button } from "@pliant/ui/buttons.tsx";
import { choose } from "@pliant/ui/dialog.tsx";
import { download } from "@pliant/ui/download.ts";
import { notify, reportError } from "@pliant/ui/notices.ts";
import { HardDriveDownload } from "lucide-preact";
import type { Files } from "../workshop/jobs.ts";
import { runJob } from "../workshop/workshop.ts";
import { commonStart, freePath, nameOf, parentOf, relativeTo } from "./paths.ts";
import { project } from "./project.ts";
import { store } from "./state.ts";

type Folder = FileSystemDirectoryHandle & { keys(): AsyncIterable<string> };

/** Only some browsers can write a folder. */
const { showDirectoryPicker: pickFolder } = window as {
  showDirectoryPicker?: (options: object) => Promise<Folder>;
};

/** By their paths from the folder that holds them all. Undefined if it could not be saved first. */
async function savedFiles(): Promise<Files | undefined> {
  if (!(await project.ensureSaved())) {
    return undefined;
  }
  const paths = (await store.list(project.path)).files.map(({ path }) => path);
  const root = commonStart(paths.map(parentOf));
  const reading = paths.map(
    async (path) => [relativeTo(root, path), await store.read(path)] as const,
  );
  return new Map(await Promise.all(reading));
}

async function saveZip(): Promise<void> {
  const files = await savedFiles();
  if (files) {
    const file = await runJob("zip", { files, folder: project.name });
    download(new Blob([file], { type: "application/zip" }), `${project.name}.zip`);
  }
}

async function writeInto(top: FileSystemDirectoryHandle, path: string, bytes: BufferSource) {
  let folder = top;
  for (const step of path.split("/").slice(0, -1)) {
    folder = await folder.getDirectoryHandle(step, { create: true });
  }
  const file = await folder.getFileHandle(nameOf(path), { create: true });
  const stream = await file.createWritable();
  await stream.write(bytes);
  await stream.close();
}

/** Always as a new folder, so that nothing on the disk is written over. */
async function saveInto(parent: Folder): Promise<void> {
  const files = await savedFiles();
  if (!files) {
    return;
  }
  const taken: string[] = [];
  for await (const name of parent.keys()) {
    taken.push(name);
  }
  const name = freePath(project.name, taken);
  try {
    for (const [path, bytes] of files) {
      await writeInto(parent, `${name}/${path}`, bytes);
    }
  } catch (cause) {
    await parent.removeEntry(name, { recursive: true }).catch(() => {});
    throw new Error(`“${parent.name}” can't be written; choose another, or save a zip`, { cause });
  }
  notify(`Saved as the folder “${name}” in “${parent.name}”`);
}

async function saveCopy(): Promise<void> {
  const body = (
    <p>
      Your work is kept in this browser. A copy on your computer has all of it, and opens again from
      the start page, here or on another machine.
    </p>
  );
  const choices = [
    ...(pickFolder ? [{ value: "folder", label: "Save into a folder…" }] : []),
    { value: "zip", label: "Download a zip" },
  ];
  const choice = await choose("Save a copy", body, choices);
  if (choice === "zip") {
    await saveZip();
  } else if (choice === "folder" && pickFolder) {
    await saveInto(await pickFolder({ id: "pliant", mode: "readwrite", startIn: "documents" }));
  }
}

export function SaveCopy() {
  return (
    <Button
      icon={HardDriveDownload}
      title="Save a copy on your computer, as a zip or a folder"
      onClick={() => saveCopy().catch(reportError)}
    >
      Save a copy
    </Button>
  );
}
