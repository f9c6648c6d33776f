// Brings what the user drops or chooses into the library, as a copy: pictures, a folder or a zip.

import { isWithin, nameOf, parentOf, plainName, relativeTo, stemOf } from "../files/paths.ts";
import { store } from "../files/state.ts";
import type { Files, Opened } from "../workshop/jobs.ts";
import { runJob } from "../workshop/workshop.ts";
import { rigInDialog } from "./dialogs.tsx";
import { create, type Made } from "./making.ts";

/** What systems and other programs leave in a folder. Rigging's own cache is worth keeping. */
const LITTER = /(^|\/)(\.(?!cache\/|gitignore$)|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/;
const DOCUMENT = /\.(json|tscn)$/i;

const depthOf = (path: string) => path.split("/").length;

function moved(files: Files, from: string, to: string): Files {
  const own = [...files].filter(([path]) => isWithin(from, path));
  return new Map(own.map(([path, bytes]) => [`${to}/${relativeTo(from, path)}`, bytes]));
}

/** All in one folder, which they get if they have none. */
function inOneFolder(given: Files, name: string): { files: Files; top: string } {
  const kept = [...given].filter(([path]) => !LITTER.test(path));
  const first = kept[0]?.[0].split("/")[0] ?? "";
  if (kept.length > 0 && kept.every(([path]) => isWithin(first, path))) {
    return { files: new Map(kept), top: first };
  }
  const top = plainName(name);
  return { files: new Map(kept.map(([path, bytes]) => [`${top}/${path}`, bytes])), top };
}

/** The outermost folders that have such a document. */
function foldersWith(name: string, files: Files): string[] {
  const folders = [...files.keys()].filter((path) => nameOf(path) === name).map(parentOf);
  return folders.filter((folder) => !folders.some((other) => isWithin(other, folder))).sort();
}

/** Gives the folder that `from` has become. */
async function copy(files: Files, from: string): Promise<string> {
  const folder = await store.newFolder(nameOf(from));
  await create(folder, moved(files, from, folder));
  return folder;
}

/** A scene takes along all that came with it, since its sources may lie beside it. */
async function bringScene(files: Files, top: string, scene: string): Promise<Made> {
  await runJob("open", { files, path: scene }); // so that a broken one leaves nothing
  const folder = await copy(files, top);
  return { path: scene === top ? folder : `${folder}/${relativeTo(top, scene)}`, mode: "Scene" };
}

async function bringCharacters(files: Files, folders: string[]): Promise<Made> {
  for (const path of folders) {
    await runJob("open", { files: moved(files, path, path), path });
  }
  const copies: string[] = [];
  for (const folder of folders) {
    copies.push(await copy(files, folder));
  }
  const warnings =
    copies.length > 1 ? [`The other ${copies.length - 1} are on the start page.`] : [];
  return { path: copies[0] as string, warnings };
}

/** Tries the folder, and then each document in it. The first failure says the most. */
async function openAny(files: Files, top: string): Promise<Opened> {
  const documents = [...files.keys()].filter((path) => DOCUMENT.test(path));
  const places = documents.sort((one, other) => depthOf(one) - depthOf(other));
  const failures: unknown[] = [];
  for (const path of [top, ...places]) {
    try {
      return await runJob("open", { files, path });
    } catch (error) {
      failures.push(error);
    }
  }
  const remedy = "choose a character's folder, another tool's rig or a folder of PNG layers";
  throw failures[1] ?? new Error(`“${top}” holds nothing that Pliant can open; ${remedy}`);
}

/** Another tool's rig becomes a Pliant folder. A folder of layers is rigged. */
async function bringOther(files: Files, top: string): Promise<Made | undefined> {
  const { parcel, format, notes } = await openAny(files, top);
  if (format === "picture") {
    return rigInDialog(files);
  }
  if (parcel.kind === "scene") {
    throw new Error(`“${top}” is a scene that has no scene.json; give its file that name`);
  }
  const path = await store.newFolder(top);
  const request = { files: new Map(), path, format: "pliant", parcel } as const;
  await create(path, (await runJob("save", request)).changes.written);
  return { path, warnings: notes };
}

export async function bring(given: Files): Promise<Made | undefined> {
  const paths = [...given.keys()];
  const zip = paths.find((path) => /^[^/]*\.zip$/i.test(path));
  const lead = zip ?? paths.find((path) => DOCUMENT.test(path) || path.includes("/"));
  if (lead === undefined) {
    return paths.length > 0 ? rigInDialog(given) : undefined;
  }
  const file = zip === undefined ? undefined : given.get(zip);
  const unpacked = file ? await runJob("unzip", { file }) : given;
  const { files, top } = inOneFolder(unpacked, stemOf(lead));
  const characters = foldersWith("character.json", files);
  const scene = foldersWith("scene.json", files).find((folder) => !characters.includes(folder));
  if (scene !== undefined) {
    return bringScene(files, top, scene);
  }
  return characters.length > 0 ? bringCharacters(files, characters) : bringOther(files, top);
}
