// Uses the editor as a person does: with the mouse and the keys. Points are the character's.

import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import type { TestContext } from "node:test";
import type { BrowserContextOptions, FileChooser, Page } from "playwright-core";
import { newTab } from "../browser.ts";
import { pliant, ROOT, scratch, serve } from "../program.ts";

export type Point = readonly [number, number];

export class Driver {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Waits until the viewport shows the last edit. */
  async settle(): Promise<void> {
    await this.page.locator(".viewport[aria-busy=false]").waitFor({ timeout: 120_000 });
  }

  async mode(title: string): Promise<void> {
    await this.page.getByRole("tab", { name: title, exact: true }).click();
    await this.page.evaluate(() => new Promise(requestAnimationFrame)); // the panels have moved
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.settle();
  }

  async onScreen([x, y]: Point): Promise<[number, number]> {
    await this.settle();
    return this.page.locator(".viewport").evaluate(
      (viewport, [x, y]) => {
        const [left, top, zoom] = viewport.dataset.camera.split(" ").map(Number);
        const box = viewport.getBoundingClientRect();
        return [box.left + left + x * zoom, box.top + top + y * zoom];
      },
      [x, y],
    );
  }

  async click(at: Point, clickCount = 1): Promise<void> {
    await this.page.mouse.click(...(await this.onScreen(at)), { clickCount });
  }

  async drag(from: Point, ...way: Point[]): Promise<void> {
    const stops = await Promise.all(way.map((point) => this.onScreen(point)));
    await this.page.mouse.move(...(await this.onScreen(from)));
    await this.page.mouse.down();
    for (const stop of stops) {
      await this.page.mouse.move(...stop, { steps: 2 });
    }
    await this.page.mouse.up();
  }

  press(name: string): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Presses a button that asks for a file or a folder, and chooses it. */
  async give(button: string, files: Parameters<FileChooser["setFiles"]>[0]): Promise<void> {
    const choosing = this.page.waitForEvent("filechooser");
    await this.press(button);
    await (await choosing).setFiles(files);
  }

  /** A row of a list. */
  pick(list: string, name: string): Promise<void> {
    const rows = this.page.getByRole("listbox", { name: list, exact: true });
    return rows.getByRole("option", { name, exact: true }).click();
  }

  async type(field: string, text: string | number): Promise<void> {
    await this.page.getByRole("textbox", { name: field, exact: true }).click();
    await this.page.keyboard.press("Control+A");
    await this.page.keyboard.type(String(text));
    await this.page.keyboard.press("Enter");
  }

  async choose(field: string, label: string): Promise<void> {
    await this.page.getByRole("combobox", { name: field, exact: true }).selectOption({ label });
  }

  async save(): Promise<void> {
    await this.page.keyboard.press("Control+S");
    await this.page.getByRole("button", { name: "Saved", exact: true }).waitFor();
  }
}

/** Runs `pliant edit` until the test ends; without a source, on the start page. */
export async function openEditor(
  t: TestContext,
  source?: string,
  options: BrowserContextOptions = {},
  expectedErrors?: RegExp,
): Promise<Driver> {
  const viewport = { width: 1280, height: 720 };
  const page = await newTab(t, { viewport, ...options }, expectedErrors);
  const server = await serve(["edit", ...(source ? [source] : []), "--port", "0", "--no-open"]);
  t.after(() => server.stop());
  await page.goto(server.address);
  const driver = new Driver(page);
  if (source) {
    await driver.settle();
  }
  return driver;
}

/** A copy of a folder of samples/, to edit. */
export function copyOfSample(sample: string, name: string): string {
  cpSync(path.join(ROOT, "samples", sample), scratch(name), { recursive: true });
  return scratch(name);
}

export function savedCharacter(folder: string) {
  return JSON.parse(readFileSync(path.join(folder, "character.json"), "utf8"));
}

export function poseOf(source: string, ...words: string[]) {
  return JSON.parse(pliant("pose", source, ...words));
}
