// The page's side of the tracking Worker: hands it the newest frame, and replaces it if it breaks.

import { type ReadonlySignal, signal } from "@preact/signals";
import type { DeviceStatus } from "../devices/device.ts";
import type { FaceMeasures } from "./measures.ts";
import type { Answer, Request } from "./protocol.ts";

const WORKER = "tracking/worker.js";

/** A Worker that is silent for longer has died. Its first frame includes setting up the network. */
const SECONDS_TO_START = 60;
const SECONDS_TO_ANSWER = 5;

const FAILURES_TO_REPORT = 3;
const LONGEST_PAUSE = 10;

const STARTING: DeviceStatus = { state: "starting", message: "" };
const MESSAGES = {
  graphics:
    "Face tracking needs WebGL, which the browser doesn't give. " +
    "Turn on graphics acceleration in its settings, and restart it.",
  other:
    "Face tracking won't start. Check that the program behind this page still runs, " +
    "and reload the page in a current Chrome, Edge or Firefox.",
};

const now = () => performance.now() / 1000;

/** It keeps no timers, which a hidden tab would slow: the frames that come drive it. */
export class Tracker {
  readonly #status = signal(STARTING);
  readonly status: ReadonlySignal<DeviceStatus> = this.#status;
  readonly #onFace: (face: FaceMeasures | undefined, seconds: number) => void;
  #worker: Worker | undefined;
  /** When the answer that is awaited will be too late. */
  #dueAt: number | undefined;
  #waiting: Request | undefined;
  #hasTracked = false;
  #failures = 0;
  #restartAt = 0;

  constructor(onFace: (face: FaceMeasures | undefined, seconds: number) => void) {
    this.#onFace = onFace;
  }

  /** Takes over the frame. While the Worker is busy, it replaces any other that waits. */
  offer(request: Request): void {
    this.#waiting?.frame.close();
    this.#waiting = request;
    if (now() > (this.#dueAt ?? Infinity)) {
      this.#fail("other");
    }
    if (!this.#worker && now() >= this.#restartAt) {
      this.#start();
    }
    this.#sendWaiting();
  }

  /** Frees everything. The next frame starts it anew. */
  stop(): void {
    this.#endWorker();
    this.#waiting?.frame.close();
    this.#waiting = undefined;
    this.#failures = 0;
    this.#restartAt = 0;
    this.#status.value = STARTING;
  }

  #start(): void {
    this.#worker = new Worker(WORKER);
    this.#worker.onmessage = ({ data }: MessageEvent<Answer>) => this.#hear(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#fail("other");
    };
    this.#dueAt = now() + SECONDS_TO_START;
  }

  #sendWaiting(): void {
    if (this.#worker && this.#waiting && this.#dueAt === undefined) {
      this.#worker.postMessage(this.#waiting, [this.#waiting.frame]);
      this.#waiting = undefined;
      this.#dueAt = now() + (this.#hasTracked ? SECONDS_TO_ANSWER : SECONDS_TO_START);
    }
  }

  #hear(answer: Answer): void {
    if (answer.kind === "broken") {
      this.#fail(answer.cause);
      return;
    }
    this.#dueAt = undefined;
    this.#sendWaiting();
    if (answer.kind === "tracked") {
      if (!this.#hasTracked) {
        this.#hasTracked = true;
        this.#failures = 0;
        this.#status.value = { state: "on", message: "" };
      }
      this.#onFace(answer.face, answer.seconds);
    }
  }

  #fail(cause: keyof typeof MESSAGES): void {
    this.#endWorker();
    this.#restartAt = now() + Math.min(this.#failures, LONGEST_PAUSE);
    this.#failures += 1;
    this.#status.value =
      this.#failures >= FAILURES_TO_REPORT
        ? { state: "failed", message: MESSAGES[cause] }
        : { state: "stalled", message: "Face tracking has stopped, and is being restarted." };
  }

  #endWorker(): void {
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.onerror = null;
      this.#worker.terminate();
    }
    this.#worker = undefined;
    this.#dueAt = undefined;
    this.#hasTracked = false;
  }
}
