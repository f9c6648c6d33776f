// Video and numbered frames, made in the browser for a store that has no render API.

import type { RecordedSound } from "@pliant/video/opus.ts";
import type { FilmSound, JobOptions, JobRequest } from "../../workshop/jobs.ts";
import { runJob } from "../../workshop/workshop.ts";

const SAMPLE_RATE = 48_000;

/** The options of a job that does this stretch of the whole work. */
function stretchOf({ signal, onProgress }: JobOptions, from: number, to: number): JobOptions {
  return { signal, onProgress: (stage, share) => onProgress?.(stage, from + (to - from) * share) };
}

async function schedule(mixer: OfflineAudioContext, { name, file, cues }: FilmSound) {
  const buffer = await mixer.decodeAudioData(file.buffer).catch(() => {
    throw new Error(`the browser can't read the sound “${name}”; replace it with a WAV file`);
  });
  for (const { volume, start, loopsUntil } of cues) {
    const loop = loopsUntil !== undefined;
    const source = new AudioBufferSourceNode(mixer, { buffer, loop });
    source.connect(new GainNode(mixer, { gain: volume })).connect(mixer.destination);
    const skipped = Math.max(-start, 0);
    source.start(Math.max(start, 0), loop ? skipped % buffer.duration : skipped);
    if (loop) {
      source.stop(Math.max(loopsUntil, 0));
    }
  }
}

/** If sounds add up to more than a sample holds, all of the mix is turned down. */
async function mix(sounds: FilmSound[], seconds: number): Promise<RecordedSound> {
  const mixer = new OfflineAudioContext(2, Math.ceil(seconds * SAMPLE_RATE), SAMPLE_RATE);
  await Promise.all(sounds.map((sound) => schedule(mixer, sound)));
  const mixed = await mixer.startRendering();
  const channels = [mixed.getChannelData(0), mixed.getChannelData(1)];
  const peakOf = (samples: Float32Array) =>
    samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 1);
  const peak = Math.max(...channels.map(peakOf));
  return {
    sampleRate: SAMPLE_RATE,
    channels: channels.map((samples) => samples.map((sample) => sample / peak)),
  };
}

export async function makeWebm(request: JobRequest<"film">, options: JobOptions) {
  const { sounds, notes, ...film } = await runJob("film", request, stretchOf(options, 0, 0.5));
  const sound = sounds.length > 0 ? await mix(sounds, film.frames.length / film.fps) : undefined;
  return { file: await runJob("webm", { ...film, sound }, stretchOf(options, 0.5, 1)), notes };
}

export async function makeFrames(request: JobRequest<"film">, options: JobOptions) {
  const { frames, notes } = await runJob("film", request, options);
  const nameOf = (index: number) => `${String(index + 1).padStart(5, "0")}.png`;
  const files = new Map(frames.map((frame, index) => [nameOf(index), frame]));
  return { file: await runJob("zip", { files, folder: request.name }, options), notes };
}
