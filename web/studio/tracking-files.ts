// Puts the tracking Worker and MediaPipe's files in the site's tracking/, and their licence beside.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build, type Plugin } from "vite";

const { resolve } = createRequire(import.meta.url);

/** Without the build for browsers that lack SIMD, which the player needs anyway. */
const MEDIAPIPE_FILES = [
  "face_mesh.js",
  "face_mesh.binarypb",
  "face_mesh_solution_packed_assets.data",
  "face_mesh_solution_packed_assets_loader.js",
  "face_mesh_solution_simd_wasm_bin.js",
  "face_mesh_solution_simd_wasm_bin.wasm",
];

/** A classic script, since MediaPipe loads by `importScripts`. */
async function buildWorker(): Promise<string> {
  const entry = path.join(import.meta.dirname, "src/face/worker.ts");
  const built = await build({
    configFile: false,
    logLevel: "warn",
    build: { write: false, lib: { entry, formats: ["iife"], name: "tracking" } },
  });
  const [result] = [built].flat();
  if (!result || !("output" in result)) {
    throw new Error("The tracking Worker's build gave no script.");
  }
  return result.output[0].code;
}

/** MediaPipe's package names its licence but lacks the text, so that is another package's copy. */
function notice(): string {
  const read = (file: string) => readFileSync(resolve(file), "utf8");
  const { name, version } = JSON.parse(read("@mediapipe/face_mesh/package.json"));
  const apache = read("@biomejs/biome/LICENSE-APACHE");
  const [terms] = apache.match(/^.*END OF TERMS AND CONDITIONS/s) ?? [];
  if (!terms) {
    throw new Error("The terms of the Apache License weren't found.");
  }
  return `The files tracking/face_mesh* are MediaPipe Face Mesh and its models, unchanged from
${name} ${version}. Copyright The MediaPipe Authors.
face_mesh.js includes parts of the Closure Library. Copyright The Closure Library Authors.
Both are under the Apache License, Version 2.0:

${terms}
`;
}

export function trackingFiles(): Plugin {
  return {
    name: "tracking-files",
    async generateBundle() {
      const emit = (fileName: string, source: string | Uint8Array) =>
        this.emitFile({ type: "asset", fileName, source });
      emit("tracking/worker.js", await buildWorker());
      for (const file of MEDIAPIPE_FILES) {
        emit(`tracking/${file}`, readFileSync(resolve(`@mediapipe/face_mesh/${file}`)));
      }
      emit("licences/mediapipe.txt", notice());
    },
  };
}
