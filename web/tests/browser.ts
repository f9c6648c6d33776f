// Chromium, and the pictures that it takes.

import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { PNG } from "pngjs";
import { launchChromium } from "./chromium.ts";

const browser = await launchChromium();
after(() => browser.close());

/** A tab that fails the test if it logs an unexpected error. Small, since it draws without a GPU. */
export async function newTab(
  t: TestContext,
  options: BrowserContextOptions = {},
  expected?: RegExp,
): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 760, height: 480 }, ...options });
  const page = await context.newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" || /^WebGL: INVALID|GL_INVALID/.test(message.text())) {
      errors.push(message.text());
    }
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      errors.filter((error) => !expected?.test(error)),
      [],
    );
  });
  return page;
}

export async function visit(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await page.locator("body[aria-busy=false]").waitFor();
}

/** The canvas and what shows through it, once pending changes are drawn. */
export async function screenshot(page: Page): Promise<PNG> {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const clip = (await page.locator("canvas").boundingBox()) ?? undefined;
  return PNG.sync.read(await page.screenshot({ clip, omitBackground: true }));
}

export interface Difference {
  /** Out of 255. */
  mean: number;
  /** The share of pixels that differ enough to see. */
  visible: number;
}

const VISIBLE_DIFFERENCE = 32;

/** Of each pixel's worst premultiplied channel, over the pixels that either picture covers. */
export function difference(a: PNG, b: PNG): Difference {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const errors: number[] = [];
  for (let at = 0; at < a.data.length; at += 4) {
    const [alphaA, alphaB] = [a.data[at + 3], b.data[at + 3]];
    if (alphaA > 0 || alphaB > 0) {
      const errorAt = (i: number) => Math.abs(a.data[i] * alphaA - b.data[i] * alphaB) / 255;
      errors.push(Math.max(Math.abs(alphaA - alphaB), ...[at, at + 1, at + 2].map(errorAt)));
    }
  }
  return {
    mean: errors.reduce((sum, error) => sum + error) / errors.length,
    visible: errors.filter((error) => error > VISIBLE_DIFFERENCE).length / errors.length,
  };
}
