// Real faces, through Chromium's camera and MediaPipe.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import type { Page } from "playwright-core";
import type { FaceMeasures } from "../../studio/src/face/measures.ts";
import { scratch, WITH_SHARED } from "../program.ts";
import {
  cameraFile,
  faceBench,
  feed,
  framesOf,
  NOBODY,
  split,
  VIDEOS,
  watchCamera,
} from "./face-site.ts";
import { blinksIn, curve, largest, type Moment, replay, type Sight, Sitting } from "./faces.ts";
import { eventually, hideTab } from "./session.ts";

const { a, b, woman } = VIDEOS;
const ROLLS = [-25, -10, 10, 25];

/** Model-labelled frames. Sides are the picture's. */
function stills(): Record<string, Buffer> {
  return {
    ahead: framesOf(a, 40, 1),
    ...Object.fromEntries(ROLLS.map((roll) => [`roll ${roll}`, framesOf(a, 40, 1, `${roll}`)])),
    left: framesOf(a, 490, 1),
    right: framesOf(a, 522, 1),
    down: framesOf(a, 565, 1),
    up: framesOf(a, 605, 1),
    brows: framesOf(a, 72, 1),
    smile: framesOf(a, 190, 1),
    gape: framesOf(a, 288, 1),
    shut: framesOf(b, 97, 1),
    nobody: NOBODY,
    "her left": framesOf(woman, 7, 1),
    "her right": framesOf(woman, 13, 1),
  };
}

