// examples/web/index.html, set up as its first lines say.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { newTab } from "./browser.ts";
import { ROOT, scratch } from "./program.ts";
import { SITE } from "./site.ts";
import { baked } from "./toy.ts";

test("Pip dresses, aims, jumps and walks", async (t) => {
  mkdirSync(scratch("build"));
  baked(path.join(ROOT, "samples/pip"), "build/pip");
  const page = await newTab(t);
  await page.goto(`${SITE}/examples/web/index.html`);
  const pip = page.locator("pliant-character");
  const actor = await pip.evaluateHandle((element) => element.ready);

  await page.getByLabel("Coat").check();
  assert.ok(await actor.evaluate((actor) => actor.isOn("outfit", "coat")));

  const cues = await pip.evaluateHandle((element) => {
    const names: string[] = [];
    element.addEventListener("cue", ({ detail }) => names.push(detail.name));
    return names;
  });
  const { width, height } = await pip.boundingBox();
  await pip.click({ position: { x: width / 2, y: 0.42 * height } });
  await page.waitForFunction((names) => names.includes("land"), cues);
  assert.equal(await actor.evaluate((actor) => actor.value("mix", "aim")), 1);

  await page.getByLabel("Speed").fill("300");
  await page.waitForFunction(() => document.querySelector("output").value >= 2);
});
