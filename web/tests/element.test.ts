// <pliant-character> in Chromium.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { difference, newTab, screenshot } from "./browser.ts";
import { scratch } from "./program.ts";
import { open } from "./site.ts";
import { MACHINE, toy } from "./toy.ts";

toy("toy");
toy("machine", { layers: MACHINE });
writeFileSync(scratch("broken.pliant"), "not a character");

/** Gives the page `hero`, the `events` that it has sent, and `frames(count)` to wait with. */
const WATCHER = `<script>
  const hero = document.querySelector("pliant-character");
  const events = [];
  for (const type of ["load", "error", "cue", "finished"]) {
    hero.addEventListener(type, (event) => {
      event.preventDefault();
      events.push([type, event.message ?? event.detail?.name ?? hero.src].join(" "));
    });
  }
  async function frames(count) {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }
</script>`;

async function tabWith(t: TestContext, attributes: string, options = {}): Promise<Page> {
  const page = await newTab(t, options);
  await open(page, `<pliant-character muted ${attributes}>Loading</pliant-character>${WATCHER}`);
  await page.waitForFunction(() => events.length > 0);
  return page;
}

test("attributes and their properties dress the character and choose its clip", async (t) => {
  const page = await tabWith(t, 'src="toy.pliant" clip="swing" outfit="coat" prop="ball" paused');
  const state = () =>
    page.evaluate(async () => {
      await frames(1);
      const { actor } = hero;
      const on = (kind) => actor.rig.names(kind).filter((name) => actor.isOn(kind, name));
      return [actor.status().clip, ...["outfit", "prop", "expression"].flatMap(on)];
    });
  assert.deepEqual(await state(), ["swing", "coat", "ball"]);
  await page.evaluate(() =>
    Object.assign(hero, { clip: null, outfit: "coat, cape", prop: null, expression: "shy" }),
  );
  assert.deepEqual(await state(), ["idle", "cape", "shy"]);
  assert.equal(await page.evaluate(() => hero.actor.status().time), 0);
  assert.equal(
    await page.getByText("Loading").evaluate(() => hero.shadowRoot.querySelector("slot")),
    null,
  );

  await page.evaluate(() => Object.assign(hero, { outfit: "hat", fit: "tight", volume: 2 }));
  assert.deepEqual(await page.evaluate(() => events.slice(1)), [
    'error the character has no outfit "hat"; choose from coat, cape',
    'error there is no fit "tight"; choose from auto, contain, cover',
    "error the volume is 2; give a number from 0 to 1",
  ]);
});

test("cues are events, and a clip that plays once returns to what it interrupted", async (t) => {
  const page = await tabWith(t, 'src="toy.pliant" clip="swing"');
  await page.waitForFunction(() => events.includes("cue step"));
  await page.evaluate(() => hero.play("slide"));
  await page.waitForFunction(() => events.includes("finished slide"));
  assert.equal(await page.evaluate(() => hero.actor.status().clip), "swing");

  await page.evaluate(async () => {
    Object.assign(hero, { src: "machine.pliant", clip: null });
    (await hero.ready).setState("moving");
    events.length = 0;
    hero.play("puff");
    hero.play("slide");
  });
  await page.waitForFunction(() => events.includes("finished slide"));
  assert.equal(await page.evaluate(() => hero.actor.status().state), "moving");
});

test("it is alive unless told otherwise, or the user prefers reduced motion", async (t) => {
  const page = await tabWith(t, 'src="toy.pliant"');
  const breathes = () => page.waitForFunction(() => hero.actor.value("value", "breath") > 0);
  const isStill = () => page.waitForFunction(() => hero.actor.value("value", "breath") === 0);
  await breathes();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await isStill();
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await breathes();
  await page.evaluate(() => hero.setAttribute("alive", "false"));
  await isStill();
});

