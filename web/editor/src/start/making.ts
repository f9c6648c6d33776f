// Makes new projects in the library. Each is one commit, so a failure or a cancel leaves nothing.

import { asOriginals } from "../files/originals.ts";
import { commonStart, nameOf, parentOf, relativeTo, stemOf } from "../files/paths.ts";
import { borrowSnapshot, store } from "../files/state.ts";
import type { Card } from "../files/store.ts";
import type { Files, JobOptions } from "../workshop/jobs.ts";
import { runJob } from "../workshop/workshop.ts";

export interface Made {
  path: string;
  /** The title of the mode to start in. */
  mode?: string;
  /** Whether it should be moving when it first shows. */
  plays?: boolean;
  warnings?: string[];
}

export async function create(folder: string, ...parts: Files[]): Promise<void> {
  const written = new Map(parts.flatMap((files) => [...files]));
  await store.commit(folder, { written, removed: [] }, new Map());
}

/** The folder that the files lie in, if they are the layers of one picture. */
export function layersFolder(pictures: Files): string {
  return commonStart([...pictures.keys()].map(parentOf)).split("/")[0] ?? "";
}

/** Of several pictures, such as "hero.png" and "hero happy.png", the shortest name leads. */
export function originalAmong(pictures: Files): string {
  return (
    [...pictures.keys()].sort((one, other) => stemOf(one).length - stemOf(other).length)[0] ?? ""
  );
}

/** `pictures` are by their names, or are layers in one folder. */
async function placePictures(pictures: Files) {
  const layers = layersFolder(pictures);
  const folder = await store.newFolder(layers || stemOf(originalAmong(pictures)));
  if (layers) {
    const placed = [...pictures].map(
      ([path, file]) => [`${folder}/original/${path}`, file] as const,
    );
    return {
      folder,
      files: new Map(placed),
      picture: `${folder}/original/${layers}`,
      siblings: [],
    };
  }
  const files = asOriginals(folder, pictures);
  const picture = originalAmong(files);
  return { folder, files, picture, siblings: [...files.keys()].filter((path) => path !== picture) };
}

/** `offline` does without the vision model. */
export async function rigAutomatically(
  pictures: Files,
  options: JobOptions,
  offline = false,
): Promise<Made> {
  const { folder, files, picture, siblings } = await placePictures(pictures);
  const request = { files, picture, siblings, folder, offline };
  const { changes, isSheet, warnings } = await runJob("rig", request, options);
  await create(folder, files, changes.written);
  return { path: folder, mode: isSheet ? "Parts" : "Plan", plays: !isSheet, warnings };
}

export async function startFromBlank(pictures: Files, options: JobOptions): Promise<Made> {
  const { folder, files, picture } = await placePictures(pictures);
  const { parcel, format } = await runJob("open", { files, path: picture }, options);
  if (format !== "picture") {
    throw new Error(`“${nameOf(picture)}” is not a picture; open its folder instead`);
  }
  const request = { files, path: folder, format: "pliant", parcel } as const;
  await create(folder, files, (await runJob("save", request, options)).changes.written);
  return { path: folder, mode: "Parts" };
}

export async function makeEmpty(
  kind: "character" | "scene",
  name: string,
  canvas: { width: number; height: number },
): Promise<Made> {
  const root = { id: "root", x: canvas.width / 2, y: canvas.height / 2 };
  const own = kind === "scene" ? {} : { bones: [root] };
  const text = JSON.stringify({ format: `pliant-${kind}`, version: 1, canvas, ...own });
  const parcel = { kind, text, assets: new Uint8Array() };
  const path = await store.newFolder(name);
  const { changes } = await runJob("save", { files: new Map(), path, format: "pliant", parcel });
  await create(path, changes.written);
  return { path, mode: kind === "scene" ? "Scene" : "Parts" };
}

export async function filesOfSample({ path }: Card): Promise<Files> {
  return (await borrowSnapshot(path)).files;
}

/** A scene takes along the characters that lie beside it, so the copy has a folder around both. */
export async function copySample(card: Card): Promise<Made> {
  const files = await filesOfSample(card);
  const root = commonStart([...files.keys()].map(parentOf));
  const folder = await store.newFolder(card.name);
  const moved = (path: string) => (path === root ? folder : `${folder}/${relativeTo(root, path)}`);
  await create(folder, new Map([...files].map(([path, bytes]) => [moved(path), bytes])));
  return { path: moved(card.path), mode: card.kind === "scene" ? "Scene" : "Animate" };
}
