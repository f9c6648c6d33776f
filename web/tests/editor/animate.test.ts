import assert from "node:assert/strict";
import path from "node:path";
import { type TestContext, test } from "node:test";
import { PNG } from "pngjs";
import { difference } from "../browser.ts";
import { edit, ROOT } from "../program.ts";
import { copyOfSample, openEditor, poseOf, savedCharacter } from "./driver.ts";
import { message } from "./files-support.ts";
import { Timeline } from "./timeline.ts";

async function openNewClip(t: TestContext, name: string) {
  const folder = copyOfSample("pip", name);
  const driver = await openEditor(t, folder);
  await driver.mode("Animate");
  await driver.press("New clip");
  const saved = async () => {
    await driver.save();
    return savedCharacter(folder).clips.at(-1);
  };
  return { folder, driver, timeline: new Timeline(driver), keys: driver.page.keyboard, saved };
}

const frames = (things: { time: number }[]) => things.map(({ time }) => Math.round(time * 30));

test("a dragged bone is keyed, and its keys are moved, copied, scaled and shaped", async (t) => {
  const { folder, driver, timeline, keys, saved } = await openNewClip(t, "keyed");
  const chest = (...words: string[]) => poseOf(folder, ...words).bones.chest;
  const { x, y } = chest();

  await timeline.click(10);
  await driver.drag([x, y - 25], [x + 25, y - 25]);
  await timeline.dragInRow("chest", 10, 6);
  await timeline.drag(await timeline.at(8, "chest"), await timeline.at(-0.5, "chest"));
  await keys.press("Control+C");
  await timeline.click(12);
  await keys.press("Control+V");
  await keys.press("Control+A");
  const [lastX, summaryY] = await timeline.at(18, "All keys");
  const [endX] = await timeline.at(30);
  await timeline.drag([lastX + 12, summaryY], [endX + 12, summaryY]);
  let [track] = (await saved()).tracks;
  assert.deepEqual(frames(track.keys), [0, 10, 20, 30]);
  const turn = chest("--clip", "clip", "--time", "0.33333").rotation - chest().rotation;
  assert.ok(Math.abs(turn - 45) < 4, `it turned by ${turn}`);

  // The last key is the highest, so it is at the top of the curve view, and its handle a third down.
  await timeline.click(30, "chest");
  await keys.press("c");
  const [handleX, rulerY] = await timeline.at(30 - 10 / 3);
  const box = await driver.page.locator(".lanes").boundingBox();
  const top = rulerY + 30;
  await timeline.drag([handleX, top + ((box?.height ?? 0) - 58) / 3], [handleX, top]);
  [track] = (await saved()).tracks;
  assert.equal(track.keys[2].ease, "bezier");
  assert.ok(chest("--clip", "clip", "--time", "0.8333").rotation - chest().rotation > 0.6 * turn);
});

test("saved poses become steps, beside a sound, an event and an outfit key", async (t) => {
  const { folder, driver, timeline, keys, saved } = await openNewClip(t, "stepped");
  await driver.press("Save the shown pose");
  await driver.choose("Which bone", "chest");
  await driver.type("Rotation", 20);
  await driver.press("Add step");
  await driver.press("Add watch as a step");
  await timeline.dragInRow("Sequence 1", 9, 6);
  await timeline.dragInRow("Sequence 1", 3, 12);
  await driver.choose("Ease", "Sine out");

  await timeline.click(3);
  const chooser = driver.page.waitForEvent("filechooser");
  await driver.press("Sound");
  const { file } = savedCharacter(folder).sounds[0];
  await (await chooser).setFiles(path.join(ROOT, "samples/pip", file));
  await driver.type("Event", "landed");
  await driver.choose("What to key", "Outfits");
  await driver.choose("coat", "On");
  await keys.press("Control+Z");
  await keys.press("Control+Shift+Z");

  const clip = await saved();
  assert.deepEqual(clip.sequences[0].steps, [
    { pose: "watch", duration: 0.3 },
    { pose: "pose", duration: 0.2, ease: "sine_out" },
  ]);
  assert.deepEqual(clip.cues, [{ time: 0.1, event: "landed", sound: "step_2" }]);
  assert.deepEqual(clip.tracks[0].keys, [
    { time: 0, value: null },
    { time: 0.1, value: true },
  ]);
  const turnOf = (...words: string[]) => poseOf(folder, ...words).bones.chest.rotation;
  assert.ok(Math.abs(turnOf("--clip", "clip", "--time", "0.3") - turnOf() - 20) < 0.01);

  await driver.page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      document.body.dataset.heard = "yes";
      start.call(this);
    };
  });
  await keys.press("Space");
  await driver.page.locator("body[data-heard]").waitFor();
});

