import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { Thrift } from "../../studio/src/face/thrift.ts";
import { Tracker } from "../../studio/src/face/tracker.ts";

/** A Tracker on a clock, with Workers that do only as the test says. */
function bench(t: TestContext) {
  const workers = [];
  globalThis.Worker = class {
    frames = [];
    ended = false;
    constructor() {
      workers.push(this);
    }
    postMessage = ({ frame }) => this.frames.push(frame);
    terminate() {
      this.ended = true;
    }
  };
  let now = 0;
  t.mock.method(performance, "now", () => now * 1000);
  const tracker = new Tracker(() => {});
  const offer = (seconds: number) => {
    now = seconds;
    const frame = { seconds, closed: false, close: () => Object.assign(frame, { closed: true }) };
    tracker.offer({ frame, seconds, lowPower: false });
    return frame;
  };
  const answer = (kind: string, cause = "") => workers.at(-1).onmessage({ data: { kind, cause } });
  return { tracker, workers, offer, answer };
}

test("a busy Worker gets only the newest frame, and every other is closed", (t) => {
  const { tracker, workers, offer, answer } = bench(t);
  const frames = [offer(0), offer(0.1)];
  answer("ready");
  frames.push(offer(0.2), offer(0.3), offer(0.4));
  answer("tracked");
  frames.push(offer(0.5));
  tracker.stop();
  assert.deepEqual(workers[0].frames, [frames[1], frames[4]]);
  assert.deepEqual(
    frames.filter((frame) => !frame.closed),
    workers[0].frames,
  );
  assert.ok(workers[0].ended);
});

test("a Worker that stops answering is replaced", (t) => {
  const { tracker, workers, offer, answer } = bench(t);
  offer(0);
  answer("ready");
  answer("tracked");
  offer(1);
  offer(3);
  assert.equal(workers.length, 1);
  offer(10);
  assert.deepEqual([workers.length, workers[0].ended], [2, true]);
  assert.equal(tracker.status.value.state, "stalled");
  answer("ready");
  answer("tracked");
  assert.equal(tracker.status.value.state, "on");
});

test("without WebGL the user is told, and it is tried again now and then", (t) => {
  const { tracker, workers, offer, answer } = bench(t);
  for (let seconds = 0; seconds < 120; seconds += 0.1) {
    offer(seconds);
    if (!workers.at(-1).ended) {
      answer("broken", "graphics");
    }
  }
  assert.equal(tracker.status.value.state, "failed");
  assert.match(tracker.status.value.message, /WebGL.*graphics acceleration/);
  assert.ok(workers.length > 10 && workers.length < 20, `${workers.length}`);
});

test("low power tracks few frames, but all of a blink, and restless eyes cost little more", () => {
  const tracked = (isStirred: (frame: number) => boolean) => {
    const thrift = new Thrift();
    const frames = Array.from({ length: 300 }, (_, frame) => frame);
    return frames.filter((frame) => thrift.allows(frame / 30, isStirred(frame)));
  };
  assert.ok(tracked(() => false).length <= 75);
  assert.ok(tracked(() => true).length <= 100);
  const blink = [101, 102, 103];
  const caught = tracked((frame) => blink.includes(frame));
  assert.ok(blink.every((frame) => caught.includes(frame)));
});
