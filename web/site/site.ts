// The files of the static site: the editor at its top, and all that a server would give it.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { transformWithOxc } from "vite";
import type { PlainHost } from "../editor/src/site-facts.ts";
import type { Files } from "../editor/src/workshop/jobs.ts";
import { pathsIn, readFiles } from "./folders.ts";
import { allLicences } from "./licences.ts";

/** Far under any host's limit for a file, and small enough to show a download's progress. */
const PART_SIZE = 4_000_000;
const THUMBNAIL_SCALE = "0.5";

export interface Build {
  program: string;
  share: string;
  /** A folder for files on their way. */
  scratch: string;
}

const bytesOf = (text: string) => new TextEncoder().encode(text);
const sha256 = (bytes: Uint8Array) => createHash("sha256").update(bytes);

/** Rigging fetches the weights if need be, and its manifest says which they must be. */
function weights({ program, share, scratch }: Build): Uint8Array<ArrayBuffer> {
  const folder = path.join(scratch, "rigged");
  execFileSync(program, ["rig", path.join(share, "samples/mika.png"), "-o", folder, "--force"]);
  const manifest = readFileSync(path.join(folder, "manifest.json"), "utf8");
  const file = path.join(process.env.PLIANT_CACHE ?? "", "models/dinov2-small/model.safetensors");
  const bytes = readFileSync(file);
  if (!manifest.includes(sha256(bytes).digest("hex"))) {
    throw new Error(`${file} is not the vision model; check the connection, and try again`);
  }
  return bytes;
}

/** In the order of their names. */
function modelParts(model: Uint8Array<ArrayBuffer>): Files {
  const parts: Files = new Map();
  for (let start = 0; start < model.length; start += PART_SIZE) {
    const part = model.subarray(start, start + PART_SIZE);
    const number = String(parts.size).padStart(2, "0");
    parts.set(`model/${number}-${sha256(part).digest("hex").slice(0, 8)}.bin`, part);
  }
  return parts;
}

function thumbnails({ program, share, scratch }: Build): Files {
  const files: Files = new Map();
  for (const sample of readdirSync(path.join(share, "samples"))) {
    const name = `${path.parse(sample).name}.png`;
    const [source, output] = [path.join(share, "samples", sample), path.join(scratch, name)];
    execFileSync(program, ["render", source, "--scale", THUMBNAIL_SCALE, "-o", output, "--force"]);
    files.set(`thumbnails/${name}`, readFileSync(output));
  }
  return files;
}

/** Its text changes with any of the files, which is how a browser learns of a new version. */
async function serviceWorker(files: Files): Promise<string> {
  const source = path.join(import.meta.dirname, "src/service-worker.ts");
  const { code } = await transformWithOxc(readFileSync(source, "utf8"), source);
  const digests = [...files].map(([name, bytes]) => name + sha256(bytes).digest("hex"));
  const version = sha256(bytesOf(digests.join())).digest("hex").slice(0, 16);
  const site = JSON.stringify({ version, files: [...files.keys()] });
  return `const SITE = ${site};\n${code.replace(/^export \{\};$/m, "")}`;
}

export async function siteFiles(build: Build): Promise<Files> {
  const editor = path.join(build.share, "editor");
  const shipped = ["studio", "kits", "samples"].flatMap((folder) => pathsIn(build.share, folder));
  const parts = modelParts(weights(build));
  const facts: PlainHost = {
    host: "files",
    samples: pathsIn(build.share, "samples"),
    model: [...parts].map(([file, part]) => ({
      file,
      size: part.length,
      integrity: `sha256-${sha256(part).digest("base64")}`,
    })),
  };
  const files: Files = new Map([
    ...readFiles(editor, pathsIn(editor)),
    ...readFiles(build.share, shipped),
    ...thumbnails(build),
    ["site.json", bytesOf(JSON.stringify(facts))],
    ["LICENCES.txt", bytesOf(`\ufeff${allLicences(build.share)}`)], // few hosts name the encoding
  ]);
  return new Map([...files, ["service-worker.js", bytesOf(await serviceWorker(files))], ...parts]);
}
