// What the tests of `./dev package` share: a plain host, and an artist's first steps.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { ROOT, SHARED, scratch } from "../program.ts";

export const PACKAGE = path.join(ROOT, "build/package");
export const EILEEN = path.join(SHARED, "art/portraits/eileen.png");
/** In milliseconds, for a slow and loaded machine. */
export const PATIENCE = 600_000;

export interface Host {
  address: string;
  stop(): Promise<unknown>;
}

/** Python's own file server, which sets no header of note. The site is in a subfolder. */
export async function startPlainHost(folder = PACKAGE): Promise<Host> {
  const words = ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", folder];
  const child = spawn("python", words, { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line");
  const stop = () => {
    child.kill();
    return exited;
  };
  return { address: `${line.match(/\((http:.*)\)/)[1]}site/`, stop };
}

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });

/** A first visit loads the page twice, and shows nothing until the second time. */
export async function visitStartPage(page: Page, address: string): Promise<void> {
  page.context().setDefaultTimeout(PATIENCE);
  await page.goto(address, { waitUntil: "commit" });
  await page.locator(".drop-zone").waitFor();
}

export async function drop(page: Page, name: string, bytes: Buffer): Promise<void> {
  await page.waitForSelector(".drop-zone");
  await page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name));
      const event = new DragEvent("drop", { bubbles: true });
      dispatchEvent(Object.defineProperty(event, "dataTransfer", { value: dataTransfer }));
    },
    [name, bytes.toString("base64")],
  );
}

export const dropFile = (page: Page, file: string) =>
  drop(page, path.basename(file), readFileSync(file));

/** Gives the path of what the action downloads. */
export async function downloadOf(page: Page, action: () => Promise<void>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const file = scratch(download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/** With Info-ZIP, which shares nothing with what wrote it. */
export function unpacked(zip: string, folder: string): string {
  execFileSync("unzip", ["-q", "-o", zip, "-d", folder], {
    env: { ...process.env, LANG: "C.UTF-8" },
  });
  return folder;
}

/** On a slow machine the bake outlasts the click, and the editor asks for another. */
export async function goLive(page: Page): Promise<{ studio: Page; clicks: number }> {
  let clicks = 1;
  const opened = page.context().waitForEvent("page");
  const pressAgain = async () => {
    await page.getByText("Press Go Live again").waitFor();
    clicks++;
    await button(page, "Go Live").click();
  };
  await button(page, "Go Live").click();
  await Promise.race([opened, pressAgain()]);
  const studio = await opened;
  await studio.locator("body[aria-busy=false] .studio").waitFor();
  return { studio, clicks };
}

/** Ends once the canvas has shown a figure in two different poses. */
export async function untilItMoves(page: Page): Promise<void> {
  const canvas = page.locator("canvas").first();
  const poses = new Set<string>();
  const deadline = Date.now() + PATIENCE;
  while (poses.size < 2) {
    const { data } = PNG.sync.read(await canvas.screenshot());
    const colours = new Set(new Uint32Array(new Uint8Array(data).buffer));
    if (colours.size > 500) {
      poses.add(data.toString("base64"));
    }
    if (Date.now() > deadline) {
      throw new Error("no figure moves on the canvas");
    }
  }
}

/** Ends once Eileen's dark blue eyes have gone from the viewport, and come back. */
export function untilEileenBlinks(page: Page): Promise<void> {
  return page.evaluate(() => {
    const EYES = { x: 55, y: 150, width: 170, height: 45 };
    const viewport = document.querySelector<HTMLElement>(".viewport");
    const sheet = new OffscreenCanvas(EYES.width, EYES.height).getContext("2d");
    const blueCount = () => {
      const [left, top, zoom] = viewport.dataset.camera.split(" ").map(Number);
      const box = [
        left + zoom * EYES.x,
        top + zoom * EYES.y,
        zoom * EYES.width,
        zoom * EYES.height,
      ];
      sheet.reset();
      sheet.drawImage(viewport.querySelector("canvas"), ...box, 0, 0, EYES.width, EYES.height);
      const pixels = new Uint32Array(sheet.getImageData(0, 0, EYES.width, EYES.height).data.buffer);
      const isBlue = (pixel: number) => ((pixel >> 16) & 255) > (pixel & 255) + 25;
      const isJustDrawn = pixels.some(Boolean);
      return isJustDrawn ? pixels.filter(isBlue).length : undefined;
    };

    // Each frame counts as 1/30 s, so that a slow machine skips no blink.
    const request = requestAnimationFrame;
    const clock = { real: 0, shown: performance.now() };
    let open = 0;
    let wasShut = false;
    return new Promise<void>((resolve) => {
      window.requestAnimationFrame = (callback) =>
        request((now) => {
          clock.shown += now === clock.real ? 0 : 1000 / 30;
          clock.real = now;
          callback(clock.shown);
          const count = blueCount() ?? Number.NaN;
          open = Math.max(open, count || 0);
          wasShut ||= open > 500 && count < 0.1 * open;
          if (wasShut && count > 0.8 * open) {
            window.requestAnimationFrame = request;
            resolve();
          }
        });
    });
  });
}
