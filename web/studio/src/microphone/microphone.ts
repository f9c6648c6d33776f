// Lip sync, levels and recordings from any input device.

import voiceWasm from "@built/pliant-voice.wasm?url";
import { Voice } from "@pliant/player";
import type { RecordedSound } from "@pliant/video/opus.ts";
import type { ReadonlySignal } from "@preact/signals";
import { Device, type DeviceStatus } from "../devices/device.ts";
import { joinPieces, type SoundPiece } from "./recording.ts";
import tapAddress from "./tap.ts?worker&url";

/** The browser's clean-up would mix the channels, and mangle a virtual device's sound. */
const UNTOUCHED: MediaTrackConstraints = {
  echoCancellation: false,
  noiseSuppression: false,
  autoGainControl: false,
  channelCount: { ideal: 2 },
};

/** Without sound for this long, the mouth doesn't hang open. */
const FRESH_MS = 500;

/** How long the end of a recording waits for sound that is on its way. */
const LAST_PIECE_MS = 300;

/** Only Chromium counts what a track delivers. */
type CountingTrack = MediaStreamTrack & { stats?: { totalFrames: number } };

/**
 * Tells of each piece whether the device gave it. A stalled device's sound goes on as zeros, but
 * so does that of a sound one behind a noise gate, which must be left alone.
 */
function deliveryCheck(track: CountingTrack): (piece: SoundPiece) => boolean {
  let counted: number | undefined;
  return (piece) => {
    if (piece.channels.some((channel) => channel.some((sample) => sample !== 0))) {
      return true;
    }
    const before = counted;
    counted = track.stats?.totalFrames;
    const isCounting = counted === undefined || counted !== before;
    return isCounting && !track.muted && track.readyState === "live";
  };
}

export class Microphone {
  readonly status: ReadonlySignal<DeviceStatus>;
  /** From 0, for a noisy room, to 1, at which whispers count. */
  sensitivity = 0.5;
  readonly #device: Device;
  readonly #listeners = new Set<(piece: SoundPiece) => void>();
  #hearing: { voice: Voice; channelCount: number } | undefined;
  #heardAt = 0;

  constructor() {
    this.#device = new Device({
      kind: "audioinput",
      constraints: () => UNTOUCHED,
      use: (stream, ended) => this.#listen(stream, ended),
    });
    this.status = this.#device.status;
  }

  /** A failure goes to `status`. */
  open(deviceId?: string): Promise<void> {
    return this.#device.open(deviceId);
  }

  close(): void {
    this.#device.close();
  }

  /** The newest values for mouth_open and mouth_shape. */
  mouth(): { open: number; shape: number } {
    const voice = this.#freshVoice();
    return { open: voice?.mouthOpen ?? 0, shape: voice?.mouthShape ?? 0 };
  }

  /** From 0 to 1, for a meter: one for each channel, and none without a device. */
  levels(): number[] {
    const voice = this.#freshVoice();
    const length = this.#hearing?.channelCount ?? 0;
    return Array.from({ length }, (_, channel) => voice?.level(channel) ?? 0);
  }

  /** Keeps the sound from now until `stop`, through any stall or change of device. */
  startRecording(): { stop(): Promise<RecordedSound> } {
    const from = Date.now();
    const pieces: SoundPiece[] = [];
    const keep = (piece: SoundPiece) => pieces.push(piece);
    this.#listeners.add(keep);
    return {
      stop: async () => {
        const to = Date.now();
        await this.#soundUpTo(to);
        this.#listeners.delete(keep);
        return joinPieces(pieces, from, to);
      },
    };
  }

  #freshVoice(): Voice | undefined {
    return performance.now() - this.#heardAt < FRESH_MS ? this.#hearing?.voice : undefined;
  }

  #soundUpTo(time: number): Promise<void> {
    return new Promise((resolve) => {
      const check = (piece: SoundPiece) => piece.endedAt >= time && finish();
      const finish = () => {
        this.#listeners.delete(check);
        resolve();
      };
      this.#listeners.add(check);
      setTimeout(finish, LAST_PIECE_MS);
    });
  }

  // Each opening has a context of its own, since that too can stall, as when headphones are pulled.
  async #listen(stream: MediaStream, ended: AbortSignal): Promise<void> {
    const [track] = stream.getAudioTracks();
    if (!track || typeof AudioWorkletNode !== "function") {
      throw new Error("This browser can't analyse sound. Use a current Chrome, Edge or Firefox.");
    }
    const context = new AudioContext();
    ended.addEventListener("abort", () => context.close().catch(() => {}));
    const channelCount = track.getSettings().channelCount || 2;
    const [voice] = await Promise.all([
      Voice.create(Math.round(context.sampleRate), channelCount, voiceWasm),
      context.audioWorklet.addModule(tapAddress),
    ]).catch((cause: unknown) => {
      throw new Error("Lip sync couldn't be loaded. Start Pliant again, and reload.", { cause });
    });
    if (ended.aborted) {
      return;
    }

    const tap = new AudioWorkletNode(context, "tap", {
      numberOfOutputs: 0,
      channelCount,
      channelCountMode: "explicit",
    });
    const source = context.createMediaStreamSource(stream);
    source.connect(tap);
    const wasDelivered = deliveryCheck(track);
    tap.port.onmessage = ({ data: piece }: MessageEvent<SoundPiece>) => {
      this.#hear(voice, piece);
      if (context.state === "running" && wasDelivered(piece)) {
        this.#device.heard();
      }
    };
    this.#hearing = { voice, channelCount };
    ended.addEventListener("abort", () => {
      tap.port.onmessage = null;
      source.disconnect();
      this.#hearing = undefined;
    });
    this.#keepRunning(context, ended);
  }

  #hear(voice: Voice, piece: SoundPiece): void {
    voice.setSensitivity(this.sensitivity);
    voice.hear(piece.channels);
    this.#heardAt = performance.now();
    for (const listener of this.#listeners) {
      listener(piece);
    }
  }

  /** A browser may hold a context until the page is clicked, or while a call comes in. */
  #keepRunning(context: AudioContext, ended: AbortSignal): void {
    const resume = () => context.resume().catch(() => {});
    let wasHeld = false;
    const check = () => {
      const isHeld = context.state !== "running";
      if (isHeld && wasHeld) {
        this.#device.excuse("The browser has paused the microphone. Click anywhere on this page.");
      } else if (isHeld) {
        void resume();
      } else if (wasHeld) {
        this.#device.heard();
      }
      wasHeld = isHeld;
    };
    const timer = setInterval(check, 500);
    ended.addEventListener("abort", () => clearInterval(timer));
    for (const gesture of ["pointerup", "keydown"]) {
      addEventListener(gesture, resume, { capture: true, signal: ended });
    }
  }
}
