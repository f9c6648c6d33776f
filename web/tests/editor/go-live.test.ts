// From the editor to the studio.

import assert from "node:assert/strict";
import { copyFileSync, existsSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { SAMPLE, scratch } from "../program.ts";
import type { Driver } from "./driver.ts";
import {
  copyOfFire,
  message,
  savedRootLength,
  setRootLength,
  startServer,
  until,
  visitEditor,
} from "./files-support.ts";

/** On a slow machine the save outlasts the click, and the editor asks for another. */
async function goLive(driver: Driver): Promise<Page> {
  const opened = driver.page.context().waitForEvent("page", { timeout: 120_000 });
  const askedAgain = message(driver.page, "Press Go Live again").waitFor({ timeout: 120_000 });
  await driver.press("Go Live");
  await Promise.race([opened, askedAgain.then(() => driver.press("Go Live"))]);
  const studio = await opened;
  await studio.waitForURL(/^http:\/\/127\.0\.0\.1:55\d\d\/$/);
  return studio;
}

async function infoAt(address: string) {
  return (await fetch(`${address}live/info`)).json();
}

test("Go Live saves and opens the studio, which follows later saves", async (t) => {
  const folder = copyOfFire("live fire");
  const server = await startServer(t, folder);
  const driver = await visitEditor(t, server);
  await setRootLength(driver, 41);
  const studio = await goLive(driver);
  assert.equal(savedRootLength(folder), 41);
  await until(t, async () => (await studio.title()).includes("live fire"));

  const address = studio.url();
  const before = await infoAt(address);
  const reloaded = studio.waitForResponse(`${address}live/character`, { timeout: 120_000 });
  await driver.page.bringToFront();
  await setRootLength(driver, 42);
  await driver.save();
  assert.equal((await reloaded).status(), 200);
  assert.notEqual((await infoAt(address)).version, before.version);
  await studio.close();

  const again = await goLive(driver);
  assert.equal(again.url(), address);
  assert.equal(await server.stop(), 0);
});

test("a picture gets its folder first, so that the studio can follow it", async (t) => {
  copyFileSync(SAMPLE, scratch("loose.png"));
  const driver = await visitEditor(t, await startServer(t, scratch("loose.png")));
  const studio = await goLive(driver);
  assert.ok(existsSync(scratch("loose/character.json")));
  assert.equal((await infoAt(studio.url())).keepsClips, true);
});
