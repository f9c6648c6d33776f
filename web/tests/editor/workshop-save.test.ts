// Saving changes as few files as it can, and the native program reads the result.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import type { Parcel } from "../../editor/src/core/parcel.ts";
import type { Files } from "../../editor/src/workshop/jobs.ts";
import { pliant, ROOT, scratch } from "../program.ts";
import { applyTo, bytesOf, filesIn, jsonIn, startWorkshop, touched } from "./workshop-bench.ts";

const workshop = await startWorkshop();
const samples = filesIn(path.join(ROOT, "samples"));
const STUMP = path.join(ROOT, "samples/camp/art/stump.png");

// biome-ignore lint/suspicious/noExplicitAny: the tests reach into documents of several kinds.
type Edit = (document: any) => void;

async function saveWith(files: Files, at: string, edit: Edit = () => {}, as?: "pliant") {
  const { parcel, sources, format } = await workshop.run("open", { files, path: at });
  const document = JSON.parse(parcel.text);
  edit(document);
  const edited: Parcel = { ...parcel, text: JSON.stringify(document) };
  const saved = as ?? (format as "pliant" | "cutout");
  return workshop.run("save", { files, path: at, format: saved, parcel: edited, sources });
}

const named = (list: { id: string }[], id: string): Record<string, unknown> =>
  list.find((item) => item.id === id) ?? assert.fail(`there is no ${id}`);

function asFile(document: object) {
  return new TextEncoder().encode(JSON.stringify(document, null, 3));
}

/** As renpy-rigging lays a game out, with keys that Pliant doesn't know. */
function cutoutGame(): Files {
  const rig = (note: string) => ({
    note,
    canvas: [100, 100],
    joints: { root: { pos: [50, 90] }, hand: { parent: "root", pos: [20, -30] } },
    parts: { body: { image: "body.png", parent_joint: "root", pivot: [10, 10], z: 0 } },
  });
  const scene = {
    note: "a bar",
    canvas: [400, 300],
    layers: { back: { z: 0 }, front: { z: 10, note: "near" } },
    items: [{ name: "stool", image: "stool.png", pos: [30, 40], layer: "back", note: "oak" }],
    characters: [{ name: "vince", source: "vince", pos: [200, 250], layer: "front", mood: 2 }],
  };
  return new Map([
    ["characters/vince/rig.json", asFile(rig("a man"))],
    ["characters/vince/body.png", bytesOf(STUMP)],
    [
      "characters/vince/attachments.json",
      asFile({ gun: { path: "attachments/gun", default_joint: "hand" } }),
    ],
    ["attachments/gun/rig.json", asFile(rig("a gun"))],
    ["attachments/gun/body.png", bytesOf(STUMP)],
    ["scenes/bar/scene.json", asFile(scene)],
    ["scenes/bar/stool.png", bytesOf(STUMP)],
  ]);
}

for (const [at, files] of [
  ["pip", samples],
  ["camp", samples],
  ["camp/scene.json", samples],
  ["characters/vince", cutoutGame()],
  ["scenes/bar", cutoutGame()],
] as const) {
  test(`an unchanged save of ${at} changes no file`, async () => {
    const { changes, losses } = await saveWith(files, at);
    assert.deepEqual([touched(changes), losses], [[], []]);
  });
}

test("a moved bone changes only character.json", async () => {
  const { changes } = await saveWith(samples, "pip", (pip) => {
    pip.bones[0].x = 12.5;
  });
  assert.deepEqual(touched(changes), ["pip/character.json"]);
  assert.equal(jsonIn(changes.written, "pip/character.json").bones[0].x, 12.5);
});

test("a new folder gets its document last, and the native program finds it sound", async () => {
  const { parcel } = await workshop.run("open", { files: samples, path: "pip" });
  const request = { files: new Map(), path: "cast/pip", format: "pliant", parcel } as const;
  const { changes } = await workshop.run("save", request);
  assert.equal(touched(changes).at(-1), "cast/pip/character.json");
  pliant("check", path.join(applyTo(scratch("new"), changes), "cast/pip"));
});

test("a character with missing files opens, and a save leaves them missing", async () => {
  const files = new Map(samples);
  files.delete("pip/art/cap.png");
  files.delete("pip/sounds/step.wav");
  const { notes, parcel } = await workshop.run("open", { files, path: "pip" });
  assert.match(notes.join("\n"), /cap\.png is missing.*\n.*step\.wav is missing/);
  await workshop.run("export", { parcel, name: "pip", to: "baked" });
  assert.deepEqual(touched((await saveWith(files, "pip")).changes), []);
});

