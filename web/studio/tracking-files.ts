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

/** MediaPipe's package has no licence's text, so each is another package's copy. */
function termsIn(file: string, pattern: RegExp): string {
  const [terms] = readFileSync(resolve(file), "utf8").match(pattern) ?? [];
  if (!terms) {
    throw new Error(`The licence's terms weren't found in ${file}.`);
  }
  return terms;
}

/** Nor does it list the libraries in its wasm. These are the ones whose names occur there. */
function notice(): string {
  const manifest = readFileSync(resolve("@mediapipe/face_mesh/package.json"), "utf8");
  const { name, version } = JSON.parse(manifest);
  return `The files tracking/face_mesh* are MediaPipe Face Mesh and its models, unchanged from
${name} ${version}. They include the following.

Under the Mozilla Public License, Version 2.0:
  Eigen. Copyright its authors. Its source and that licence are at https://eigen.tuxfamily.org.

Under the 3-clause BSD licence, whose terms follow:
  OpenCV 3.4. Copyright Intel Corporation, Willow Garage Inc., NVIDIA Corporation,
    Advanced Micro Devices, Inc., OpenCV Foundation, Itseez Inc. and others.
  Protocol Buffers. Copyright 2008 Google Inc.
  XNNPACK. Copyright Facebook, Inc. and its affiliates, and 2019 Google LLC.

${termsIn("@webgpu/types/LICENSE", /Redistribution and use.*SUCH DAMAGE\./s)}

Under the Apache License, Version 2.0, whose terms follow:
  MediaPipe, TensorFlow Lite, Abseil, gemmlowp and the Closure Library. Copyright their authors.
  FlatBuffers and ruy. Copyright Google LLC.

${termsIn("@biomejs/biome/LICENSE-APACHE", /^.*END OF TERMS AND CONDITIONS/s)}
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
