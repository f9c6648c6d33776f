// Writes kits/ into the given share/pliant: what the editor's exports bring along of it. They are
// zips, since some hosts hide or refuse files named like __init__.py or pliant-relay.exe.

import { statSync } from "node:fs";
import path from "node:path";
import { zipped } from "../editor/src/workshop/zips.ts";
import { pathsIn, readFiles, writeFiles } from "./folders.ts";

const share = process.argv[2] as string;

const timeOf = (file: string) =>
  statSync(path.join(share, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function writeKit(name: string, folders: string[], ofPlatforms: RegExp): void {
  const kit = `kits/${name}.zip`;
  const paths = [
    ...folders.flatMap((folder) => pathsIn(share, folder)),
    ...pathsIn(share, "platforms").filter((file) => ofPlatforms.test(file)),
  ].filter((file) => !file.includes("__pycache__"));
  if (paths.some((file) => timeOf(file) >= timeOf(kit))) {
    writeFiles(share, new Map([[kit, zipped(readFiles(share, paths), "")]]));
  }
}

writeKit("renpy", ["renpy"], /pliant_player\.(dll|dylib|so)$|player-licences/);
writeKit("package", ["package", "studio"], /pliant-relay(\.exe)?$|licences/);
