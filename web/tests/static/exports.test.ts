// Downloads that the page makes with no program behind it, against those of the program.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { PNG } from "pngjs";
import type { Driver } from "../editor/driver.ts";
import { assertSamePixels, filesIn } from "../editor/workshop-bench.ts";
import { pliant, ROOT, scratch } from "../program.ts";
import { downloadOf, unpacked } from "./support.ts";
import { openSample, visitSite } from "./visitor.ts";

const PIP = `${ROOT}/samples/pip`;
const SMALL_WALK = ["--clip", "walk", "--scale", "0.2"];

async function exported(driver: Driver, form: string, prepare = async () => {}): Promise<string> {
  await driver.pick("Export as", form);
  await prepare();
  return downloadOf(driver.page, () => driver.press("Download"));
}

function rendered(name: string, ...words: string[]): string {
  pliant("render", PIP, ...words, "-o", scratch(name));
  return scratch(name);
}

const ffmpeg = (...words: string[]) =>
  execFileSync("ffmpeg", ["-v", "error", ...words, "-"], { maxBuffer: 2 ** 28 });
const pixelsOf = (file: string, ...decoder: string[]) =>
  ffmpeg(...decoder, "-i", file, "-vsync", "0", "-f", "rawvideo", "-pix_fmt", "rgba");

/** The loudness of each tenth of a second. */
function loudness(file: string): number[] {
  const samples = new Float32Array(
    new Uint8Array(ffmpeg("-i", file, "-ac", "1", "-ar", "8000", "-f", "f32le")).buffer,
  );
  return Array.from({ length: Math.floor(samples.length / 800) }, (_, tenth) =>
    Math.hypot(...samples.subarray(800 * tenth, 800 * (tenth + 1))),
  );
}

test("pictures, sheets and video are the program's", async (t) => {
  const driver = await visitSite(t);
  await openSample(driver, "pip");
  await driver.mode("Export");

  const still = await exported(driver, "PNG still", () => driver.type("Scale", 20));
  assertSamePixels(readFileSync(still), readFileSync(rendered("a.png", "--scale", "0.2")), "still");
  const gif = await exported(driver, "GIF of a clip", () => driver.choose("Clip", "walk"));
  assert.ok(pixelsOf(gif).equals(pixelsOf(rendered("a.gif", ...SMALL_WALK))));
  const sheet = await exported(driver, "Sprite sheet", () => driver.choose("Clip", "walk"));
  rendered("native.json", ...SMALL_WALK);
  const page = readFileSync(`${unpacked(sheet, scratch("sheet"))}/pip/pip.png`);
  assertSamePixels(page, readFileSync(scratch("native.png")), "sheet");

  const frames = unpacked(await exported(driver, "PNG frames"), scratch("frames"));
  const truth = pixelsOf(rendered("frame-%d.png", ...SMALL_WALK));
  assert.ok(pixelsOf(`${frames}/pip/%05d.png`).equals(truth));

  const webm = await exported(driver, "WebM video");
  const video = pixelsOf(webm, "-c:v", "libvpx-vp9");
  assert.equal(video.length, truth.length);
  const shown = (pixels: Buffer, at: number) => (pixels[at] * pixels[at | 3]) / 255;
  const error = truth.reduce(
    (sum, _, at) => sum + Math.abs(shown(truth, at) - shown(video, at)),
    0,
  );
  assert.ok(error / truth.length < 3, `off by ${error / truth.length} of 255`);
  assert.equal(video[3], 0);
  const [heard, meant] = [webm, rendered("a.webm", ...SMALL_WALK)].map(loudness);
  assert.ok(Math.max(...meant) > 0.1);
  for (const [tenth, level] of meant.entries()) {
    assert.ok(Math.abs((heard[tenth] ?? level) - level) < 0.15 * Math.max(...meant), `${heard}`);
  }

  const staged = await exported(driver, "PNG still", () =>
    driver.choose("Background", "Scene: camp"),
  );
  assert.equal(PNG.sync.read(readFileSync(staged)).data[3], 255);
});

test("the streaming package has the program's files, and its relay starts", async (t) => {
  const driver = await visitSite(t);
  await openSample(driver, "pip");
  await driver.mode("Export");
  const folder = `${unpacked(await exported(driver, "Streaming package"), scratch("stream"))}/pip`;
  pliant("export", PIP, "--to", "web", "-o", scratch("native/pip"));
  const [ours, native] = [folder, scratch("native/pip")].map(filesIn);
  assert.deepEqual([...ours.keys()], [...native.keys()]);
  const differing = [...ours].filter(([name, bytes]) => Buffer.compare(bytes, native.get(name)));
  // The two compress PNGs differently.
  assert.deepEqual(
    differing.map(([name]) => name),
    ["index.html", "stream/character.pliant"],
  );

  const env = { PLIANT_HOME: scratch("home") };
  const relay = spawn(`${folder}/start-linux.sh`, ["--port", "0", "--no-open"], { env });
  const [address] = await once(createInterface(relay.stdout), "line");
  const info = fetch(`${address}live/info`).then((response) => response.json());
  assert.equal((await info.finally(() => relay.kill())).name, "pip");

  const forMine = () => driver.choose("For", "A game of mine");
  const game = unpacked(await exported(driver, "Ren'Py game", forMine), scratch("game"));
  assert.ok(!readdirSync(`${game}/pip/game`).includes("script.rpy"));
  assert.ok(readdirSync(`${game}/pip/game/pliant/pip`).includes("living.json"));
});
