// The pages of examples/web, set up as their first lines say.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { newTab } from "./browser.ts";
import { ROOT, scratch } from "./program.ts";
import { SITE } from "./site.ts";
import { baked } from "./toy.ts";

mkdirSync(scratch("build"));
baked(path.join(ROOT, "samples/pip"), "build/pip");

test("Pip dresses, aims, jumps and walks", async (t) => {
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

test("a thousand Pips take one draw call", async (t) => {
  const page = await newTab(t);
  await page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext;
    const { drawElements } = prototype;
    const draws: number[] = [];
    prototype.drawElements = function (mode, count, ...rest) {
      draws.push(count / 3);
      drawElements.call(this, mode, count, ...rest);
    };
    // One frame is enough, and software WebGL takes seconds for each.
    const request = requestAnimationFrame;
    const requestAnimationFrameOnce = (frame) => (draws.length > 0 ? 0 : request(frame));
    Object.assign(window, { draws, requestAnimationFrame: requestAnimationFrameOnce });
  });
  await page.goto(`${SITE}/examples/web/crowd.html`);
  await page.getByText("Actors: 1000.").waitFor();
  const draws = await page.evaluate("draws");
  assert.equal(draws.length, 1);
  assert.ok(draws[0] > 1000 * 700, `only ${draws[0]} triangles`);
});
