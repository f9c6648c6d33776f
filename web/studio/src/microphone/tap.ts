// An AudioWorklet that passes a microphone's sound to the page. It runs in a hidden tab too.

import type { SoundPiece } from "./recording.ts";

declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, kind: new () => AudioWorkletProcessor): void;

/** About 10 ms. */
const PIECE_LENGTH = 512;

class Tap extends AudioWorkletProcessor {
  #channels: Float32Array[] = [];
  #filled = 0;

  process([input = []]: Float32Array[][]): boolean {
    const length = input[0]?.length ?? 0;
    if (this.#channels.length !== input.length) {
      const room = Math.ceil(PIECE_LENGTH / length) * length;
      this.#channels = input.map(() => new Float32Array(room));
      this.#filled = 0;
    }
    for (const [index, channel] of input.entries()) {
      this.#channels[index]?.set(channel, this.#filled);
    }
    this.#filled += length;
    if (this.#filled >= PIECE_LENGTH) {
      const piece: SoundPiece = { sampleRate, channels: this.#channels, endedAt: Date.now() };
      this.port.postMessage(piece);
      this.#filled = 0;
    }
    return true;
  }
}

registerProcessor("tap", Tap);
