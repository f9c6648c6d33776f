// Pieces of sound, joined into one that keeps time with the clock, and so with the picture.

import type { RecordedSound } from "@pliant/video/opus.ts";

export interface SoundPiece extends RecordedSound {
  /** By Date.now(), the one clock that a worklet shares with its page. */
  endedAt: number;
}

/** A piece that is this near to its time follows the last without a seam. */
const MOST_DRIFT_SECONDS = 0.12;

const lengthOf = (sound: RecordedSound) => sound.channels[0]?.length ?? 0;

/** Crude, but needed only if the device changes its rate during a recording. */
function stretched(samples: Float32Array, length: number): Float32Array {
  if (samples.length === length) {
    return samples;
  }
  return Float32Array.from({ length }, (_, index) => {
    const place = (index * samples.length) / length;
    const before = samples[Math.floor(place)] ?? 0;
    return before + ((samples[Math.ceil(place)] ?? before) - before) * (place % 1);
  });
}

/** The sound between two times. Where the device gave none, it is silent. */
export function joinPieces(pieces: SoundPiece[], from: number, to: number): RecordedSound {
  const sampleRate = pieces[0]?.sampleRate ?? 48000;
  const placeOf = (time: number) => Math.round(((time - from) / 1000) * sampleRate);
  const channelCount = pieces.reduce((most, piece) => Math.max(most, piece.channels.length), 1);
  const total = Math.max(placeOf(to), 0);
  const channels = Array.from({ length: channelCount }, () => new Float32Array(total));

  let next = Number.NEGATIVE_INFINITY;
  for (const piece of pieces) {
    const length = Math.round((lengthOf(piece) * sampleRate) / piece.sampleRate);
    const due = placeOf(piece.endedAt) - length;
    const start = Math.abs(due - next) > MOST_DRIFT_SECONDS * sampleRate ? due : next;
    next = start + length;
    for (const [index, channel] of channels.entries()) {
      const samples = piece.channels[index] ?? piece.channels[0];
      if (samples && start < total && next > 0) {
        const within = stretched(samples, length).subarray(Math.max(-start, 0), total - start);
        channel.set(within, Math.max(start, 0));
      }
    }
  }
  return { sampleRate, channels };
}
