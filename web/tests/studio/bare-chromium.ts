// Chromium as a user has it, driven through its debugging port. Playwright keeps every tab awake,
// and has the browser remember every request, so it would spoil measures of pace and memory.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { SOFTWARE_WEBGL } from "../chromium.ts";
import { scratch } from "../program.ts";
import { eventually } from "./session.ts";

export interface Tab {
  evaluate(expression: string): Promise<unknown>;
  collectGarbage(): Promise<unknown>;
}

async function connect(address: string) {
  const socket = new WebSocket(address);
  await once(socket, "open");
  // No event is subscribed to, so each message answers the call before it.
  return async (method: string, params = {}) => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    return JSON.parse((await once(socket, "message"))[0].data).result;
  };
}

/** It ends with the test. Without `--headless` it needs a display. */
export async function startBareChromium(t: TestContext, flags: string[]) {
  const browser = spawn("chromium", [
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...["--no-first-run", "--disable-background-networking", "--disable-component-update"],
    ...[`--user-data-dir=${scratch("profile")}`, "--remote-debugging-port=0"],
    ...SOFTWARE_WEBGL,
    ...flags,
    "about:blank",
  ]);
  t.after(() => browser.kill() && once(browser, "exit"));
  let address: string | undefined;
  createInterface(browser.stderr).on("line", (line) => {
    address ??= line.match(/ws:\/\/\S+/)?.[0];
  });
  const call = await connect(await eventually(() => address ?? false));
  return {
    /** `options` are those of Target.createTarget. */
    async open(url: string, options = {}): Promise<Tab> {
      const { targetId } = await call("Target.createTarget", { url, ...options });
      const callTab = await connect(new URL(`/devtools/page/${targetId}`, address).href);
      return {
        evaluate: async (expression) =>
          (await callTab("Runtime.evaluate", { expression, userGesture: true })).result.value,
        collectGarbage: () => callTab("HeapProfiler.collectGarbage"),
      };
    },
    processes: async (): Promise<{ id: number; type: string }[]> =>
      (await call("SystemInfo.getProcessInfo")).processInfo,
  };
}

/** Waits for an element of the studio, and clicks it. */
export function click(tab: Tab, selector: string): Promise<unknown> {
  const element = `document.querySelector(${JSON.stringify(selector)})`;
  return eventually(() => tab.evaluate(`Boolean(${element}) && !${element}.click()`));
}

export const LOW_POWER = ".top span[title] input";

export function seesFace(tab: Tab): Promise<unknown> {
  return eventually(() => tab.evaluate(`document.body.innerText.includes("Following your face")`));
}

export async function startBothDevices(tab: Tab): Promise<void> {
  await click(tab, ".inputs .primary");
  await click(tab, ".inputs .primary");
  await seesFace(tab);
}
