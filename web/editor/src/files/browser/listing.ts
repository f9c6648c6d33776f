// What a source is made of, told from the names of its files, by the rules of src/app/folders.cpp.

import { isWithin, nameOf, parentOf, relativeTo, resolve, stemOf } from "../paths.ts";
import type { Bytes, Card, Listing, Versions } from "../store.ts";

/** Large, and read by nothing. */
const KEEPSAKES = /^(copies\/|model-review\/|(plan|review)\.png$|[^/]*\.pliant$)/;

/** The file or folder, directly in the library or the samples, that a path lies in. */
export const topOf = (path: string) => path.split("/").slice(0, 2).join("/");

export function kindAt(path: string, all: Versions): Card["kind"] | undefined {
  if (all.has(`${path}/character.json`) || all.has(`${path}/rig.json`)) {
    return "character";
  }
  if (all.has(`${path}/scene.json`)) {
    return "scene";
  }
  return all.has(path) ? "picture" : undefined;
}

function neededAt(path: string, all: Versions): string[] {
  return [...all.keys()].filter(
    (file) => file === path || (isWithin(path, file) && !KEEPSAKES.test(relativeTo(path, file))),
  );
}

/** As src/system/project.hpp has it, with the folder that the scene came in as its project. */
function mayReferTo(scene: string, path: string, all: Versions): boolean {
  const top = topOf(path);
  const isBeside = parentOf(top) === parentOf(scene);
  return top === topOf(scene) || (isBeside && kindAt(top, all) === "character");
}

/** A damaged scene has none. Opening it says what is wrong. */
function sourcesIn(scene: Bytes): string[] {
  try {
    const { background, items = [] } = JSON.parse(new TextDecoder().decode(scene));
    const sources = [background, ...items].map((owner) => owner?.source);
    return sources.filter((source) => typeof source === "string" && source !== "");
  } catch {
    return [];
  }
}

/** Each is a file, or a folder of layers. Of "hero" and "hero happy", the shortest name leads. */
function originalsAt(home: string, files: string[]): string[] {
  const folder = `${home}/original`;
  const kept = files.filter((file) => isWithin(folder, file));
  const pictures = new Set(
    kept.map((file) => `${folder}/${relativeTo(folder, file).split("/")[0]}`),
  );
  return [...pictures].sort((one, other) => stemOf(one).length - stemOf(other).length);
}

export async function listingOf(
  path: string,
  all: Versions,
  read: (file: string) => Promise<Bytes>,
): Promise<Listing> {
  const kind = kindAt(path, all);
  const needed = new Set(neededAt(path, all));
  for (const spelling of kind === "scene" ? sourcesIn(await read(`${path}/scene.json`)) : []) {
    const source = resolve(path, spelling);
    const place = source.endsWith(".json") ? parentOf(source) : source;
    for (const file of mayReferTo(path, place, all) ? neededAt(place, all) : []) {
      needed.add(file);
    }
  }
  const isPicture = kind === "picture";
  return {
    path,
    name: isPicture ? stemOf(path) : nameOf(path),
    home: isPicture ? null : path,
    pictures: isPicture ? [path] : originalsAt(path, [...needed]),
    problem: kind ? "" : `“${nameOf(path)}” is not in this browser's storage`,
    files: [...all]
      .filter(([file]) => needed.has(file) || isWithin(path, file))
      .map(([file, version]) => ({ path: file, version, needed: needed.has(file) })),
  };
}
