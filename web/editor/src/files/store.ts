// Where the editor keeps files. It knows nothing of what is in them.

import type { Changes, JobOptions } from "../workshop/jobs.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

/** By path. A version is text that changes whenever its file does. */
export type Versions = Map<string, string>;

/** The files of a character, a scene or a picture, as they are now. */
export interface Listing {
  path: string;
  name: string;
  /** The folder that it is saved in. Null if it can't be saved where it is. */
  home: string | null;
  /** What it was rigged from, the original first. */
  pictures: string[];
  /** Why it can't be read now, if so. */
  problem: string;
  /** All in its home, and what it refers to outside. The workshop reads only those `needed`. */
  files: { path: string; version: string; needed: boolean }[];
}

export interface Card {
  path: string;
  name: string;
  kind: "character" | "scene" | "picture";
  /** When it was last opened or changed, in seconds since 1970. */
  time: number;
  isSample?: boolean;
}

export const asSample = (card: Card): Card => ({ ...card, isSample: true });

export interface Shelf {
  /** Where new characters are kept, in words for the user. */
  library: string;
  samples: Card[];
  recent: Card[];
}

/** Unsaved work, by the path of what it belongs to and a name of a to z, digits and hyphens. */
export interface DraftStore {
  names(path: string): Promise<string[]>;
  read(path: string, name: string): Promise<Bytes>;
  write(path: string, name: string, bytes: Bytes): Promise<void>;
  remove(path: string, name: string): Promise<void>;
}

/** .pliant files, by the path of their source. */
export interface BakedStore {
  has(path: string): Promise<boolean>;
  put(path: string, file: Bytes): Promise<void>;
}

export interface Studio {
  address: string;
  /** Why the address is not the usual one, if so. */
  remark: string;
}

export interface Upload {
  name: string;
  bytes: Bytes;
}

/** A job for the render API. */
export interface RenderOrder {
  /** Empty for this machine. */
  server: string;
  token: string;
  /** The form's values and its files, by their fields. */
  values: Record<string, string | number | boolean | undefined>;
  files: Record<string, Upload>;
}

export interface Store {
  /** What to open if the address names nothing. */
  firstSource(): Promise<string | null>;
  shelf(): Promise<Shelf>;
  /** Opens something to edit it. */
  open(path: string): Promise<Listing>;
  /** Opens something only to read it. */
  borrow(path: string): Promise<Listing>;
  list(path: string): Promise<Listing>;
  read(file: string): Promise<Bytes>;
  /** A path that is free for a commit, in the library or beside something that is open. */
  newFolder(name: string, beside?: string): Promise<string>;
  /**
   * Makes all the changes, which lie in the folder, or none. Rejects with Outdated unless each
   * file is at its version in `seen`, or is in neither. Gives the versions of what it wrote.
   */
  commit(folder: string, changes: Changes, seen: Versions): Promise<Versions>;
  /** Starts the studio of something that is open, unless it runs already. It follows each save. */
  goLive(path: string): Promise<Studio>;
  drafts: DraftStore;

  // Only the whole program has these two. Elsewhere the page draws for itself.
  /** The address of a small picture of something on the shelf, or in an open folder. */
  thumbnail?(path: string): string;
  render?(order: RenderOrder, options: JobOptions): Promise<{ file: Bytes; notes: string[] }>;

  /** Where the studio gets its character, if the store can't bake one. */
  baked?: BakedStore;
  /** Deletes something in the library, which no file manager reaches. */
  remove?(path: string): Promise<void>;
  /** Stops the program behind the page, which may have no window. */
  quit?(): Promise<void>;
}

export class Outdated extends Error {}

/** The store doesn't answer at all. It may again later. */
export class Unreachable extends Error {}