test("it takes its frame's shape, and maps the pointer for each fit", async (t) => {
  const page = await tabWith(
    t,
    'src="toy.pliant" fit="contain" style="margin-left: 20px; height: 100px"',
  );
  const pointAt = (clientX: number, clientY: number) =>
    page.evaluate((pointer) => Object.values(hero.pointOf(pointer)).map(Math.round), {
      clientX,
      clientY,
    });
  assert.equal(await page.evaluate(() => hero.offsetWidth), 120);
  assert.deepEqual(await pointAt(45, 75), [50, 150]);
  await page.evaluate(() => Object.assign(hero.style, { width: "240px" }));
  assert.deepEqual(await pointAt(105, 75), [50, 150]);
  await page.evaluate(() => hero.setAttribute("fit", "cover"));
  assert.deepEqual(await pointAt(70, 100), [50, 150]);
});

test("a bad source is an error, which a good one mends", async (t) => {
  const page = await tabWith(t, 'src="broken.pliant"');
  const message = await page.evaluate(() => hero.ready.catch((error) => error.message));
  assert.match(message, /.+; .+/);
  assert.ok(await page.evaluate(() => hero.shadowRoot.querySelector("slot") !== null));
  await page.evaluate(async () => {
    hero.src = "toy.pliant";
    await hero.ready;
  });
  assert.deepEqual(await page.evaluate(() => events), [`error ${message}`, "load toy.pliant"]);
});

test("a source that changes while loading gives one load, of the last", async (t) => {
  const page = await tabWith(t, 'src="toy.pliant"');
  await page.route("**/slow.pliant", () => {});
  const requested = page.waitForRequest("**/slow.pliant");
  const ready = page.evaluate(async () => {
    hero.src = "slow.pliant";
    return (await hero.ready).status().state;
  });
  await requested;
  await page.evaluate(() => {
    hero.src = "broken.pliant";
    hero.src = "machine.pliant";
  });
  assert.equal(await ready, "resting");
  assert.deepEqual(await page.evaluate(() => events), ["load toy.pliant", "load machine.pliant"]);
});

test("it survives a move, frees everything on removal, and can come back", async (t) => {
  const page = await tabWith(t, 'src="toy.pliant"');
  const seen = await page.evaluate(async () => {
    const { actor } = hero;
    const gl = hero.shadowRoot.querySelector("canvas").getContext("webgl2");
    document.body.appendChild(document.createElement("div")).append(hero);
    await frames(2);
    const kept = hero.actor === actor && !gl.isContextLost();
    hero.remove();
    await frames(2);
    const freed = !hero.actor && actor.visibleParts().length === 0 && gl.isContextLost();
    document.body.append(hero);
    return { kept, freed, back: (await hero.ready).visibleParts().length > 0 };
  });
  assert.deepEqual(seen, { kept: true, freed: true, back: true });
});

test("off screen its time stands still, and a still character is not drawn again", async (t) => {
  const page = await tabWith(t, 'src="toy.pliant" alive="false"');
  const activity = () =>
    page.evaluate(async () => {
      await frames(4);
      const gl = hero.shadowRoot.querySelector("canvas").getContext("webgl2");
      const before = hero.actor.status().time;
      let drawn = false;
      gl.drawElements = () => {
        drawn = true;
      };
      await frames(4);
      return { timePasses: hero.actor.status().time !== before, drawn };
    });
  assert.deepEqual(await activity(), { timePasses: true, drawn: false });
  await page.evaluate(() => {
    hero.clip = "swing";
    hero.style.marginTop = "3000px";
  });
  assert.deepEqual(await activity(), { timePasses: false, drawn: false });
  await page.evaluate(() => hero.scrollIntoView());
  assert.deepEqual(await activity(), { timePasses: true, drawn: true });
});

test("it recovers from a lost context, outline and all", async (t) => {
  const page = await tabWith(t, 'src="toy.pliant" paused');
  await page.evaluate(() => hero.actor.setOutline(4));
  const before = await screenshot(page);
  await page.evaluate(async () => {
    const canvas = hero.shadowRoot.querySelector("canvas");
    const next = (type) => new Promise((resolve) => canvas.addEventListener(type, resolve));
    const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    extension.loseContext();
    await next("webglcontextlost");
    await frames(2);
    extension.restoreContext();
    await next("webglcontextrestored");
  });
  assert.equal(difference(before, await screenshot(page)).mean, 0);
});
