// The notices of all that the site and the zips hold.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const ROOT = path.join(import.meta.dirname, "../..");
const RULE = "=".repeat(80);

const read = (...steps: string[]) => readFileSync(path.join(...steps), "utf8");
export const section = (title: string, text: string) =>
  `${RULE}\n${title}\n${RULE}\n\n${text.trim()}\n`;

/** Its package has no notice, and no list of the libraries in its wasm. */
function onnxRuntimeNotice(): string {
  const ownTerms = read(ROOT, "LICENSE");
  return `Copyright (c) Microsoft Corporation

${ownTerms.slice(ownTerms.indexOf("Permission is hereby granted"))}
Its wasm includes other libraries, which ThirdPartyNotices.txt in its source lists. Among them are
ONNX, Abseil and FlatBuffers, under the Apache License 2.0; Protocol Buffers and RE2, under the
3-clause BSD licence; and Eigen. Those terms are elsewhere in this file.`;
}

/** From its licence files, or else from the comment that its script starts with. */
function packageNotice(folder: string, main: string): string {
  const places = [folder, path.join(folder, "codec")].filter(existsSync);
  const files = places.flatMap((place) =>
    readdirSync(place)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => read(place, name)),
  );
  const text = files.join("\n\n") || read(folder, main).match(/^(\/\/.*\n)+/)?.[0];
  if (!text?.match(/permission|licen[cs]e/i)) {
    throw new Error(`${folder} has no licence's text; add its notice to ${import.meta.filename}`);
  }
  return text.replace(/^\/\/ ?/gm, "");
}

/** All that the workspace depends on. ONNX Runtime's own serve only scripts that go unused. */
function packageSections(workspace: string): string[] {
  const sections: string[] = [];
  const names = new Set([workspace]);
  for (const name of names) {
    const folder = path.join(ROOT, "web/node_modules", name);
    const { version, main, dependencies = {} } = JSON.parse(read(folder, "package.json"));
    if (name === "onnxruntime-web") {
      sections.push(section(`${name} ${version}`, onnxRuntimeNotice()));
      continue;
    }
    if (!name.startsWith("@pliant/")) {
      sections.push(section(`${name} ${version}`, packageNotice(folder, main)));
    }
    for (const dependency of Object.keys(dependencies)) {
      names.add(dependency);
    }
  }
  return sections;
}

function artistsNotice(): string {
  const rows = read(ROOT, "training/sources.tsv").trim().split("\n").slice(1);
  const credits = rows.map((row) => row.split("\t").slice(1, 3).join(": "));
  const lines = [...new Set(credits)].sort().join("\n");
  return `Pliant's part of the planner learned from art by:\n\n${lines}`;
}

const MODEL_NOTICE = `The files in model/ are the parts of model.safetensors
of facebook/dinov2-small, unchanged. Copyright Meta Platforms, Inc. and affiliates.
Under the Apache License, Version 2.0, whose terms are elsewhere in this file.`;

const EIGEN_NOTICE = `Copyright its authors. Under the Mozilla Public License, Version 2.0.
Its source, which is used unchanged, and that licence are at https://eigen.tuxfamily.org.`;

/** `share` is the build's folder share/pliant. */
export function allLicences(share: string): string {
  return [
    read(share, "platforms/player-licences.txt"),
    read(share, "platforms/relay-licences.txt"),
    section("Eigen", EIGEN_NOTICE),
    section("DINOv2", MODEL_NOTICE),
    section("The planner's training", artistsNotice()),
    ...packageSections("@pliant/editor"),
    section("MediaPipe", read(share, "studio/licences/mediapipe.txt")),
  ].join("\n\n");
}
