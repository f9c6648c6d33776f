// The element's sound in Chromium. Running a script from outside counts as a gesture there, so the
// page reports through its console.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { newTab } from "./browser.ts";
import { scratch } from "./program.ts";
import { open } from "./site.ts";
import { toy } from "./toy.ts";

const file = toy("toy", {
  ambient: [
    { sound: "hum", volume: 0.25 },
    { sound: "hum", volume: 0.125, loop: false },
  ],
});

/** In milliseconds, as long as Playwright waits for anything. */
const PATIENCE = 30_000;

/** Logs each source that starts, each cue, each context's state, and when a signal reaches it. */
const LISTENER = `<script>
  const hero = document.querySelector("pliant-character");
  hero.addEventListener("cue", ({ detail }) => detail.name && console.log("cue"));
  hero.addEventListener("error", (event) => (event.preventDefault(), console.log(event.message)));
  const { connect } = AudioNode.prototype;
  const { start } = AudioBufferSourceNode.prototype;
  AudioNode.prototype.connect = function (next) {
    this.next = next;
    if (next instanceof AudioDestinationNode) {
      const { context } = this;
      const meter = connect.call(this, new AnalyserNode(context));
      const samples = new Float32Array(meter.fftSize);
      context.addEventListener("statechange", () => console.log(context.state));
      const timer = setInterval(() => {
        meter.getFloatTimeDomainData(samples);
        if (samples.some((sample) => sample > 0.05)) {
          clearInterval(timer);
          console.log("audible");
        }
      }, 20);
    }
    return connect.call(this, next);
  };
  AudioBufferSourceNode.prototype.start = function () {
    const gain = this.next.gain.value * this.next.next.gain.value;
    console.log([this.loop ? "loop" : "once", this.buffer.duration.toFixed(2), gain].join(" "));
    start.call(this);
  };
</script>`;

async function listen(t: TestContext, attributes: string) {
  const page = await newTab(t);
  const log: string[] = [];
  page.on("console", (message) => message.type() === "log" && log.push(message.text()));
  const hear = async (text: string) => {
    const deadline = Date.now() + PATIENCE;
    while (!log.includes(text)) {
      assert.ok(Date.now() < deadline, `waited for "${text}", and heard ${[...new Set(log)]}`);
      await setTimeout(20);
    }
  };
  await open(page, `<pliant-character clip="swing" ${attributes}></pliant-character>${LISTENER}`);
  return { page, log, hear };
}

test("sound waits for a gesture, pauses with the character, and stops on removal", async (t) => {
  const { page, log, hear } = await listen(t, 'src="toy.pliant" volume="0.5"');
  await hear("cue");
  await hear("loop 0.50 0.125");
  assert.ok(!log.includes("running") && !log.includes("once 0.05 0.25"));

  await page.mouse.click(500, 20);
  await hear("audible");
  await hear("once 0.05 0.25");
  await hear("once 0.50 0.0625");
  await page.evaluate(() => hero.toggleAttribute("paused"));
  await hear("suspended");
  await page.evaluate(() => hero.remove());
  await hear("closed");
  assert.equal(log.filter((line) => line.startsWith("loop")).length, 1);
});

test("muted, it opens no device; the ambience starts when that ends", async (t) => {
  const { page, log, hear } = await listen(t, 'src="toy.pliant" muted');
  await page.mouse.click(500, 20);
  await hear("cue");
  assert.deepEqual([...new Set(log)], ["cue"]);
  await page.evaluate(() => hero.toggleAttribute("muted"));
  await hear("loop 0.50 0.25");
  await hear("audible");
  await page.evaluate(() => hero.toggleAttribute("muted"));
  await hear("closed");
});

test("a sound that can't be decoded is reported, and the rest plays", async (t) => {
  const bytes = readFileSync(file);
  const tick = bytes.indexOf(readFileSync(scratch("toy/tick.wav")));
  writeFileSync(scratch("deaf.pliant"), bytes.fill(0, tick, tick + 44));
  const { page, hear } = await listen(t, 'src="deaf.pliant"');
  await hear(`this browser can't decode the sound "tick"; use WAV or MP3`);
  await page.mouse.click(500, 20);
  await hear("audible");
});
