// Whole folders, to and from the disk.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Files } from "../editor/src/workshop/jobs.ts";

/** Sorted, and by their paths from `base`. */
export function pathsIn(base: string, folder = "."): string[] {
  return readdirSync(path.join(base, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(base, path.join(entry.parentPath, entry.name)))
    .sort();
}

export function readFiles(base: string, paths: string[]): Files {
  return new Map(paths.map((file) => [file, readFileSync(path.join(base, file))]));
}

export function writeFiles(base: string, files: Files): void {
  for (const [file, bytes] of files) {
    mkdirSync(path.dirname(path.join(base, file)), { recursive: true });
    writeFileSync(path.join(base, file), bytes);
  }
}
