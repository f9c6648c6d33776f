// The workshop opens what the native program opens, and gets the same document.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { zipSync } from "fflate";
import { PNG } from "pngjs";
import type { Files } from "../../editor/src/workshop/jobs.ts";
import { pliant, ROOT, SAMPLE, SHARED, scratch, WITH_SHARED } from "../program.ts";
import {
  assertSameFiles,
  assertSamePixels,
  bytesOf,
  filesIn,
  oneFile,
  startWorkshop,
} from "./workshop-bench.ts";

const workshop = await startWorkshop();
let count = 0;

async function assertOpensAsNative(source: string, request: { files: Files; path: string }) {
  const native = scratch(`native-${++count}`);
  pliant("export", source, "--to", "character", "-o", native);
  const opened = await workshop.run("open", request);
  const { changes } = await workshop.run("save", {
    files: new Map(),
    path: ".",
    format: "pliant",
    parcel: opened.parcel,
  });
  try {
    assertSameFiles(changes.written, filesIn(native));
  } catch (failure) {
    throw new Error(source, { cause: failure });
  }
  return opened;
}

function openPicture(file: Uint8Array<ArrayBuffer>) {
  return workshop.run("open", { files: new Map([["picture", file]]), path: "picture" });
}

/** A small piece of the sample, saved by Pillow with these arguments. */
function resaved(name: string, mode: string, options = ""): string {
  const script = `
import sys
from PIL import Image
picture = Image.open(sys.argv[1]).resize((90, 120)).convert("${mode}")
turned = Image.Exif()
turned[0x0112] = 6
picture.save(sys.argv[2], ${options})`;
  execFileSync("python", ["-c", script, SAMPLE, scratch(name)]);
  return scratch(name);
}

const PICTURES: [string, string, string?][] = [
  ["plain.png", "RGBA"],
  ["turned.png", "P", "exif=turned"],
  ["plain.jpg", "RGB"],
  ["grey.jpg", "L", "progressive=True"],
  ["turned.jpg", "RGB", "exif=turned"],
  ["lossy.webp", "RGB"],
  ["lossless.webp", "RGBA", "lossless=True"],
  ["turned.webp", "RGBA", "exif=turned"],
  ["moving.webp", "RGBA", "save_all=True, append_images=[picture.rotate(20)]"],
];

for (const [name, mode, options] of PICTURES) {
  test(`${name} opens as a picture with the native program's pixels`, async () => {
    const file = resaved(name, mode, options);
    assert.equal((await assertOpensAsNative(file, oneFile(file))).format, "picture");
  });
}

for (const folder of ["formats/png", "formats/psd", "art/layered"]) {
  test(`each file of ${folder} opens or is refused as it is natively`, WITH_SHARED, async () => {
    const names = readdirSync(path.join(SHARED, folder)).filter((name) => name.includes("."));
    assert.ok(names.length > 0);
    for (const file of names.map((name) => path.join(SHARED, folder, name))) {
      await assertOpensAsNative(file, oneFile(file)).catch(async (failure) => {
        if (!failure.stderr) {
          throw failure;
        }
        await assert.rejects(workshop.run("open", oneFile(file)), (error: Error) =>
          failure.stderr.includes(error.message),
        );
      });
    }
  });
}

for (const [rig, at] of [
  ["spine/goblins", "."],
  ["dragonbones/dragon-boy", "."],
  ["godot", "player/player.tscn"],
]) {
  test(`${rig} opens as the native program imports it`, WITH_SHARED, async () => {
    const folder = path.join(SHARED, "rigs", rig);
    const request = { files: filesIn(folder), path: at };
    assert.equal((await assertOpensAsNative(path.join(folder, at), request)).format, "other");
  });
}

