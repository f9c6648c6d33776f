// The page for OBS, with Chromium in its place.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { difference, newTab, screenshot, visit } from "../browser.ts";
import { edit, scratch } from "../program.ts";
import { toy } from "../toy.ts";
import {
  chip,
  eventually,
  hideTab,
  pip,
  startPlaying,
  storedSettings,
  watchPoses,
} from "./session.ts";

const SMALL = { viewport: { width: 160, height: 90 } };
const STUDIO = { viewport: { width: 1000, height: 560 } };
const RELAY_GONE = /net::ERR_(CONNECTION|INCOMPLETE|EMPTY)/;

async function pixel(page: Page, x: number, y: number): Promise<number[]> {
  const { data, width } = await screenshot(page);
  return [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
}

async function covered(page: Page): Promise<number> {
  const { data } = await screenshot(page);
  return data.filter((value, at) => at % 4 === 3 && value > 0).length / (data.length / 4);
}

test("it shows the studio's pose on transparency, and asks for no device", async (t) => {
  const source = pip("same");
  edit(source, (character) => {
    // With these, the two pages could never be caught at one moment.
    Object.assign(character, { layers: [], blends: [], parameters: [], clips: [] });
  });
  const { address } = await startPlaying(source);
  const studio = await newTab(t, STUDIO);
  await visit(studio, address);
  await studio.getByText("Controls", { exact: true }).click();
  const sliders = studio.locator(".controls input");
  await sliders.first().waitFor();
  for (const slider of await sliders.all()) {
    await slider.press("End");
  }
  await chip(studio, "beanie").click();
  await studio.getByRole("button", { name: "Whole" }).click();
  await studio.getByRole("button", { name: "Colour" }).click();
  await studio.locator(".preview").evaluate((box: HTMLElement) => {
    box.style.cssText = "position: fixed; inset: 0; width: 320px; height: 180px; border-radius: 0";
  });

  const obs = await newTab(t, { viewport: { width: 320, height: 180 } });
  await obs.addInitScript(() => {
    navigator.mediaDevices.getUserMedia = navigator.mediaDevices.enumerateDevices = () => {
      throw new Error("the page asked for a device");
    };
  });
  await visit(obs, `${address}obs`);
  await eventually(async () => {
    const { visible } = difference(await screenshot(studio), await screenshot(obs));
    assert.ok(visible < 0.001, `${visible} of the pixels differ`);
  });

  await studio.getByRole("button", { name: "Transparent" }).click();
  await eventually(async () => (await pixel(obs, 0, 0))[3] === 0);
  assert.ok((await covered(obs)) > 0.05);
});

test("a hidden studio sends poses by a clock that the browser doesn't slow", async (t) => {
  const { address } = await startPlaying(toy("hidden"));
  const studio = await newTab(t, STUDIO);
  await visit(studio, address);
  for (const lowPower of [false, true]) {
    if (lowPower) {
      await studio.getByLabel("Low power").evaluate((box: HTMLElement) => box.click());
      await eventually(async () => (await storedSettings(address)).lowPower);
    } else {
      await studio.evaluate(hideTab);
    }
    const { poses, stop } = await watchPoses(address);
    await eventually(() => poses.length > 60);
    stop();
    // The shortest gaps tell the clock's rate, however busy this machine is.
    const gaps = poses.slice(1).map(({ time }, index) => time - poses[index].time);
    assert.ok(gaps.sort((a, b) => a - b)[15] < 1 / 20);
  }
});

test("the character appears whichever starts first, and is whole after a restart", async (t) => {
  const source = pip("restart");
  const first = await startPlaying(source);
  const { address } = first;
  const studio = await newTab(t, STUDIO, RELAY_GONE);
  await visit(studio, address);
  await studio.getByRole("button", { name: "Colour" }).click();
  await chip(studio, "happy").click();
  const saving = studio.waitForEvent("download");
  await studio.getByRole("button", { name: "Save the loader" }).click();
  await (await saving).saveAs(scratch("loader.html"));
  await eventually(async () => (await storedSettings(address)).look.some(({ on }) => on));
  await first.stop();
  await studio.getByText("Pliant has stopped").waitFor();

  const obs = await newTab(t, SMALL, RELAY_GONE);
  const refusal = obs.waitForEvent("requestfailed");
  await obs.goto(pathToFileURL(scratch("loader.html")).href);
  await refusal;
  const second = await startPlaying(source, new URL(address).port);
  await obs.locator("body[aria-busy=false]").waitFor();
  assert.equal(obs.url(), `${address}obs`);
  await eventually(async () => assert.deepEqual(await pixel(obs, 0, 0), [0, 177, 64, 255]));

  // What changed while the relay was away reaches a page that stayed open.
  await second.crash();
  await studio.getByRole("button", { name: "Transparent" }).click();
  await startPlaying(source, new URL(address).port);
  await eventually(async () => (await pixel(obs, 0, 0))[3] === 0);
  const { look } = await storedSettings(address);
  assert.ok(look.some(({ name, on }) => name === "happy" && on));

  // With no studio, it lives by itself.
  await studio.close();
  await obs.waitForTimeout(1500);
  const before = await screenshot(obs);
  await eventually(async () => difference(before, await screenshot(obs)).visible > 0.002);
});

/** A clock that stands still: timers only gather, until `runTimers`. */
function stopClock(): void {
  globalThis.timers = [];
  globalThis.setTimeout = (call, delay = 0) => globalThis.timers.push({ call, delay });
}

/** Waits for the page to set a timer, and moves its clock past that. Gives the milliseconds. */
async function runTimers(page: Page): Promise<number> {
  await page.waitForFunction(() => globalThis.timers.length > 0);
  return page.evaluate(() => {
    const due = globalThis.timers.splice(0);
    for (const { call } of due) {
      queueMicrotask(call);
    }
    return Math.max(...due.map(({ delay }) => delay));
  });
}

test("if each request fails once, the page's waits come to under three seconds", async (t) => {
  const { address } = await startPlaying(toy("retried"));
  const loader = await (await fetch(`${address}obs-loader.html`)).text();
  writeFileSync(scratch("retrying.html"), loader.replace(/"http:.*"/, JSON.stringify(address)));
  const obs = await newTab(t, SMALL, /ERR_FAILED|503/);
  await obs.addInitScript(stopClock);
  await obs.route(`${address}ping`, (route) => route.abort(), { times: 1 });
  for (const name of ["events", "character"]) {
    await obs.route(`${address}live/${name}`, (route) => route.fulfill({ status: 503 }), {
      times: 1,
    });
  }

  await obs.goto(pathToFileURL(scratch("retrying.html")).href);
  const forRelay = await runTimers(obs);
  await obs.waitForURL(`${address}obs`);
  const waits = [forRelay, await runTimers(obs), await runTimers(obs)];
  await obs.locator("body[aria-busy=false]").waitFor();

  // A stream that breaks is opened again by the browser, as soon as the relay has told it to.
  const stream = (await fetch(`${address}live/events`)).body.getReader();
  const opening = new TextDecoder().decode((await stream.read()).value);
  await stream.cancel();
  waits.push(Number(opening.match(/^retry: (\d+)$/m)?.[1]));
  assert.ok(Math.min(...waits) >= 100, `${waits} would keep a core busy`);
  assert.ok(waits.reduce((sum, wait) => sum + wait) < 3000, `it waits for ${waits} ms`);
});

test("twelve viewers and the studio in one browser all follow", async (t) => {
  const { address } = await startPlaying(toy("crowd"));
  const first = await newTab(t, SMALL);
  await visit(first, `${address}obs`);
  const context = first.context();
  const studio = await context.newPage();
  await visit(studio, address);
  await studio.getByLabel("Low power").evaluate((box: HTMLElement) => box.click());
  const viewers = [first];
  while (viewers.length < 12) {
    viewers.push(await context.newPage());
    await visit(viewers.at(-1), `${address}obs`);
  }
  const choose = async (kind: string, alpha: number) => {
    await studio.getByRole("button", { name: kind }).dispatchEvent("click");
    for (const viewer of viewers) {
      await eventually(async () => (await pixel(viewer, 0, 0))[3] === alpha);
    }
  };
  await choose("Colour", 255);
  await viewers.shift().close(); // which read the stream for the others
  await choose("Transparent", 0);
});
