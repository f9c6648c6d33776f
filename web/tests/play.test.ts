// `pliant play` as a server and a process.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { get } from "node:http";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { PROGRAM, play, SAMPLE, scratch } from "./program.ts";

async function statusOf(address: string): Promise<number> {
  const [response] = await once(get(address), "response");
  await response.toArray();
  return response.statusCode;
}

function refusal(...words: string[]): string {
  const result = spawnSync(PROGRAM, ["play", "--no-open", ...words], {
    encoding: "utf8",
    env: { PLIANT_HOME: scratch("library") },
    timeout: 60_000,
  });
  assert.equal(result.status, 1);
  assert.equal(result.stdout, "");
  return result.stderr;
}

function playWithPrograms(folder: string) {
  return play([SAMPLE, "--port", "0"], { env: { PATH: folder, PLIANT_HOME: scratch("library") } });
}

test("a busy port is refused, and Ctrl-C frees it", async (t) => {
  const first = await play([SAMPLE, "--no-open", "--port", "0"]);
  t.after(first.stop);
  const { port } = new URL(first.address);
  assert.match(refusal(SAMPLE, "--port", port), new RegExp(`port ${port} is already in use; `));
  assert.equal(await statusOf(first.address), 200);
  assert.equal(await first.stop(), 0);

  const second = await play([SAMPLE, "--no-open", "--port", port]);
  t.after(second.stop);
  assert.equal(second.address, first.address);
});

test("a source that can't be played starts no server", () => {
  assert.match(refusal(scratch("nobody")), /^pliant: .*nobody: .+; .+\n$/);
});

test("it opens the browser at its address", { timeout: 60_000 }, async (t) => {
  mkdirSync(scratch("bin"));
  const opener = `#!/bin/sh\necho "$1" > "${scratch("opened")}"\n`;
  writeFileSync(scratch("bin/xdg-open"), opener, { mode: 0o755 });
  const { address, stop } = await playWithPrograms(scratch("bin"));
  t.after(stop);
  let opened = "";
  while (!opened) {
    await setTimeout(20, undefined, { signal: t.signal });
    opened = await readFile(scratch("opened"), "utf8").catch(() => "");
  }
  assert.equal(opened, `${address}\n`);
});

test("it serves on where there is no browser to open", async (t) => {
  const { address, stop } = await playWithPrograms(scratch("empty"));
  t.after(stop);
  assert.equal(await statusOf(address), 200);
});