test("OpenRaster layers named in Shift-JIS get their names", async () => {
  const text = (ascii: string) => [...new TextEncoder().encode(ascii)];
  const backHair = [0x8c, 0xe3, 0x82, 0xeb, 0x94, 0xaf];
  const stack = Uint8Array.from([
    ...text('<image w="90" h="120"><stack><layer src="A.png" name="'),
    ...backHair,
    ...text('"/><layer src="a.png" name="body"/></stack></image>'),
  ]);
  const file = scratch("names.ora");
  writeFileSync(file, zipSync({ "stack.xml": stack, "a.png": bytesOf(resaved("a.png", "RGBA")) }));
  await assertOpensAsNative(file, oneFile(file));
  const { files, path: picture } = oneFile(file);
  const rigged = await workshop.run("rig", { files, picture, folder: "rig", offline: true });
  assert.match(
    new TextDecoder().decode(rigged.changes.written.get("rig/character.json")),
    /後ろ髪/,
  );
});

test("a cut-out folder opens as the native program imports it", async () => {
  const folder = scratch("cutout");
  pliant("export", path.join(ROOT, "samples/pip"), "--to", "cutout", "-o", folder);
  const opened = await assertOpensAsNative(folder, { files: filesIn(folder), path: "." });
  assert.equal(opened.format, "cutout");
});

test("a scene opens with each of its sources", async () => {
  const files = filesIn(path.join(ROOT, "samples"));
  const { parcel, sources, notes } = await workshop.run("open", { files, path: "camp" });
  assert.equal(parcel.kind, "scene");
  assert.deepEqual(notes, []);
  const items: { source: string }[] = JSON.parse(parcel.text).items;
  assert.ok(items.length > 0 && items.every((item) => sources.has(item.source)));
});

test("a scene opens without a source that has gone, and says so", async () => {
  const files = filesIn(path.join(ROOT, "samples"));
  files.delete("camp/art/tent.png");
  const { sources, notes } = await workshop.run("open", { files, path: "camp" });
  assert.ok(sources.has("art/tent.png"));
  assert.match(notes.join("\n"), /tent\.png: there is no such file/);
});

test("half-transparent pixels survive encoding and decoding", async () => {
  const data = Uint8ClampedArray.from({ length: 4 * 16 * 16 }, (_, i) => (i * 37) % 251);
  const file = await workshop.run("encodePng", { width: 16, height: 16, data });
  assert.deepEqual(PNG.sync.read(Buffer.from(file)).data, Buffer.from(data));

  const { parcel } = await openPicture(file);
  const request = { files: new Map(), path: ".", format: "pliant", parcel } as const;
  const { written } = (await workshop.run("save", request)).changes;
  assertSamePixels(written.get("art/picture.png") as Uint8Array, file, "the saved picture");
});

test("a damaged picture is refused with its cause, and the next job still runs", async () => {
  for (const [name, mode] of [
    ["cut.png", "RGBA"],
    ["cut.jpg", "RGB"],
    ["cut.webp", "RGBA"],
  ]) {
    const whole = bytesOf(resaved(name, mode));
    const cut = whole.slice(0, whole.length / 2);
    await assert.rejects(openPicture(cut), /file is truncated; copy/);
    const holed = Uint8Array.from([...cut, ...whole.slice(-12)]);
    await assert.rejects(openPicture(holed), /is (damaged|truncated)/);
    assert.equal(JSON.parse((await openPicture(whole)).parcel.text).canvas.width, 90);
  }
  const scrambled = bytesOf(SAMPLE).fill(7, 2000, 2100);
  await assert.rejects(openPicture(scrambled), /PNG file is damaged/);
  const inks = bytesOf(resaved("inks.jpg", "CMYK"));
  await assert.rejects(openPicture(inks), /only 8-bit JPEGs in RGB/);
});

test("a path that leads out of the folder is refused", async () => {
  const files = new Map([["../hero.png", bytesOf(SAMPLE)]]);
  await assert.rejects(workshop.run("open", { files, path: "." }), /no path for a file within/);
});
