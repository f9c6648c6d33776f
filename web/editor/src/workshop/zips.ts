// Folders as ZIP files, and back.

import { unzipSync, type Zippable, zipSync } from "fflate";
import type { Piece } from "./host.ts";
import type { Files } from "./jobs.ts";

const UNIX = 3;
const PLAIN_MODE = 0o100644;
const PROGRAM_MODE = 0o100755;
const MOST_UNPACKED_BYTES = 2 ** 30;

/** Each path gets `folder` before it, unless that is empty. The `programs` may be run. */
export function zipped(files: Files, folder: string, programs: string[] = []): Piece {
  const start = folder && `${folder.replace(/^\.+|[/\\:]/g, "_")}/`;
  const entries: Zippable = {};
  for (const [path, bytes] of files) {
    const level = /\.(png|zip|bin)$/.test(path) ? 0 : 6;
    const mode = programs.includes(path) ? PROGRAM_MODE : PLAIN_MODE;
    entries[start + path] = [bytes, { level, os: UNIX, attrs: (mode << 16) >>> 0 }];
  }
  return zipSync(entries) as Piece;
}

/** macOS writes names in UTF-8 without saying so, and they are then read a byte to a letter. */
function asMeant(name: string): string {
  const codes = Array.from(name, (letter) => letter.charCodeAt(0));
  const text = new TextDecoder().decode(Uint8Array.from(codes));
  return codes.every((code) => code < 256) && !text.includes("\ufffd") ? text : name;
}

/** Entries that are folders, or that would lie outside, are left out. */
export function unzipped(file: Uint8Array): Files {
  let size = 0;
  let entries: Record<string, Uint8Array>;
  try {
    entries = unzipSync(file, {
      filter({ originalSize }) {
        size += originalSize;
        return size <= MOST_UNPACKED_BYTES;
      },
    });
  } catch {
    throw new Error("the zip is damaged or has a password; unpack it, and open its folder");
  }
  if (size > MOST_UNPACKED_BYTES) {
    throw new Error("the zip holds over 1 GB; unpack it, and open one character's folder");
  }
  const files: Files = new Map();
  for (const [name, bytes] of Object.entries(entries)) {
    const steps = asMeant(name)
      .split(/[/\\]/)
      .filter((step) => step !== ".");
    if (!steps.includes("") && !steps.includes("..")) {
      files.set(steps.join("/"), bytes as Piece);
    }
  }
  return files;
}
