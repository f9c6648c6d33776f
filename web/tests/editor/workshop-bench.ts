// The workshop in Node, and files on their way between it and the disk.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { Engine } from "../../editor/src/workshop/engine.ts";
import type { Changes, Files } from "../../editor/src/workshop/jobs.ts";
import type { Site } from "../../editor/src/workshop/site.ts";
import { ROOT } from "../program.ts";

/** Without `weights`, the site has no vision model. `asked` gets each address that is fetched. */
export function startWorkshop(weights = "no-weights", asked: string[] = []): Promise<Engine> {
  const file = (relative: string) => pathToFileURL(path.resolve(ROOT, relative)).href;
  const site: Site = {
    async fetch(address) {
      asked.push(address);
      const place = fileURLToPath(address);
      return existsSync(place)
        ? new Response(readFileSync(place))
        : new Response(null, { status: 404 });
    },
    addresses: {
      "pliant-workshop.js": file("build/wasm/pliant-workshop.js"),
      "pliant-workshop.wasm": file("build/wasm/pliant-workshop.wasm"),
      "pliant-player.wasm": file("build/web/pliant-player.wasm"),
      "viewer.html": file("build/web/viewer.html"),
      "planner.onnx": file("models/planner.onnx"),
      "model/weights": file(weights),
      "kits/renpy.zip": file("build/share/pliant/kits/renpy.zip"),
      "kits/package.zip": file("build/share/pliant/kits/package.zip"),
      "png.wasm": import.meta.resolve("@jsquash/png/codec/pkg/squoosh_png_bg.wasm"),
      "jpeg.wasm": import.meta.resolve("@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm"),
      "webp.wasm": import.meta.resolve("@jsquash/webp/codec/dec/webp_dec.wasm"),
      "onnx.js": import.meta.resolve("onnxruntime-web/ort-wasm-simd-threaded.mjs"),
      "onnx.wasm": import.meta.resolve("onnxruntime-web/ort-wasm-simd-threaded.wasm"),
    },
  };
  return Engine.start(site);
}

export const bytesOf = (file: string) => new Uint8Array(readFileSync(file));

export function oneFile(file: string): { files: Files; path: string } {
  return { files: new Map([[path.basename(file), bytesOf(file)]]), path: path.basename(file) };
}

export function filesIn(folder: string): Files {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const places = files.map((entry) => path.join(entry.parentPath, entry.name)).sort();
  return new Map(places.map((place) => [path.relative(folder, place), bytesOf(place)]));
}

export function applyTo(folder: string, { written, removed }: Changes): string {
  for (const [name, bytes] of written) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), bytes);
  }
  for (const name of removed) {
    rmSync(path.join(folder, name));
  }
  return folder;
}

export const touched = ({ written, removed }: Changes) => [...written.keys(), ...removed];

export function jsonIn(files: Files, name: string) {
  return JSON.parse(new TextDecoder().decode(files.get(name)));
}

export function assertSamePixels(one: Uint8Array, other: Uint8Array, what: string): void {
  const [first, second] = [one, other].map((file) => PNG.sync.read(Buffer.from(file)));
  assert.deepEqual([first.width, first.height], [second.width, second.height], what);
  assert.ok(first.data.equals(second.data), `${what}: the pixels differ`);
}

/** The two modules compress PNGs differently, so those are compared by their pixels. */
export function assertSameFiles(files: Files, expected: Files): void {
  assert.deepEqual([...files.keys()].sort(), [...expected.keys()].sort());
  for (const [name, bytes] of files) {
    const wanted = expected.get(name) as Uint8Array;
    if (name.endsWith(".png")) {
      assertSamePixels(bytes, wanted, name);
    } else {
      assert.ok(Buffer.from(bytes).equals(wanted), `${name} differs`);
    }
  }
}
