// A film's sound, as Opus packets.

import type { Bytes } from "./ebml.ts";
import { Encoding, OTHER_BROWSER } from "./encoding.ts";

export const OPUS_PACKET_MS = 20;

/** Opus counts its delay at this rate, whatever the sound's. */
const OPUS_RATE = 48000;
const USUAL_DELAY = 312;
const DELAY_OFFSET = 10;
const BITS_FOR_CHANNEL = 80_000;

export interface RecordedSound {
  sampleRate: number;
  /** All of one length. */
  channels: Float32Array[];
}

export interface OpusTrack {
  sampleRate: number;
  channelCount: number;
  head: Bytes;
  packets: Bytes[];
  /** What a decoder must drop, of the first packet and of the last. */
  delayMs: number;
  paddingMs: number;
}

function delayIn(head: AllowSharedBufferSource | undefined): number {
  if (!head || head.byteLength < DELAY_OFFSET + 2) {
    return USUAL_DELAY;
  }
  const view = ArrayBuffer.isView(head)
    ? new DataView(head.buffer, head.byteOffset)
    : new DataView(head);
  return view.getUint16(DELAY_OFFSET, true);
}

function opusHead(channelCount: number, delay: number): Bytes {
  const head = new Uint8Array(19);
  head.set([...new TextEncoder().encode("OpusHead"), 1, channelCount]);
  const view = new DataView(head.buffer);
  view.setUint16(DELAY_OFFSET, delay, true);
  view.setUint32(DELAY_OFFSET + 2, OPUS_RATE, true);
  return head;
}

/** The first two channels, cut or padded to that length. */
export async function encodeOpus(
  sound: RecordedSound,
  seconds: number,
  signal: AbortSignal,
): Promise<OpusTrack> {
  const { sampleRate } = sound;
  const channels = sound.channels.slice(0, 2);
  const numberOfChannels = Math.max(channels.length, 1);
  const config: AudioEncoderConfig = {
    codec: "opus",
    sampleRate,
    numberOfChannels,
    bitrate: BITS_FOR_CHANNEL * numberOfChannels,
    opus: { frameDuration: OPUS_PACKET_MS * 1000 },
  };
  const support = await globalThis.AudioEncoder?.isConfigSupported(config).catch(() => undefined);
  if (!support?.supported) {
    throw new Error(`This browser can't encode the sound. ${OTHER_BROWSER} Or record without it.`);
  }
  const encoding = new Encoding(AudioEncoder, signal);
  encoding.encoder.configure(config);

  const length = Math.round(seconds * sampleRate);
  const step = Math.round(sampleRate / 10);
  // The step after the end pushes out what the encoder holds back.
  for (let start = 0; start < length + step; start += step) {
    await encoding.room();
    const data = new Float32Array(step * numberOfChannels);
    for (const [index, channel] of channels.entries()) {
      data.set(channel.subarray(start, Math.min(start + step, length)), index * step);
    }
    const piece = new AudioData({
      format: "f32-planar",
      sampleRate,
      numberOfChannels,
      numberOfFrames: step,
      timestamp: Math.round((start / sampleRate) * 1e6),
      data,
    });
    encoding.encoder.encode(piece);
    piece.close();
  }
  await encoding.flush();

  const delay = delayIn(encoding.description);
  const delayMs = (1000 * delay) / OPUS_RATE;
  const endMs = delayMs + 1000 * seconds;
  const packetCount = Math.ceil(endMs / OPUS_PACKET_MS);
  return {
    sampleRate: OPUS_RATE,
    channelCount: numberOfChannels,
    head: opusHead(numberOfChannels, delay),
    packets: encoding.packets.slice(0, packetCount).map(({ data }) => data),
    delayMs,
    paddingMs: packetCount * OPUS_PACKET_MS - endMs,
  };
}
