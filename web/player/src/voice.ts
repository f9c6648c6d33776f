// Lip sync. It mirrors Voice of include/pliant/voice.hpp.

import type { Core } from "./core.ts";
import type { Pointer } from "./exports.ts";
import { requireMemory } from "./memory.ts";

/** Longer sound crosses to the core in pieces of this many samples. */
const PIECE_LENGTH = 4096;

const isWithin = (count: number, least: number, most: number) =>
  Number.isInteger(count) && count >= least && count <= most;

/** Turns sound into values for the controls mouth_open and mouth_shape. */
export class Voice {
  readonly #core: Core;
  readonly #channelCount: number;
  #handle: Pointer;
  #piece: Pointer;

  constructor(core: Core, sampleRate: number, channelCount = 1) {
    if (!isWithin(sampleRate, 1000, 768000) || !isWithin(channelCount, 1, 64)) {
      const sound = `${channelCount} channels at ${sampleRate} Hz`;
      throw new Error(`a voice can't hear ${sound}; give 1 to 64, at 1000 to 768000 Hz`);
    }
    this.#core = core;
    this.#channelCount = channelCount;
    this.#handle = core.api.pliant_voice_create(sampleRate, channelCount);
    this.#piece = core.api.malloc(PIECE_LENGTH * Float32Array.BYTES_PER_ELEMENT) >>> 0;
    requireMemory(this.#handle !== 0 && this.#piece !== 0);
  }

  /** From 0, for a noisy room, to 1, at which whispers count. It starts at 0.5. */
  setSensitivity(sensitivity: number): void {
    this.#core.api.pliant_voice_set_sensitivity(this.#handle, sensitivity);
  }

  /** The next samples, as Web Audio has them: an array for each channel, all of one length. */
  hear(channels: readonly Float32Array[]): void {
    const count = this.#channelCount;
    const length = channels[0]?.length ?? 0;
    if (channels.length !== count || channels.some((channel) => channel.length !== length)) {
      throw new Error(`the voice has ${count} channels; give as many arrays, of one length`);
    }
    const piece = new Float32Array(this.#core.buffer, this.#piece, PIECE_LENGTH);
    for (let frame = 0; frame < length && this.#handle !== 0; ) {
      let filled = 0;
      for (; frame < length && filled + count <= PIECE_LENGTH; frame++) {
        for (const channel of channels) {
          piece[filled++] = channel[frame] ?? 0;
        }
      }
      this.#core.api.pliant_voice_hear(this.#handle, this.#piece, filled);
    }
  }

  /** From 0, shut, to 1. */
  get mouthOpen(): number {
    return this.#core.api.pliant_voice_mouth_open(this.#handle);
  }

  /** From -1, round as in "oo", to 1, wide as in "ee". */
  get mouthShape(): number {
    return this.#core.api.pliant_voice_mouth_shape(this.#handle);
  }

  /** For a meter: a channel's recent peak, from 0 at -60 dB to 1 at full scale. */
  level(channel = 0): number {
    return this.#core.api.pliant_voice_level(this.#handle, channel);
  }

  /** Frees its memory. After that it hears nothing, and the mouth is shut. */
  destroy(): void {
    this.#core.api.pliant_voice_destroy(this.#handle);
    this.#core.api.free(this.#piece);
    this.#handle = 0;
    this.#piece = 0;
  }
}