describe("the camera", WITH_SHARED, () => {
  const { open, address } = faceBench();

  /** The network takes a few frames to settle after a cut, so the film loops until each had them. */
  async function settledFaces(page: Page, shots: Record<string, Buffer>) {
    const names = Object.keys(shots);
    cameraFile(Object.values(shots), 15, 18);
    const newSights = await watchCamera(page);
    const sights: Sight[] = [];
    const faces: Record<string, FaceMeasures | undefined> = {};
    await eventually(async () => {
      sights.push(...(await newSights()));
      for (const [at, { face, stamp }] of sights.entries()) {
        if (sights[at - 2]?.stamp === stamp) {
          faces[names[stamp]] = face;
        }
      }
      return names.every((name) => name in faces);
    });
    return faces;
  }

  test("follows a face in a hidden tab, and asks no other address", async (t) => {
    const page = await open(t, hideTab);
    const asked: string[] = [];
    page.context().on("request", (request) => asked.push(`${request.method()} ${request.url()}`));
    const faces = await settledFaces(page, stills());
    const shown = (name: string, mirror = false): Moment =>
      Sitting.settled({ mirror }, faces.ahead).hold(1, faces[name]);

    await t.test("roll is within 3 degrees", () => {
      const errors = ROLLS.map((roll) => shown(`roll ${roll}`).head_roll - roll);
      t.diagnostic(`errors: ${errors.map((error) => error.toFixed(2))}`);
      assert.ok(largest(errors) < 3);
    });
    await t.test("the head turns as the person does", () => {
      assert.ok(shown("left").head_yaw < -15 && shown("right").head_yaw > 15);
      assert.ok(shown("her left").head_yaw < -25 && shown("her right").head_yaw > 25);
      assert.ok(shown("down").head_pitch < -10 && shown("up").head_pitch > 10);
      assert.ok(shown("left", true).head_yaw > 15);
    });
    await t.test("eyes that stay on the camera look against the turn, and stay open", () => {
      assert.ok(shown("left").gaze_x > 0.2 && shown("right").gaze_x < -0.2);
      assert.ok(shown("down").gaze_y > 0.2 && shown("up").gaze_y < -0.2);
      for (const name of ["left", "right", "down", "up", "roll 25", "her right"]) {
        assert.ok(shown(name).eye_left_open > 0.9, name);
      }
    });
    await t.test("eyes, brows and mouth follow, and leave the head alone", () => {
      assert.deepEqual([shown("shut").eye_left_open, shown("shut").eye_right_open], [0, 0]);
      assert.ok(shown("brows").brow_left_y > 0.5 && shown("brows").brow_right_y > 0.5);
      assert.ok(shown("gape").mouth_open > 0.9 && shown("up").mouth_open === 0);
      assert.ok(shown("smile").mouth_shape > 0.4 && shown("smile").mouth_smile > 0.4);
      const faceMoves = ["brows", "smile", "gape"].map((name) => shown(name));
      assert.ok(largest(curve(faceMoves, "head_pitch")) < 3);
    });
    assert.equal(faces.nobody, undefined);
    assert.ok(asked.some((request) => request.endsWith(".wasm")));
    assert.deepEqual(
      asked.filter((request) => !request.startsWith(`GET ${address()}tracking/`)),
      [],
    );
  });

  test("works without a track processor, and outlives a crash and a lost context", async (t) => {
    const page = await open(t, hideTab, () => {
      globalThis.MediaStreamTrackProcessor = undefined;
    });
    cameraFile([framesOf(a, 40, 1)], 15);
    const newSights = await watchCamera(page);
    const seesAFace = () => eventually(async () => (await newSights()).some(({ face }) => face));
    await seesAFace();
    const mishaps = [
      "setTimeout(() => { throw new Error('crash') })",
      "document.createElement('canvas').getContext('webgl2')" +
        ".getExtension('WEBGL_lose_context').loseContext()",
    ];
    const trackers = () => page.workers().filter((worker) => worker.url().includes("tracking/"));
    for (const mishap of mishaps) {
      const replaced = page.waitForEvent("worker");
      await trackers().at(-1).evaluate(mishap);
      await replaced;
      await newSights();
      await seesAFace();
      assert.equal(await page.evaluate("camera.status.value.state"), "on");
    }
    await page.evaluate("camera.close()");
    await eventually(() => page.workers().length === 0);
    assert.equal(await page.evaluate("camera.stream.value"), undefined);
  });

  test("a blink arrives from a live camera, and one that stalls is reopened", async (t) => {
    const page = await open(t);
    cameraFile(split(framesOf(b, 410, 20)), b.rate);
    const newSights = await watchCamera(page);
    const sights: Sight[] = [];
    await eventually(async () => {
      sights.push(...(await newSights()));
      return blinksIn(replay(sights)).length > 0;
    });

    const states = await page.evaluateHandle(() => {
      const states = [];
      camera.status.subscribe(({ state, message }) => states.push(`${state} ${message}`));
      // Its frames end, though it still claims to be live.
      const [track] = camera.stream.value.getTracks();
      track.stop();
      Object.defineProperty(track, "readyState", { value: "live" });
      return states;
    });
    await eventually(async () =>
      assert.match(`${await states.jsonValue()}`, /stalled The camera has stopped.*,on $/),
    );
  });

  test("a real blink arrives once, at the most smoothing and in low power too", async (t) => {
    const page = await open(t);
    const [first, count] = [400, 32];
    const frames = framesOf(b, first, count);
    for (const lowPower of [false, true]) {
      const sights = await feed(page, frames, b.rate, lowPower);
      const moments = replay(sights, { smoothing: 1 });
      const blinks = blinksIn(moments).map((time) => first + time * b.rate);
      assert.equal(blinks.length, 1);
      assert.ok(blinks[0] >= 418 && blinks[0] <= 422, `${blinks}`);
      assert.ok(moments.at(-1).eye_left_open > 0.95);
      assert.ok(lowPower ? sights.length < count / 2 : sights.length === count);
    }
  });

  test("a tracked frame leaves nothing behind in MediaPipe's memory", async (t) => {
    const page = await open(t);
    // Blocks of this size fit where a frame's landmarks would stay.
    const holes = () =>
      page.workers()[0].evaluate(() => {
        const { _malloc, _free, HEAP8 } = globalThis.createMediapipeSolutionsPackedAssets;
        globalThis.end ??= HEAP8.length;
        const blocks = [_malloc(4096)];
        while (blocks.at(-1) < globalThis.end) {
          blocks.push(_malloc(4096));
        }
        blocks.forEach(_free);
        return blocks.length;
      });
    await feed(page, framesOf(b, 400, 10), b.rate);
    const before = await holes();
    await feed(page, framesOf(b, 410, 30), b.rate);
    assert.ok(before - (await holes()) < 20); // a leak takes 60
  });

  test("MediaPipe comes with its licence", () => {
    const notice = readFileSync(scratch("site/licences/mediapipe.txt"), "utf8");
    assert.match(notice, /Apache License.*MediaPipe.*END OF TERMS AND CONDITIONS/s);
  });
});
