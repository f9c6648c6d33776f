// The viewer in Chromium.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { difference, newTab, screenshot, visit } from "./browser.ts";
import { edit, pliant, rigged, SAMPLE, scratch } from "./program.ts";
import { MACHINE, toy } from "./toy.ts";

// The wave stays inside this canvas, which is therefore the frame of `pliant render` too.
const CANVAS = { x: -120, y: -120, width: 1040, height: 1280 };
const FRAME = `frame=${Object.values(CANVAS)}`;

const mika = rigged(SAMPLE, "mika");
edit(mika, (character) => {
  character.canvas = CANVAS;
});
const address = exported(mika, "mika");

function exported(source: string, name: string): string {
  pliant("export", source, "--to", "web", "-o", scratch(`${name}.html`));
  return pathToFileURL(scratch(`${name}.html`)).href;
}

function rendered(...options: string[]): PNG {
  pliant("render", mika, ...options, "-o", scratch("render.png"), "--force");
  return PNG.sync.read(readFileSync(scratch("render.png")));
}

function assertSame(a: PNG, b: PNG): void {
  assert.equal(difference(a, b).mean, 0);
}

function assertMoved(a: PNG, b: PNG): void {
  assert.ok(difference(a, b).visible > 0.001);
}

const button = (page: Page, name: string, pressed?: boolean) =>
  page.getByRole("button", { name, pressed, exact: true });

const POSES = [
  { name: "the rest pose", query: "time=0", options: [] },
  { name: "mid-clip", query: "clip=wave&time=0.81", options: ["--clip", "wave", "--time", "0.81"] },
];
const SIZES = [
  { scale: 1, deviceScaleFactor: 1 },
  { scale: 0.5, deviceScaleFactor: 2 },
  { scale: 0.2, deviceScaleFactor: 1 },
];

for (const { name, query, options } of POSES) {
  for (const { scale, deviceScaleFactor } of SIZES) {
    test(`${name} at scale ${scale} matches the CPU render`, async (t) => {
      const expected = rendered(...options, "--scale", String(scale));
      const width = expected.width / deviceScaleFactor;
      const height = expected.height / deviceScaleFactor;
      const page = await newTab(t, { viewport: { width, height }, deviceScaleFactor });
      await visit(page, `${address}?bare&${FRAME}&${query}`);
      const { mean, visible } = difference(await screenshot(page), expected);
      t.diagnostic(`mean difference ${mean.toFixed(3)}, visible in ${visible.toFixed(5)}`);
      // Rounding alone gives a mean under 1; mipmaps half a level off give over 5.
      assert.ok(mean < 2 && visible < 0.001);
    });
  }
}

test("it starts on idle, moves, and pauses by button or keyboard", async (t) => {
  const page = await newTab(t);
  await visit(page, address);
  await button(page, "Idle", true).waitFor();
  const first = await screenshot(page);
  await page.waitForTimeout(400);
  await button(page, "Pause").click();
  const paused = await screenshot(page);
  assertMoved(first, paused);
  await page.waitForTimeout(200);
  assertSame(paused, await screenshot(page));

  await page.locator("canvas").click();
  await page.keyboard.press("Space");
  await button(page, "Pause").waitFor();
});

test("a button plays its clip, which returns to the loop before it if it has an end", async (t) => {
  const page = await newTab(t);
  await visit(page, `${address}?clip=walk&time=0.8`);
  await button(page, "Walk", true).waitFor();
  await button(page, "Play").waitFor();
  const pressed = await button(page, "Jump").evaluate((element: HTMLElement) => {
    element.click();
    return element.ariaPressed;
  });
  assert.equal(pressed, "true");
  await button(page, "Walk", true).waitFor();
});

test("a slider poses the character until it is reset", async (t) => {
  const page = await newTab(t);
  await visit(page, `${address}?time=0`);
  const rest = await screenshot(page);
  await page.getByRole("slider", { name: "Head roll" }).press("End");
  assertMoved(rest, await screenshot(page));
  await button(page, "Reset").click();
  assertSame(rest, await screenshot(page));

  await page.getByRole("radio", { name: "Green" }).check();
  assert.deepEqual([...(await screenshot(page)).data.subarray(0, 4)], [0, 177, 64, 255]);
});

const sectionsOf = (page: Page) => page.getByRole("heading", { level: 2 }).allTextContents();

