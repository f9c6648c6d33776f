// The camera, and the faces in it. No picture goes anywhere but to the page's own Worker.

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { Device, type DeviceStatus } from "../devices/device.ts";
import { FRAME_RATE, readFrames } from "./frames.ts";
import type { FaceMeasures } from "./measures.ts";
import { Tracker } from "./tracker.ts";

export class Camera {
  /** Tracks a few frames a second, and those in which the eyes stir. */
  lowPower = false;
  /** For each tracked frame, with `performance.now() / 1000` at its capture. */
  onFace?: (face: FaceMeasures | undefined, seconds: number) => void;

  readonly #stream = signal<MediaStream | undefined>(undefined);
  readonly #tracker = new Tracker((face, seconds) => this.onFace?.(face, seconds));
  readonly #device = new Device({
    kind: "videoinput",
    // The network sees a face at 192 pixels, so a larger picture would only cost more.
    constraints: () => ({ width: 640, height: 480, frameRate: FRAME_RATE }),
    use: (stream, ended) => this.#use(stream, ended),
  });

  /** For a preview. */
  readonly stream: ReadonlySignal<MediaStream | undefined> = this.#stream;
  /** "on" once frames are being tracked, whether or not they show a face. */
  readonly status: ReadonlySignal<DeviceStatus> = computed(() => {
    const device = this.#device.status.value;
    return device.state === "on" ? this.#tracker.status.value : device;
  });

  /** Opens that camera, or the usual one. A failure goes to `status`. */
  open(deviceId?: string): Promise<void> {
    return this.#device.open(deviceId);
  }

  close(): void {
    this.#device.close();
    this.#tracker.stop();
  }

  #use(stream: MediaStream, ended: AbortSignal): void {
    this.#stream.value = stream;
    ended.addEventListener("abort", () => {
      this.#stream.value = undefined;
    });
    readFrames(stream, ended, (frame) => {
      this.#device.heard();
      this.#tracker.offer({ frame, seconds: performance.now() / 1000, lowPower: this.lowPower });
    });
  }
}
