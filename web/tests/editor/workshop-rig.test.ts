// The workshop rigs and exports as the native program does.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { GifReader } from "omggif";
import type { ExportRequest, Files } from "../../editor/src/workshop/jobs.ts";
import { pliant, ROOT, rigged, SAMPLE, SHARED, scratch, WITH_SHARED } from "../program.ts";
import {
  applyTo,
  assertSameFiles,
  assertSamePixels,
  bytesOf,
  filesIn,
  jsonIn,
  oneFile,
  startWorkshop,
} from "./workshop-bench.ts";

const workshop = await startWorkshop();
const PIP = path.join(ROOT, "samples/pip");
const pip = await workshop.run("open", { files: filesIn(PIP), path: "." });

function rigRequest(picture: string) {
  const { files, path: name } = oneFile(picture);
  return { files, picture: name, folder: "rig" };
}

test("an offline rig has the native program's landmarks, and keeps a corrected one", async () => {
  const request = { ...rigRequest(SAMPLE), offline: true };
  const fractions: number[] = [];
  const { changes } = await workshop.run("rig", request, (_, done) => fractions.push(done));
  assert.ok(fractions.length > 2);
  assert.deepEqual(fractions, fractions.toSorted());
  const plan = jsonIn(changes.written, "rig/plan.json");
  assert.deepEqual(plan, jsonIn(filesIn(rigged(SAMPLE, "native")), "plan.json"));

  plan.landmarks.elbow_left[0] += 6;
  const files = new Map([...request.files, ...changes.written]);
  files.set("rig/plan.json", new TextEncoder().encode(JSON.stringify(plan)));
  const again = await workshop.run("rig", { ...request, files });
  assert.match(again.notes.join("\n"), /reused what was seen/);
  const folder = applyTo(applyTo(scratch("corrected"), changes), again.changes);
  const corrected = jsonIn(filesIn(folder), "rig/plan.json");
  assert.deepEqual(corrected.landmarks.elbow_left, plan.landmarks.elbow_left);
  pliant("check", path.join(folder, "rig"));
});

test("without the vision model the built-in planner is used, with a warning", async () => {
  const { notes, warnings, changes } = await workshop.run("rig", rigRequest(SAMPLE));
  assert.match(warnings.join("\n"), /vision model could not be used/);
  assert.match(notes.join("\n"), /built-in planner was used.*status 404/);
  assert.ok(changes.written.has("rig/character.json"));
});

test("a sheet of limbs is split as the native program splits it", WITH_SHARED, async () => {
  const sheet = path.join(SHARED, "art/sheets/gbot.png");
  const { changes, isSheet } = await workshop.run("rig", rigRequest(sheet));
  assert.ok(isSheet);
  const native = jsonIn(filesIn(rigged(sheet, "sheet")), "character.json");
  assert.deepEqual(jsonIn(changes.written, "rig/character.json"), native);
});

async function exported(to: ExportRequest["to"], more: Partial<ExportRequest> = {}) {
  return (await workshop.run("export", { parcel: pip.parcel, name: "pip", to, ...more })).file;
}

function nativeRender(source: string, name: string, ...words: string[]) {
  pliant("render", source, "-o", scratch(name), ...words);
  return bytesOf(scratch(name));
}

test("a baked file draws as the folder does", async () => {
  writeFileSync(scratch("pip.pliant"), await exported("baked"));
  const words = ["--clip", "walk", "--time", "0.3", "--scale", "0.5"];
  const picture = nativeRender(scratch("pip.pliant"), "baked.png", ...words);
  assert.deepEqual(picture, nativeRender(PIP, "folder.png", ...words));
});

for (const to of ["character", "cutout", "godot"] as const) {
  test(`the ZIP file of a ${to} folder holds what the native program writes`, async () => {
    pliant("export", PIP, "--to", to, "-o", scratch(to));
    const entries = Object.entries(unzipSync(await exported(to)));
    const files = new Map(entries.map(([name, bytes]) => [name.replace(/^pip\//, ""), bytes]));
    assertSameFiles(files as Files, filesIn(scratch(to)));
  });
}

test("a web page holds its name, the player and the character", async () => {
  const page = new TextDecoder().decode(await exported("web", { name: "<Pip>" }));
  assert.match(page, /<title>&#60;Pip&#62;/);
  assert.ok(page.includes(Buffer.from(await exported("baked")).toString("base64")));
  const player = bytesOf(path.join(ROOT, "build/web/pliant-player.wasm"));
  assert.ok(page.includes(Buffer.from(player).toString("base64")));
});

test("a PNG has the native program's pixels", async () => {
  const file = await exported("png", { clip: "walk", time: 0.25, scale: 0.5, background: "#123" });
  const words = ["--clip", "walk", "--time", "0.25", "--scale", "0.5", "--background", "#123"];
  assertSamePixels(file, nativeRender(PIP, "still.png", ...words), "the still");
});

test("a GIF has the native program's frames", async () => {
  const framesOf = (file: Uint8Array) => {
    const gif = new GifReader(file);
    const frames = Array.from({ length: gif.numFrames() }, (_, i) => {
      const pixels = new Uint8Array(4 * gif.width * gif.height);
      gif.decodeAndBlitFrameRGBA(i, pixels);
      const { delay, disposal } = gif.frameInfo(i);
      return { delay, disposal, pixels };
    });
    return { loops: gif.loopCount(), frames };
  };
  const gif = framesOf(await exported("gif", { clip: "walk", scale: 0.25, fps: 10 }));
  assert.ok(gif.frames.length > 3);
  const words = ["--clip", "walk", "--scale", "0.25", "--fps", "10"];
  assert.deepEqual(gif, framesOf(nativeRender(PIP, "walk.gif", ...words)));
});

test("a scene is exported with its sources", async () => {
  const files = filesIn(path.join(ROOT, "samples"));
  const { parcel, sources } = await workshop.run("open", { files, path: "camp" });
  const file = await exported("png", { parcel, sources, scale: 0.25 });
  const native = nativeRender(path.join(ROOT, "samples/camp"), "camp.png", "--scale", "0.25");
  assertSamePixels(file, native, "the camp");
});

test("a clip that the character lacks is refused", async () => {
  await assert.rejects(exported("gif", { clip: "moonwalk" }), /clip.*choose another/);
});

test("a sibling that is not named after the original is used if it is given", async () => {
  const files: Files = new Map(["a_calm.png", "a_glad.png"].map((name) => [name, bytesOf(SAMPLE)]));
  const request = { files, picture: "a_calm.png", siblings: ["a_glad.png"], folder: "rig" };
  const { changes } = await workshop.run("rig", { ...request, offline: true });
  const { inputs } = jsonIn(changes.written, "rig/manifest.json");
  assert.deepEqual(
    inputs.map(({ file }: { file: string }) => file),
    [...files.keys()],
  );
});
