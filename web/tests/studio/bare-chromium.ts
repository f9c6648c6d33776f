// Chromium as a user has it, driven through its debugging port. Playwright keeps every tab awake,
// and has the browser remember every request, so it would spoil measures of pace and memory.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { SOFTWARE_WEBGL } from "../chromium.ts";
import { scratch } from "../program.ts";
import { eventually } from "./session.ts";

export interface Tab {
  evaluate(expression: string): Promise<unknown>;
  /** In its Workers too. */
  collectGarbage(): Promise<void>;
}

async function connect(address: string) {
  const socket = new WebSocket(address);
  await once(socket, "open");
  const messages = new EventEmitter();
  socket.addEventListener("message", ({ data }) => {
    const { id, method, result, params } = JSON.parse(data);
    messages.emit(String(id ?? method), result ?? params);
  });
  let lastId = 0;
  const call = async (method: string, params = {}, sessionId?: string) => {
    socket.send(JSON.stringify({ id: ++lastId, method, params, sessionId }));
    return (await once(messages, String(lastId)))[0];
  };
  return { call, messages };
}

async function connectTab(address: string): Promise<Tab> {
  const { call, messages } = await connect(address);
  const workers = new Set<string>();
  messages.on("Target.attachedToTarget", ({ sessionId }) => workers.add(sessionId));
  messages.on("Target.detachedFromTarget", ({ sessionId }) => workers.delete(sessionId));
  await call("Target.setAutoAttach", {
    autoAttach: true,
    waitForDebuggerOnStart: false,
    flatten: true,
  });
  return {
    evaluate: async (expression) =>
      (await call("Runtime.evaluate", { expression, userGesture: true })).result.value,
    async collectGarbage() {
      for (const session of [...workers, undefined]) {
        await call("HeapProfiler.collectGarbage", {}, session);
      }
    },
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
  const { call } = await connect(await eventually(() => address ?? false));
  return {
    /** `options` are those of Target.createTarget. */
    async open(url: string, options = {}): Promise<Tab> {
      const { targetId } = await call("Target.createTarget", { url, ...options });
      return connectTab(new URL(`/devtools/page/${targetId}`, address).href);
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