test("a scene saved elsewhere takes its sounds along", async () => {
  const { parcel } = await workshop.run("open", { files: samples, path: "camp" });
  const request = { files: new Map(), path: "dusk", format: "pliant", parcel } as const;
  const { written } = (await workshop.run("save", request)).changes;
  const [sound] = jsonIn(written, "dusk/scene.json").sounds;
  assert.deepEqual(written.get(`dusk/${sound.file}`), samples.get("camp/evening.wav"));
});

test("a cut-out rig's edits go to the files that it was read from", async () => {
  const { changes, losses } = await saveWith(cutoutGame(), "characters/vince", (vince) => {
    named(vince.rigs[0].bones, "hand").x = 33;
  });
  assert.deepEqual([touched(changes), losses], [["attachments/gun/rig.json"], []]);
  const gun = jsonIn(changes.written, "attachments/gun/rig.json");
  assert.deepEqual([gun.joints.hand.pos, gun.note], [[33, -30], "a gun"]);
});

test("an edit that a cut-out rig can't hold is named", async () => {
  const { losses } = await saveWith(cutoutGame(), "characters/vince", (vince) => {
    vince.clips = [{ name: "shout", duration: 1, cues: [{ time: 0.5, event: "hey" }] }];
  });
  assert.match(losses.join("\n"), /event/);
});

test("a loop mode, which no cut-out file holds, is named and changes nothing", async () => {
  const game = cutoutGame();
  game.set("characters/vince/animations.json", asFile({ idle: [{ pose: "neutral", ms: 500 }] }));
  const { changes, losses } = await saveWith(game, "characters/vince", (vince) => {
    vince.clips[0].loop = "once";
  });
  assert.deepEqual(touched(changes), []);
  assert.match(losses.join("\n"), /loop=False.*idle/);
});

test("a cut-out rig's new picture leaves a file of its name alone", async () => {
  const game = cutoutGame();
  game.set("characters/vince/overlays/coat/body.png", new TextEncoder().encode("a sketch"));
  const { changes, losses } = await saveWith(game, "characters/vince", (vince) => {
    vince.outfits = [{ id: "coat" }];
    vince.meshes.push({ ...vince.meshes[0], outfit: "coat" });
  });
  const files = ["overlays.json", "overlays/coat/body-2.png"];
  assert.deepEqual(
    [touched(changes).sort(), losses],
    [files.map((file) => `characters/vince/${file}`), []],
  );
});

test("a cut-out scene's edits change only their own keys", async () => {
  const game = cutoutGame();
  const { changes, losses } = await saveWith(game, "scenes/bar", (bar) => {
    const [stool, vince] = bar.items;
    stool.x += 5;
    vince.y -= 50;
    vince.props = ["gun"];
    bar.items.push({ ...vince, id: "twin", x: 20, props: [] });
  });
  assert.deepEqual([touched(changes), losses], [["scenes/bar/scene.json"], []]);
  const expected = jsonIn(game, "scenes/bar/scene.json");
  expected.items[0].pos = [35, 40];
  Object.assign(expected.characters[0], { pos: [200, 200], rig_attachments: ["gun"] });
  expected.characters.push({ name: "twin", source: "vince", pos: [20, 200], layer: "front" });
  assert.deepEqual(jsonIn(changes.written, "scenes/bar/scene.json"), expected);
});

test("a turned character, which a cut-out scene can't hold, is named", async () => {
  const { losses } = await saveWith(cutoutGame(), "scenes/bar", (bar) => {
    bar.items[1].rotation = 10;
  });
  assert.match(losses.join("\n"), /only pictures are turned.*vince/);
});

test("a cut-out scene that is converted looks as it did", async () => {
  const game = cutoutGame();
  const folder = applyTo(scratch("game"), { written: game, removed: [] });
  const render = (name: string) => {
    pliant("render", path.join(folder, "scenes/bar"), "-o", scratch(name));
    return bytesOf(scratch(name));
  };
  const before = render("before.png");
  applyTo(folder, (await saveWith(game, "scenes/bar", () => {}, "pliant")).changes);
  assert.equal(jsonIn(filesIn(folder), "scenes/bar/scene.json").format, "pliant-scene");
  assert.deepEqual(render("after.png"), before);
});
