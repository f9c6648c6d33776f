// Writes build/package: the static site, and for each system a zip of it with the app.

import { mkdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import type { Files } from "../editor/src/workshop/jobs.ts";
import { zipped } from "../editor/src/workshop/zips.ts";
import { writeFiles } from "./folders.ts";
import { siteFiles } from "./site.ts";

const ROOT = path.join(import.meta.dirname, "../..");
const OUTPUT = path.join(ROOT, "build/package");
const PLATFORMS = "build/share/pliant/platforms";

/** By their names in the zip. */
const PROGRAMS: Record<string, Record<string, string>> = {
  windows: { "Pliant.exe": `${PLATFORMS}/windows-x64/pliant-app.exe` },
  macos: {
    "Pliant.command": "src/app/package/Pliant.command",
    "arm64/pliant-app": `${PLATFORMS}/macos-arm64/pliant-app`,
    "x86_64/pliant-app": `${PLATFORMS}/macos-x64/pliant-app`,
  },
  linux: { Pliant: `${PLATFORMS}/linux-x64/pliant-app` },
};

const read = (file: string) => readFileSync(path.join(ROOT, file));

function appZip(site: Files, programs: Record<string, string>) {
  const guide = read("src/app/package/README.txt").toString().replaceAll("\n", "\r\n");
  const files: Files = new Map([
    ...Object.entries(programs).map(([name, file]) => [name, read(file)] as const),
    ["README.txt", Buffer.from(guide)],
    ...[...site].map(([name, bytes]) => [`site/${name}`, bytes] as const),
  ]);
  return zipped(files, "Pliant", Object.keys(programs));
}

const scratch = path.join(ROOT, "build/package-scratch");
mkdirSync(scratch, { recursive: true });
const site = await siteFiles({
  program: path.join(ROOT, "build/bin/pliant"),
  share: path.join(ROOT, "build/share/pliant"),
  scratch,
});
rmSync(OUTPUT, { recursive: true, force: true });
writeFiles(path.join(OUTPUT, "site"), site);
for (const [system, programs] of Object.entries(PROGRAMS)) {
  writeFiles(OUTPUT, new Map([[`Pliant-${system}.zip`, appZip(site, programs)]]));
}
