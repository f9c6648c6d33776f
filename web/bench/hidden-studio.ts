// xvfb-run node web/bench/hidden-studio.ts
//
// How many poses a viewer gets from a studio whose tab is behind another. Playwright keeps every
// tab awake, so this drives a plain Chromium through its debugging port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { rigged, SAMPLE, scratch } from "../tests/program.ts";
import { cameraFile, framesOf, split, VIDEOS } from "../tests/studio/face-site.ts";
import { eventually, SPEECH, startPlaying, watchPoses } from "../tests/studio/session.ts";

const SECONDS = 10;

test("a hidden studio", async (t) => {
  const { address } = await startPlaying(rigged(SAMPLE, "mika"));
  const browser = spawn("chromium", [
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...["--no-first-run", "--disable-background-networking", "--disable-component-update"],
    ...["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--window-size=900,500"],
    ...["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"],
    `--use-file-for-fake-video-capture=${cameraFile(split(framesOf(VIDEOS.a, 440, 100)), 25)}`,
    `--use-file-for-fake-audio-capture=${SPEECH}`,
    `--user-data-dir=${scratch("profile")}`,
    "--remote-debugging-port=0",
    address,
  ]);
  t.after(() => browser.kill() && once(browser, "exit"));
  let host: string | undefined;
  createInterface(browser.stderr).on("line", (line) => {
    host ??= line.match(/ws:\/\/([^/]+)/)?.[1];
  });
  const { webSocketDebuggerUrl } = await eventually(async () => {
    const tabs = await (await fetch(`http://${host}/json`)).json();
    return tabs.find(({ title }) => title.startsWith("mika")) ?? false;
  });
  const socket = new WebSocket(webSocketDebuggerUrl);
  await once(socket, "open");
  const evaluate = async (expression: string) => {
    const params = { expression, userGesture: true };
    socket.send(JSON.stringify({ id: 1, method: "Runtime.evaluate", params }));
    return JSON.parse((await once(socket, "message"))[0].data).result.result.value;
  };
  await evaluate(`document.querySelectorAll(".inputs .primary").forEach((one) => one.click())`);
  await fetch(`http://${host}/json/new?about:blank`, { method: "PUT" });
  await eventually(() => evaluate("document.hidden"));
  await sleep(30_000); // for the tracker to start, and the browser to begin slowing the tab

  for (const mode of ["usual", "low power"]) {
    const { poses, stop } = await watchPoses(address);
    await sleep(1000 * SECONDS);
    stop();
    const span = (name: string) => {
      const values = poses.map(({ controls }) => controls[name]);
      return (Math.max(...values) - Math.min(...values)).toFixed(1);
    };
    const motion = `yaw spans ${span("head_yaw")}, the mouth ${span("mouth_open")}`;
    console.log(`${mode}: ${poses.length / SECONDS} poses a second; ${motion}`);
    await evaluate(`document.querySelector(".top span input").click()`);
  }
  socket.close();
});
