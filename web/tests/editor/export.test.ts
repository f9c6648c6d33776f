// Export mode, with the mouse and keys.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { GifReader } from "omggif";
import { pliant, ROOT, scratch, serve } from "../program.ts";
import { copyOfSample, type Driver, openEditor, poseOf } from "./driver.ts";
import { assertSamePixels, bytesOf } from "./workshop-bench.ts";

async function download(editor: Driver): Promise<string> {
  const arriving = editor.page.waitForEvent("download", { timeout: 120_000 });
  await editor.press("Download");
  const file = await arriving;
  await file.saveAs(scratch(file.suggestedFilename()));
  return scratch(file.suggestedFilename());
}

/** A video's container may have a random id. */
function packetsOf(video: string): string {
  const words = ["-v", "error", "-i", video, "-c", "copy", "-f", "framemd5", "-"];
  return execFileSync("ffmpeg", words, { encoding: "utf8" });
}

test("pictures, a page and a zipped folder are downloaded as they were set up", async (t) => {
  const folder = copyOfSample("pip", "pip");
  const editor = await openEditor(t, folder);
  await editor.mode("Export");

  await editor.pick("Export as", "PNG still");
  await editor.choose("Clip", "walk");
  await editor.type("Time", 0.25);
  await editor.type("Scale", 50);
  const words = ["--clip", "walk", "--time", "0.25", "--scale", "0.5"];
  pliant("render", folder, "-o", scratch("native.png"), ...words);
  assertSamePixels(bytesOf(await download(editor)), bytesOf(scratch("native.png")), "the still");

  await editor.pick("Export as", "GIF of a clip");
  await editor.type("Scale", 800);
  await editor.press("Download");
  await editor.press("Cancel");
  await editor.type("Scale", 25);
  await editor.type("Frame rate", 10);
  const gif = await download(editor);
  assert.equal(path.basename(gif), "pip-walk.gif");
  assert.equal(new GifReader(bytesOf(gif)).frameInfo(0).delay, 10);

  await editor.pick("Export as", "Godot scene");
  await editor.choose("Version", "Godot 3");
  const scene = unzipSync(bytesOf(await download(editor)))["pip/pip.tscn"];
  assert.match(new TextDecoder().decode(scene), /^\[gd_scene .*format=2/);
  await editor.page.getByRole("list", { name: "Notes" }).waitFor();

  await editor.pick("Export as", "Web page");
  await editor.page.goto(`file://${await download(editor)}`);
  await editor.page.locator("body[aria-busy=false]").waitFor();
  await editor.page.getByRole("button", { name: "Walk", exact: true }).waitFor();
});

test("a baked file in the folder follows each save, also after a reload", async (t) => {
  const folder = copyOfSample("pip", "hero");
  const baked = path.join(folder, "hero.pliant");
  writeFileSync(baked, "the user's own");
  const editor = await openEditor(t, folder);
  const keep = editor.page.getByRole("checkbox", { name: "Keep a baked file up to date" });
  await editor.mode("Export");
  await editor.save();
  assert.equal(readFileSync(baked, "utf8"), "the user's own");

  await keep.click();
  await editor.press("Replace it");
  await editor.page.getByRole("checkbox", { checked: true, name: "Keep a baked" }).waitFor();
  const before = poseOf(baked);
  assert.deepEqual(before, poseOf(folder));

  await editor.page.reload();
  await editor.settle();
  await editor.mode("Bones");
  await editor.pick("Bones", "head");
  await editor.type("Rotation", 20);
  await editor.save();
  assert.notDeepEqual(poseOf(baked), before);
  assert.deepEqual(poseOf(baked), poseOf(folder));

  await editor.mode("Export");
  await keep.click();
  await editor.page.getByRole("checkbox", { checked: false, name: "Keep a baked" }).waitFor();
  assert.deepEqual([path.join(folder, "exports.json"), baked].map(existsSync), [false, true]);
});

test("video, sheets and scenery come out as from the command line, here or from a server", async (t) => {
  const folder = copyOfSample("pip", "fox");
  const camp = path.join(ROOT, "samples/camp");
  const refusedRender = /^Failed to load resource: the server responded/;
  const editor = await openEditor(t, folder, {}, refusedRender);
  const rendered = (name: string, ...words: string[]) => {
    pliant("render", folder, "-o", scratch(name), "--clip=walk", "--fps=10", ...words);
    return scratch(name);
  };
  const small = (name: string, ...words: string[]) => rendered(name, "--scale=0.25", ...words);
  await editor.mode("Export");

  await editor.pick("Export as", "WebM video");
  await editor.choose("Clip", "walk");
  await editor.type("Scale", 800);
  await editor.press("Download");
  await editor.page.getByText("Drawing frames").waitFor({ timeout: 120_000 });
  await editor.press("Cancel");
  await editor.type("Scale", 25);
  await editor.type("Frame rate", 10);
  assert.equal(packetsOf(await download(editor)), packetsOf(small("native.webm")));
  await editor.page.waitForFunction(() => document.querySelector("video")?.currentTime);

  await editor.pick("Export as", "Sprite sheet");
  await editor.choose("Clip", "walk");
  const sheet = unzipSync(bytesOf(await download(editor)));
  assert.deepEqual(sheet["fox/fox.json"], bytesOf(small("fox.json")));
  assertSamePixels(sheet["fox/fox.png"], bytesOf(scratch("fox.png")), "the sheet");

  await editor.pick("Export as", "PNG frames");
  const sky = path.join(camp, "art/sky.png");
  const choosing = editor.page.waitForEvent("filechooser");
  await editor.choose("Background", "A picture file…");
  await (await choosing).setFiles(sky);
  await editor.choose("Background", "sky.png");
  small("step%d.png", "--background", sky);
  const frames = unzipSync(bytesOf(await download(editor)));
  assertSamePixels(frames["frame_0002.png"], bytesOf(scratch("step2.png")), "the second frame");

  await editor.pick("Export as", "MP4 video");
  await editor.choose("Background", "Scene: camp");
  await editor.choose("Size", "512 × 512");
  const inCamp = rendered("native.mp4", "--size=512x512", "--background", camp);
  assert.equal(packetsOf(await download(editor)), packetsOf(inCamp));

  const service = await serve(["serve", "--port", "0", "--token", "sesame"]);
  t.after(service.stop);
  await editor.pick("Export as", "GIF of a clip");
  await editor.choose("Background", "A colour");
  await editor.choose("Size", "Fit the character");
  await editor.type("Server", service.address);
  await editor.press("Download");
  await editor.page.getByText("token is missing or wrong").waitFor({ timeout: 120_000 });
  await editor.page.getByLabel("Token").fill("sesame");
  const gif = bytesOf(await download(editor));
  assert.deepEqual(gif, bytesOf(small("native.gif", "--background=white")));
});
