// What a scene in the browser's library may have read, and so put into a copy or an export.

import assert from "node:assert/strict";
import { test } from "node:test";
import { listingOf } from "../../editor/src/files/browser/listing.ts";

const LIBRARY = [
  "library/camp/scene.json",
  "library/diary/scene.json",
  "library/diary/art/secret.png",
  "library/download/inn/scene.json",
  "library/download/pip/character.json",
  "library/hero/character.json",
  "library/hero/art/head.png",
];

/** The files that are listed beyond the scene's own. */
async function reached(scene: string, source: string): Promise<string[]> {
  const text = new TextEncoder().encode(JSON.stringify({ items: [{ source }] }));
  const all = new Map(LIBRARY.map((path) => [path, "1"]));
  const { files } = await listingOf(`library/${scene}`, all, async () => text);
  return files.map(({ path }) => path).filter((path) => !path.startsWith(`library/${scene}/`));
}

test("a scene reaches what came with it, and a character beside it", async () => {
  const hero = LIBRARY.slice(-2);
  assert.deepEqual(await reached("camp", "../hero"), hero);
  assert.deepEqual(await reached("camp", "../hero/character.json"), hero);
  assert.deepEqual(await reached("camp", "../hero/art/head.png"), hero.slice(1));
  assert.deepEqual(await reached("download/inn", "../pip"), [LIBRARY[4]]);
});

test("a scene reaches nothing else in the library", async () => {
  const others = ["..", "../all.json", "../diary", "..\\diary\\art\\secret.png", "../download/pip"];
  for (const source of others) {
    assert.deepEqual(await reached("camp", source), [], source);
  }
  assert.deepEqual(await reached("download/inn", "../../hero"), []);
});
