// @pliant/player as a user gets it: packed, and installed in a project of their own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { newTab } from "./browser.ts";
import { ROOT, scratch } from "./program.ts";
import { open } from "./site.ts";
import { toy } from "./toy.ts";

const run = (program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd: scratch(""), encoding: "utf8" }).trim();

toy("hero");
writeFileSync(scratch("package.json"), '{"type": "module"}');
const archive = run("npm", "pack", "--silent", path.join(ROOT, "build/web"));
run("npm", "install", "--silent", "--offline", "--no-audit", `./${archive}`);

test("it runs in Node, where importing the element is harmless", () => {
  const script = `
    import "@pliant/player/element";
    import { Actor, Rig, Voice } from "@pliant/player";
    const actor = new Actor(await Rig.load("hero.pliant"));
    await Voice.create(48000);
    console.log(actor.hitTest({ x: 50, y: 150 }).name);`;
  assert.equal(run(process.execPath, "--input-type=module", "--eval", script), "hand");
});

test("it plays in a page that has no bundler", async (t) => {
  const page = await newTab(t);
  await open(
    page,
    '<pliant-character src="hero.pliant">',
    "/node_modules/@pliant/player/pliant-character.js",
  );
  const clip = await page
    .locator("pliant-character")
    .evaluate(async (hero) => (await hero.ready).status().clip);
  assert.equal(clip, "idle");
});

test("its types hold by themselves, and hide what is internal", () => {
  const source = `
    import "@pliant/player/element";
    import { type Actor, Player } from "@pliant/player";
    // @ts-expect-error
    import { frameOf } from "@pliant/player";
    const hero = document.querySelector("pliant-character")!;
    const actor: Actor = await hero.ready;
    hero.addEventListener("cue", ({ detail }) => detail.name.length);
    hero.addEventListener("click", (event) => actor.hitTest(hero.pointOf(event))?.name);
    // @ts-expect-error
    actor.hold("angle", "arm", 1);
    // @ts-expect-error
    actor.rig.handle;
    const player = await Player.create(document.createElement("canvas"), "hero.pliant");
    player.frame = actor.rig.canvas;
    // @ts-expect-error
    player.playIdle();`;
  writeFileSync(scratch("game.ts"), source);
  const compiler = path.join(ROOT, "web/node_modules/typescript/bin/tsc");
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  assert.equal(run(process.execPath, compiler, ...options, "game.ts"), "");
});
