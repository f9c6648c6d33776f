// node installed-licences.ts PREFIX
//
// Prints the notices of an installed program: those of its pages, and of the libraries that it has
// from the build environment.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathsIn } from "./folders.ts";
import { allLicences, section } from "./licences.ts";

interface CondaPackage {
  name: string;
  version: string;
  license: string;
  files: string[];
  extracted_package_dir: string;
}

/** They are only headers, and so leave no file of their own. */
const COMPILED_IN = ["cli11", "eigen"];

const environment = process.env.CONDA_PREFIX as string;
const prefix = process.argv[2] as string;

function installedPackages(): CondaPackage[] {
  const folder = path.join(environment, "conda-meta");
  return readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(readFileSync(path.join(folder, name), "utf8")));
}

/** GCC's libraries keep their terms in the environment, and the others in their packages. */
function termsOf({ name, license, extracted_package_dir }: CondaPackage): string {
  const folder = license.includes("GCC-exception")
    ? path.join(environment, "share/licenses/gcc-libs")
    : path.join(extracted_package_dir, "info/licenses");
  if (!existsSync(folder)) {
    throw new Error(`${folder} is gone, with the licence of ${name}; install the environment anew`);
  }
  const files = pathsIn(folder).filter((file) => /licen[cs]e|copying|notice|ijg/i.test(file));
  return files.map((file) => readFileSync(path.join(folder, file), "utf8")).join("\n\n");
}

function homeOf({ extracted_package_dir }: CondaPackage): string {
  const about = path.join(extracted_package_dir, "info/about.json");
  return JSON.parse(readFileSync(about, "utf8")).home ?? "its makers' site";
}

const shipped = new Set(readdirSync(path.join(prefix, "lib/pliant")).map((name) => `lib/${name}`));
const sections = installedPackages()
  .filter(({ name, files }) => COMPILED_IN.includes(name) || files.some((it) => shipped.has(it)))
  .map((used) =>
    section(
      `${used.name} ${used.version} (${used.license})`,
      `It is used unchanged, and its source is at ${homeOf(used)}.\n\n${termsOf(used)}`,
    ),
  );
process.stdout.write([allLicences(path.join(prefix, "share/pliant")), ...sections].join("\n\n"));