test("another character's clips are borrowed, in one undo step", async (t) => {
  const folder = copyOfSample("pip", "borrower");
  const lender = copyOfSample("pip", "lender");
  const keys = [{ time: 0, value: 30 }];
  const tracks = [{ target: "chest", property: "rotation", keys }];
  const clips = ["bow", "wave"].map((name) => ({ name, duration: 1, tracks }));
  edit(lender, (pip) => Object.assign(pip, { layers: [], blends: [], clips }));
  const driver = await openEditor(t, folder);
  const { page } = driver;
  const bow = page.getByRole("option", { name: "bow", exact: true, selected: true });
  await driver.mode("Animate");
  await driver.press("Borrow another character's clips");
  await driver.give("A character's folder…", lender);
  await bow.waitFor();
  await message(page, /take the place of .wave./).waitFor();
  await driver.save();
  const turn = (source: string, clip: string) =>
    poseOf(source, "--clip", clip).bones.chest.rotation;
  for (const { name } of clips) {
    assert.ok(Math.abs(turn(folder, name) - turn(lender, name)) < 0.01);
  }

  await page.keyboard.press("Control+Z");
  await driver.save();
  assert.deepEqual(savedCharacter(folder).clips, savedCharacter(`${ROOT}/samples/pip`).clips);
});

test("onion skins show the frames before and after, faintly", async (t) => {
  const folder = copyOfSample("camp/fire", "onion");
  const { bones, canvas } = savedCharacter(folder);
  const stride = canvas.width;
  const keys = [-stride, stride].map((value, index) => ({ time: 0.2 * index, value }));
  const tracks = [{ target: bones[0].id, property: "x", keys }];
  edit(folder, (fire) =>
    Object.assign(fire, { clips: [{ name: "slide", loop: "once", duration: 0.2, tracks }] }),
  );
  const driver = await openEditor(t, folder);
  const { page } = driver;
  await driver.mode("Animate");
  await new Timeline(driver).click(3);
  for (const key of ["-", "-", "-", "J", "B"]) {
    await page.keyboard.press(key);
  }
  await page.locator(".paper").evaluate((paper) => paper.remove());
  // Where the fire is three frames before, now, and three frames after.
  const views = async () => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const shots: PNG[] = [];
    for (const shift of [-stride, 0, stride]) {
      const [x, y] = await driver.onScreen([bones[0].x + shift, bones[0].y - 30]);
      const clip = { x: Math.round(x), y: Math.round(y), width: 4, height: 4 };
      shots.push(PNG.sync.read(await page.screenshot({ clip })));
    }
    return shots;
  };
  const plain = await views();
  const changes = async () => (await views()).map((it, at) => difference(it, plain[at]).mean);
  const solid = difference(plain[0], plain[1]).mean;

  await page.keyboard.press("O");
  const [before, now, after] = await changes();
  assert.equal(now, 0);
  for (const ghost of [before, after]) {
    assert.ok(ghost > 0.1 * solid && ghost < 0.9 * solid, `${ghost} against ${solid}`);
  }
  await driver.type("Every", 4); // which is beyond both ends
  assert.deepEqual(await changes(), [0, 0, 0]);
});
