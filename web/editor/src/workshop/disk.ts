// A job's files, in Emscripten's memory file system.

import { isSameFile } from "../core/bytes.ts";
import type { Changes, Files } from "./jobs.ts";

export interface FileSystem {
  mkdirTree(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  rmdir(path: string): void;
  unlink(path: string): void;
  stat(path: string): { mode: number; ino: number };
  isDir(mode: number): boolean;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
}

// Readers look up to two folders above their own, and must find nothing there.
const TOP = "/jobs";
const ROOT = `${TOP}/current/files`;

interface Entry {
  path: string;
  isFolder: boolean;
  /** Counts up as files are made. */
  serial: number;
}

export class Disk {
  readonly #fs: FileSystem;
  readonly #given: Files;
  readonly #serials = new Map<string, number>();

  /** Makes the files those of the working folder. The C++ replaces files, and never alters one. */
  constructor(fs: FileSystem, files: Files) {
    this.#fs = fs;
    this.#given = files;
    fs.mkdirTree(ROOT);
    fs.chdir(ROOT);
    // The host has chosen what a job may see, so all its files count as one project.
    fs.writeFile(`${TOP}/.pliant-project`, new Uint8Array(1), { canOwn: true });
    for (const [path, bytes] of files) {
      try {
        this.#put(path, bytes);
      } catch {
        this.clear();
        throw new Error(`${path}: is no path for a file within the folder; rename the file`);
      }
    }
  }

  changes(): Changes {
    const files = this.#entries(ROOT).filter((entry) => !entry.isFolder);
    const rank = (entry: Entry) => (/\.json$/i.test(entry.path) ? 1 : 0);
    files.sort((one, other) => rank(one) - rank(other) || one.serial - other.serial);

    const written: Files = new Map();
    const gone = new Set(this.#given.keys());
    for (const entry of files) {
      const path = entry.path.slice(ROOT.length + 1);
      gone.delete(path);
      if (entry.serial !== this.#serials.get(path)) {
        const bytes = this.#fs.readFile(entry.path);
        const old = this.#given.get(path);
        if (!isSameFile(old, bytes)) {
          written.set(path, bytes);
        }
      }
    }
    return { written, removed: [...gone] };
  }

  clear(): void {
    this.#fs.chdir("/");
    for (const { path, isFolder } of this.#entries(TOP)) {
      if (isFolder) {
        this.#fs.rmdir(path);
      } else {
        this.#fs.unlink(path);
      }
    }
  }

  #put(path: string, bytes: Uint8Array): void {
    if (path.split("/").some((step) => ["", ".", ".."].includes(step))) {
      throw new RangeError(path);
    }
    const whole = `${ROOT}/${path}`;
    this.#fs.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    this.#fs.writeFile(whole, bytes, { canOwn: true });
    this.#serials.set(path, this.#fs.stat(whole).ino);
  }

  /** Each folder comes after what it holds. */
  #entries(folder: string): Entry[] {
    const names = this.#fs.readdir(folder).filter((name) => name !== "." && name !== "..");
    return names.flatMap((name) => {
      const path = `${folder}/${name}`;
      const { mode, ino } = this.#fs.stat(path);
      const entry = { path, isFolder: this.#fs.isDir(mode), serial: ino };
      return entry.isFolder ? [...this.#entries(path), entry] : [entry];
    });
  }
}
