// A running `pliant play`, and pages of it.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Pose } from "../../studio/src/motion/pose.ts";
import { play, ROOT, type Server, SHARED, scratch } from "../program.ts";

/** A copy of the sample, with settings of its own. */
export function pip(name: string): string {
  cpSync(path.join(ROOT, "samples/pip"), scratch(name), { recursive: true });
  return scratch(name);
}

// They outlive the pages, which would log their end as an error.
const servers: Server[] = [];
after(() => Promise.all(servers.map((server) => server.stop())));

export async function startPlaying(source: string, port = "0"): Promise<Server> {
  const server = await play([source, "--no-open", "--port", port]);
  servers.push(server);
  return server;
}

/** Asks again until `check` gives something, or stops throwing. */
export async function eventually<Answer>(check: () => Answer | Promise<Answer>): Promise<Answer> {
  const deadline = Date.now() + 60_000;
  for (;;) {
    try {
      const answer = await check();
      assert.notEqual(answer, false, `never true: ${check}`);
      return answer;
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(100);
    }
  }
}

/** The poses that a viewer is sent, from now until `stop`. The list grows as they come. */
export async function watchPoses(address: string): Promise<{ poses: Pose[]; stop(): void }> {
  const stopper = new AbortController();
  const response = await fetch(`${address}live/events`, { signal: stopper.signal });
  const poses: Pose[] = [];
  const read = async () => {
    let rest = "";
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      const events = (rest + text).split("\n\n");
      rest = events.pop();
      for (const event of events) {
        const data = event.match(/^event: ?pose\ndata: ?(.*)/m)?.[1];
        poses.push(...(data ? [JSON.parse(data)] : []));
      }
    }
  };
  read().catch(() => {});
  return { poses, stop: () => stopper.abort() };
}

export async function storedSettings(address: string) {
  return (await fetch(`${address}live/settings`)).json();
}

/** A chip's name is followed by its key. */
export function chip(page: Page, name: string) {
  return page.locator(`.chips button[title="${name}"]`);
}

/** Makes a page as a browser makes a hidden tab: no animation frames, and timers at 1 Hz. */
export function hideTab(): void {
  const { setTimeout: once, setInterval: often } = globalThis;
  Object.assign(globalThis, {
    requestAnimationFrame: () => 0,
    setTimeout: (call: () => void, delay = 0) => once(call, Math.max(delay, 1000)),
    setInterval: (call: () => void, delay = 0) => often(call, Math.max(delay, 1000)),
  });
  Object.defineProperty(document, "hidden", { value: true });
  Object.defineProperty(document, "visibilityState", { value: "hidden" });
  document.dispatchEvent(new Event("visibilitychange"));
}

export const SPEECH = path.join(SHARED, "faces/arctic-a0009.wav");

/** In low power, since all is drawn and tracked without a GPU. */
export async function startDevices(page: Page): Promise<void> {
  await page.getByLabel("Low power").check();
  await page.getByRole("button", { name: "Start the microphone" }).click();
  await page.getByRole("button", { name: "Start the camera" }).click();
  await page.getByText("Following your face").waitFor({ timeout: 90_000 });
}
