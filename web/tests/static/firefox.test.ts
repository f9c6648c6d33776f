// The static site in Debian's Firefox, by Puppeteer: Playwright drives only its own build.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { programPath } from "../chromium.ts";
import { WITH_SHARED } from "../program.ts";
import { until } from "../until.ts";
import { dropFile, EILEEN, PATIENCE, startPlainHost, untilEileenBlinks } from "./support.ts";

const OPTIONS = { ...WITH_SHARED, timeout: 2 * PATIENCE };

test("Firefox loads the site, rigs a picture and plays it, also offline", OPTIONS, async (t) => {
  const host = await startPlainHost();
  t.after(host.stop);
  // Without a display, it has no WebGL.
  const screen = spawn("Xvfb", ["-displayfd", "1"], { stdio: ["ignore", "pipe", "ignore"] });
  const [display] = await once(createInterface(screen.stdout), "line");
  const browser = await launch({
    headless: false,
    env: { ...process.env, DISPLAY: `:${display}` },
    browser: "firefox",
    executablePath: programPath("firefox-esr"),
    extraPrefsFirefox: { "webgl.force-enabled": true },
    defaultViewport: { width: 900, height: 560 },
    timeout: PATIENCE,
    protocolTimeout: PATIENCE,
  }).catch((error) => {
    screen.kill();
    throw error;
  });
  t.after(() => browser.close().finally(() => screen.kill()));
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  const text = (words: string) => page.locator(`::-p-text(${words})`);
  const shows = (words: string) =>
    page.evaluate((part) => document.body.textContent.includes(part), words).catch(() => false);

  // Not by `goto`, which the first visit's reload may cut short.
  await page.evaluate((address) => void location.assign(address), host.address);
  await until(t, () => shows("Works offline."));
  assert.equal(await page.evaluate(() => crossOriginIsolated), true);
  await dropFile(page, EILEEN);
  await text("Rig automatically").click();
  await until(t, () => shows("Looking at the picture"));
  await page.locator(".viewport[aria-busy=false]").wait();
  await untilEileenBlinks(page);
  assert.equal(await shows("simpler planner"), false);

  await host.stop();
  await page.reload();
  await page.locator(".viewport[aria-busy=false]").wait();
  assert.equal(await page.$eval("h1", (heading) => heading.textContent), "eileen");
  assert.deepEqual(errors, []);
});
