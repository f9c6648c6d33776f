// Lip sync. It mirrors Voice of include/pliant/voice.hpp.

import type { Pointer, VoiceExports } from "./exports.ts";
import type { FileSource } from "./files.ts";
import { requireMemory } from "./memory.ts";
import { instantiate } from "./wasm.ts";

/** Longer sound crosses to the module in pieces of this many samples. */
const PIECE_LENGTH = 4096;

const isWithin = (count: number, least: number, most: number) =>
  Number.isInteger(count) && count >= least && count <= most;

/** Turns sound into values for the controls mouth_open and mouth_shape. It needs no freeing. */
export class Voice {
  readonly #api: VoiceExports;
  readonly #channelCount: number;
  readonly #handle: Pointer;
  readonly #piece: Pointer;

  /** `wasm` is pliant-voice.wasm, by default from beside this script. */
  static async create(
    sampleRate: number,
    channelCount = 1,
    wasm: FileSource = new URL(/* @vite-ignore */ "./pliant-voice.wasm", import.meta.url),
  ): Promise<Voice> {
    if (!isWithin(sampleRate, 1000, 768000) || !isWithin(channelCount, 1, 64)) {
      const sound = `${channelCount} channels at ${sampleRate} Hz`;
      throw new Error(`a voice can't hear ${sound}; give 1 to 64, at 1000 to 768000 Hz`);
    }
    const api = await instantiate<VoiceExports>(wasm, "pliant-voice.wasm");
    return new Voice(api, sampleRate, channelCount);
  }

  private constructor(api: VoiceExports, sampleRate: number, channelCount: number) {
    api._initialize();
    this.#api = api;
    this.#channelCount = channelCount;
    this.#handle = api.pliant_voice_create(sampleRate, channelCount);
    this.#piece = api.malloc(PIECE_LENGTH * Float32Array.BYTES_PER_ELEMENT) >>> 0;
    requireMemory(this.#handle !== 0 && this.#piece !== 0);
  }

  /** From 0, for a noisy room, to 1, at which whispers count. It starts at 0.5. */
  setSensitivity(sensitivity: number): void {
    this.#api.pliant_voice_set_sensitivity(this.#handle, sensitivity);
  }

  /** The next samples, as Web Audio has them: an array for each channel, all of one length. */
  hear(channels: readonly Float32Array[]): void {
    const count = this.#channelCount;
    const length = channels[0]?.length ?? 0;
    if (channels.length !== count || channels.some((channel) => channel.length !== length)) {
      throw new Error(`the voice has ${count} channels; give as many arrays, of one length`);
    }
    const piece = new Float32Array(this.#api.memory.buffer, this.#piece, PIECE_LENGTH);
    for (let frame = 0; frame < length; ) {
      let filled = 0;
      for (; frame < length && filled + count <= PIECE_LENGTH; frame++) {
        for (const channel of channels) {
          piece[filled++] = channel[frame] ?? 0;
        }
      }
      this.#api.pliant_voice_hear(this.#handle, this.#piece, filled);
    }
  }

  /** From 0, shut, to 1. */
  get mouthOpen(): number {
    return this.#api.pliant_voice_mouth_open(this.#handle);
  }

  /** From -1, round as in "oo", to 1, wide as in "ee". */
  get mouthShape(): number {
    return this.#api.pliant_voice_mouth_shape(this.#handle);
  }

  /** For a meter: a channel's recent peak, from 0 at -60 dB to 1 at full scale. */
  level(channel = 0): number {
    return this.#api.pliant_voice_level(this.#handle, channel);
  }
}