test("a rig gets a section for each kind of thing that it has, and they work", async (t) => {
  const page = await newTab(t);
  await visit(page, `${address}?time=0`);
  assert.deepEqual(await sectionsOf(page), ["Clips", "Expressions", "Controls", "Background"]);
  assert.equal(await page.getByRole("switch", { name: "Sound" }).count(), 0);

  pliant("export", toy("toy", { layers: MACHINE }), "--to", "web", "-o", scratch("toy.html"));
  await visit(page, `${pathToFileURL(scratch("toy.html"))}?time=0`);
  const all = "Clips States Parameters Outfits Props Expressions Poses Controls Background";
  assert.deepEqual(await sectionsOf(page), all.split(" "));
  assert.ok(await page.getByRole("switch", { name: "Sound" }).isChecked());
  let before = await screenshot(page);
  for (const name of ["Coat", "Cape", "Ball", "Shy", "Lean"]) {
    await button(page, name, false).click();
    const now = await screenshot(page);
    assertMoved(before, now);
    before = now;
  }
  await button(page, "Coat", false).waitFor();

  await button(page, "Play").click();
  await button(page, "Go").click();
  await button(page, "Moving", true).waitFor();
  await page.getByRole("switch", { name: "Busy" }).check();
  await button(page, "Resting", true).waitFor();
});

test("a slider follows the clip and life until it is dragged", async (t) => {
  pliant("export", toy("puffer"), "--to", "web", "-o", scratch("puffer.html"));
  const page = await newTab(t);
  await visit(page, `${pathToFileURL(scratch("puffer.html"))}?clip=puff&time=0.25`);
  const slider = page.getByRole("slider", { name: "Breath" });
  const shows = (text: string) =>
    page.getByRole("region", { name: "Controls" }).getByText(text).waitFor();
  await shows("0.25");
  await slider.press("Home");
  await button(page, "Play").click();
  await button(page, "Idle", true).waitFor();
  assert.equal(await slider.inputValue(), "0");

  await button(page, "Reset").click();
  await page.waitForTimeout(300); // the crossfade
  await page.getByRole("switch", { name: "Alive" }).check();
  await page.waitForFunction((input) => input.valueAsNumber > 0.3, await slider.elementHandle());
});

test("it follows a resize, down to a phone's width", async (t) => {
  const viewport = { width: 360, height: 640 };
  const [resized, fresh] = [await newTab(t), await newTab(t, { viewport })];
  await visit(resized, `${address}?time=0`);
  await visit(fresh, `${address}?time=0`);
  await resized.setViewportSize(viewport);
  const shot = await screenshot(resized);
  assert.equal(shot.width, viewport.width);
  assertSame(shot, await screenshot(fresh));
});

test("it recovers from a lost context", async (t) => {
  const page = await newTab(t);
  await visit(page, `${address}?clip=wave&time=0.8`);
  const before = await screenshot(page);
  const extension = await page.evaluateHandle(() =>
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
  );
  await extension.evaluate((context) => context?.loseContext());
  await page.getByRole("alert").waitFor();
  await extension.evaluate((context) => context?.restoreContext());
  await page.getByRole("alert").waitFor({ state: "hidden" });
  assertSame(before, await screenshot(page));
});

test("it says what is wrong with the address or the browser", async (t) => {
  const page = await newTab(t);
  const messageAt = async (query: string) => {
    await visit(page, address + query);
    return page.getByRole("alert").innerText();
  };
  assert.match(await messageAt("?clip=fly"), /no clip "fly"; choose from .*wave/);
  assert.match(await messageAt("?time=soon"), /time=soon; give seconds/);
  assert.match(await messageAt("?frame=1,2,3"), /frame=1,2,3; give x,y,width,height/);
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  assert.match(await messageAt(""), /no WebGL2; /);
});

test("the character's name stays text", async (t) => {
  const name = `<b>"%CORE%"&ミカ`;
  copyFileSync(SAMPLE, scratch(`${name}.png`));
  const page = await newTab(t);
  await visit(page, exported(scratch(`${name}.png`), "named"));
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.equal(await page.getByRole("heading", { level: 1 }).innerText(), name);
});

test("a portrait that is cut off sits on the bottom of the stage", async (t) => {
  const whole = PNG.sync.read(readFileSync(SAMPLE));
  const bust = new PNG({ width: whole.width, height: Math.round(0.56 * whole.height) });
  PNG.bitblt(whole, bust, 0, 0, bust.width, bust.height);
  writeFileSync(scratch("bust.png"), PNG.sync.write(bust));
  const file = exported(rigged(scratch("bust.png"), "bust"), "bust");

  const page = await newTab(t, { viewport: { width: 300, height: 600 } });
  await visit(page, `${file}?bare&clip=idle&time=1`);
  const { data, width, height } = await screenshot(page);
  const alphaAtCentreOf = (row: number) => data[4 * (row * width + width / 2) + 3];
  assert.equal(alphaAtCentreOf(height - 1), 255);
  assert.equal(alphaAtCentreOf(height / 2), 0);
});

test("the page asks for nothing but itself", async (t) => {
  const page = await newTab(t);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await visit(page, address);
  assert.deepEqual(requests, [address]);
});
