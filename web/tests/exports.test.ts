// What `pliant render` writes, played by PixiJS and by Chromium itself.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { type TestContext, test } from "node:test";
import { PNG } from "pngjs";
import { difference, newTab } from "./browser.ts";
import { pliant, ROOT, scratch } from "./program.ts";
import { SITE } from "./site.ts";

const WALK = ["--clip", "walk", "--size", "120x150", "--fps", "10"];
const FRAME_COUNT = 8;

function render(name: string, ...options: string[]): void {
  pliant("render", path.join(ROOT, "samples/pip"), "-o", scratch(name), ...WALK, ...options);
}

render("true_%d.png");
const trueFrame = (index: number) => PNG.sync.read(readFileSync(scratch(`true_${index + 1}.png`)));
const decoded = (address: string) => PNG.sync.read(Buffer.from(address.split(",")[1], "base64"));

async function blankPage(t: TestContext) {
  const page = await newTab(t);
  writeFileSync(scratch("blank.html"), `<!doctype html><link rel="icon" href="data:,">`);
  await page.goto(`${SITE}/blank.html`);
  return page;
}

for (const [name, pageCount, options] of [
  ["one", 1, []],
  ["several", 2, ["--page-size", "280"]],
] as const) {
  test(`PixiJS plays a sheet of ${name === "one" ? "one page" : "several pages"}`, async (t) => {
    render(`${name}.json`, ...options);
    const page = await blankPage(t);
    await page.addScriptTag({ path: path.join(ROOT, "web/node_modules/pixi.js/dist/pixi.min.js") });
    const played = await page.evaluate(async (address) => {
      const { AnimatedSprite, Application, Assets } = globalThis.PIXI;
      const app = new Application();
      await app.init({ width: 120, height: 150, backgroundAlpha: 0, autoStart: false });
      const sheet = await Assets.load(address);
      const sprite = AnimatedSprite.fromFrames(sheet.data.animations.walk);
      sprite.autoUpdate = false;
      sprite.animationSpeed = sheet.data.meta.frameRate / 60;
      sprite.play();
      app.stage.addChild(sprite);
      sprite.update({ deltaTime: 3 }); // to the middle of a frame
      const pictures = [];
      for (let frame = 0; frame <= sprite.totalFrames; frame++) {
        app.render();
        pictures.push(app.canvas.toDataURL());
        sprite.update({ deltaTime: 6 }); // a tenth of a second
      }
      return { pictures, pageCount: 1 + sheet.linkedSheets.length };
    }, `/${name}.json`);

    assert.equal(Math.min(played.pageCount, 2), pageCount);
    assert.equal(played.pictures.length, FRAME_COUNT + 1);
    for (const [index, picture] of played.pictures.entries()) {
      assert.ok(difference(decoded(picture), trueFrame(index % FRAME_COUNT)).mean < 0.5);
    }
  });
}

test("Chromium knows a WebM's length, seeks in it, and shows its alpha", async (t) => {
  render("walk.webm", "--duration", "4");
  const page = await blankPage(t);
  const seen = await page.evaluate(async () => {
    const video = document.createElement("video");
    const shown = () => new Promise((done) => video.requestVideoFrameCallback(done));
    video.src = URL.createObjectURL(await (await fetch("/walk.webm")).blob());
    await shown();
    video.currentTime = 2.75;
    await shown();
    const canvas = Object.assign(document.createElement("canvas"), { width: 120, height: 150 });
    canvas.getContext("2d")?.drawImage(video, 0, 0);
    return { duration: video.duration, picture: canvas.toDataURL() };
  });
  assert.ok(Math.abs(seen.duration - 4) < 0.02);
  const picture = decoded(seen.picture);
  const errors = [26, 27, 28].map((at) => difference(picture, trueFrame(at % FRAME_COUNT)).mean);
  // Small line art loses much to colour at half resolution, but far less than to a frame's motion.
  assert.ok(errors[1] < Math.min(errors[0], errors[2]) / 3, `${errors}`);
  assert.equal(picture.data[3], 0);
});
