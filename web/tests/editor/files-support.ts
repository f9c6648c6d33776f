// What the tests of opening and saving share.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { TestContext } from "node:test";
import type { Locator, Page } from "playwright-core";
import { PNG } from "pngjs";
import { newTab } from "../browser.ts";
import { type Server, scratch, serve } from "../program.ts";
import { copyOfSample, Driver, savedCharacter } from "./driver.ts";

export { until } from "../until.ts";

/** The smallest character among the samples. */
export function copyOfFire(name: string): string {
  return copyOfSample("camp/fire", name);
}

/** With a library of its own for each test, so that `drafts` tells only of that. */
export async function startServer(t: TestContext, source: string, port = "0"): Promise<Server> {
  const env = { ...process.env, PLIANT_HOME: libraryOf(t) };
  const server = await serve(["edit", source, "--port", port, "--no-open"], { env });
  t.after(server.stop);
  return server;
}

function libraryOf(t: TestContext): string {
  return scratch(`library of ${t.name}`);
}

/** The texts of the documents that are drafted on disk. */
export function drafts(t: TestContext): string[] {
  try {
    const files = readdirSync(`${libraryOf(t)}/.state/drafts`, {
      recursive: true,
      withFileTypes: true,
    });
    return files
      .filter((file) => file.isFile() && /^\w+$/.test(file.name))
      .map((file) => JSON.parse(readFileSync(path.join(file.parentPath, file.name), "utf8")).text);
  } catch {
    return []; // there is none yet, or one has just gone
  }
}

/** Its requests may fail, as they do when a server stops, but it may throw nothing. */
export async function visitEditor(t: TestContext, { address }: Server): Promise<Driver> {
  const page = await newTab(t, { viewport: { width: 1280, height: 720 } });
  page.removeAllListeners("console");
  await page.goto(address);
  const driver = new Driver(page);
  await driver.settle();
  return driver;
}

async function selectRoot(driver: Driver): Promise<void> {
  await driver.mode("Bones");
  await driver.page.getByRole("listbox", { name: "Bones" }).getByRole("option").first().click();
}

/** The edit that these tests try to lose. */
export async function setRootLength(driver: Driver, length: number): Promise<void> {
  await selectRoot(driver);
  await driver.type("Length", length);
}

export async function shownRootLength(driver: Driver): Promise<number> {
  await selectRoot(driver);
  return Number(await driver.page.getByRole("textbox", { name: "Length" }).inputValue());
}

export function savedRootLength(folder: string): number {
  return savedCharacter(folder).bones[0].length;
}

export function untilSaved({ page }: Driver): Promise<void> {
  return page.getByRole("button", { name: "Saved", exact: true }).waitFor();
}

export function message(page: Page, text: string | RegExp): Locator {
  return page.locator("[role=status], [role=alert]").filter({ hasText: text });
}

/** Paints every pixel green, and gives the file's new bytes. */
export function repaint(file: string): Buffer {
  const picture = PNG.sync.read(readFileSync(file));
  picture.data.fill(Buffer.from([0, 255, 0, 255]));
  writeFileSync(file, PNG.sync.write(picture));
  return readFileSync(file);
}

export function copiesIn(folder: string): string[] {
  return readdirSync(`${folder}/copies`).map((name) => `${folder}/copies/${name}`);
}
