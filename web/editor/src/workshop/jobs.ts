// What the workshop does: all that needs files, codecs or seconds. It is the command line's own code,
// run as wasm in a Worker, on a copy of the files in memory.

import type { RecordedSound } from "@pliant/video/opus.ts";
import type { Parcel } from "../core/parcel.ts";

/** By path: relative, with forward slashes, and without "..". */
export type Files = Map<string, Uint8Array<ArrayBuffer>>;

/** What a job did to the files that it was given. */
export interface Changes {
  /** In an order that keeps a folder whole if it is cut short: assets first, documents last. */
  written: Files;
  removed: string[];
}

/** Straight, not premultiplied, RGBA. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** "other" is any format that Pliant reads and doesn't save in place. */
export type Format = "pliant" | "cutout" | "picture" | "other";

export interface Opened {
  parcel: Parcel;
  format: Format;
  /** For a scene, the character of each `source`, by its spelling there. */
  sources: Map<string, Parcel>;
  notes: string[];
}

export interface Rigged {
  changes: Changes;
  summary: string;
  /** Whether the picture was split as a sheet of limbs, which has no plan. */
  isSheet: boolean;
  notes: string[];
  warnings: string[];
}

export interface ExportRequest {
  parcel: Parcel;
  sources?: Map<string, Parcel>;
  /** The title of a page, and the name of a Godot scene. */
  name: string;
  to:
    | "baked"
    | "web"
    | "png"
    | "gif"
    | "sheet"
    | "character"
    | "cutout"
    | "godot"
    | "renpy"
    | "package";
  godotVersion?: 3 | 4;
  /** For "renpy". A game without a script gets one that shows the character. */
  game?: { width: number; height: number; hasScript: boolean };
  /** The rest is for "png", "gif" and "sheet", as in `pliant render`. */
  clip?: string;
  time?: number;
  scale?: number;
  width?: number;
  height?: number;
  fps?: number;
  background?: string;
  alive?: boolean;
  grid?: boolean;
  /** The path in `files` of a picture or a baked scene, to cover the frame. */
  backdrop?: string;
  files?: Files;
}

/** One of a film's sounds, and each time that it plays, which may be before the film starts. */
export interface FilmSound {
  name: string;
  file: Uint8Array<ArrayBuffer>;
  cues: { volume: number; start: number; loopsUntil?: number }[];
}

export interface Frames {
  /** PNG files. */
  frames: Uint8Array<ArrayBuffer>[];
  fps: number;
  alpha: boolean;
}

export interface Jobs {
  /**
   * Any SOURCE of the command line. A picture gives a still character. A missing picture, sound or
   * source of a scene gets a stand-in and a note.
   */
  open(request: { files: Files; path: string }): Opened;
  /**
   * Saves over what `files` has at `path`, which is a folder or a scene's file. `losses` has a line
   * for each thing that the format can't hold.
   */
  save(request: {
    files: Files;
    path: string;
    format: "pliant" | "cutout";
    parcel: Parcel;
    sources?: Map<string, Parcel>;
  }): { changes: Changes; losses: string[] };
  /** `pliant rig PICTURE -o FOLDER --force`, for a sheet of limbs too. */
  rig(request: {
    files: Files;
    picture: string;
    /** Other pictures of the figure. Those named after it and beside it are used anyway. */
    siblings?: string[];
    folder: string;
    offline?: boolean;
  }): Rigged;
  /** As `--motion` with the file or the character at `path`. `clip` is the first that it adds. */
  addMotion(request: { parcel: Parcel; files: Files; path: string }): {
    parcel: Parcel;
    clip: string;
    notes: string[];
  };
  /** A folder comes as a ZIP file. `notes` has a line for each thing that was left out or changed. */
  export(request: ExportRequest): { file: Uint8Array<ArrayBuffer>; notes: string[] };
  film(request: Omit<ExportRequest, "to">): Frames & { sounds: FilmSound[]; notes: string[] };
  webm(request: Frames & { sound?: RecordedSound }): Uint8Array<ArrayBuffer>;
  zip(request: { files: Files; folder: string }): Uint8Array<ArrayBuffer>;
  unzip(request: { file: Uint8Array<ArrayBuffer> }): Files;
  encodePng(request: Pixels): Uint8Array<ArrayBuffer>;
}

export type JobName = keyof Jobs;
export type JobRequest<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type JobResult<Name extends JobName> = ReturnType<Jobs[Name]>;

export interface JobOptions {
  onProgress?: (stage: string, fraction: number) => void;
  signal?: AbortSignal;
}
