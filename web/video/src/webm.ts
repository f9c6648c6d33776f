// Makes a WebM frame by frame, and not in real time, so that a slow machine drops none.

import { Encoding, OTHER_BROWSER } from "./encoding.ts";
import { type Film, Muxer } from "./muxer.ts";
import { encodeOpus, type RecordedSound } from "./opus.ts";
import { Planes } from "./planes.ts";

export interface WebmRequest extends Film {
  frameCount: number;
  /** It starts with the first frame, and is cut or padded to the film's length. */
  sound?: RecordedSound;
  /** Called once for each frame, in order. The alpha is straight. */
  drawFrame(index: number): ImageData;
  onProgress?(fraction: number): void;
  /** Aborting it rejects with its reason. */
  signal?: AbortSignal;
}

const KEY_FRAME_SECONDS = 2;

/** A fixed quantizer won't do for colour, since browsers differ on whether 63 or 255 is the worst. */
const BITS_FOR_PIXEL = 0.2;
const LEAST_BITRATE = 2e6;

/** Fine on either scale. At a set bitrate, the first frames have a faint haze where they are clear. */
const ALPHA_QUANTIZER = 10;

async function isSupported(config: VideoEncoderConfig): Promise<boolean> {
  const support = await VideoEncoder.isConfigSupported(config).catch(() => undefined);
  return support?.supported === true;
}

async function videoConfig({ width, height, fps }: Film): Promise<VideoEncoderConfig> {
  if (typeof VideoEncoder !== "function") {
    throw new Error(`This browser can't make videos, since it lacks WebCodecs. ${OTHER_BROWSER}`);
  }
  const config: VideoEncoderConfig = {
    codec: "vp09.00.41.08",
    width,
    height,
    framerate: fps,
    bitrate: Math.max(Math.ceil(BITS_FOR_PIXEL * width * height * fps), LEAST_BITRATE),
    latencyMode: "quality",
    // A graphics card's encoder may drop frames, or alter the levels of the alpha.
    hardwareAcceleration: "prefer-software",
  };
  if (!(await isSupported(config))) {
    const remedy = `${OTHER_BROWSER} Or try a smaller size.`;
    throw new Error(`This browser can't encode VP9 at ${width} × ${height}. ${remedy}`);
  }
  return config;
}

async function encodeFrames(
  request: WebmRequest,
  config: VideoEncoderConfig,
  muxer: Muxer,
  signal: AbortSignal,
): Promise<void> {
  const { width, height, fps, frameCount } = request;
  const finest: VideoEncoderConfig = { ...config, bitrateMode: "quantizer" };
  const alphaConfig = (await isSupported(finest)) ? finest : config;
  const color = new Encoding(VideoEncoder, signal);
  const alpha = request.alpha ? new Encoding(VideoEncoder, signal) : undefined;
  color.encoder.configure(config);
  alpha?.encoder.configure(alphaConfig);
  const planes = new Planes(width, height);

  const send = (encoder: VideoEncoder, plane: "color" | "alpha", index: number) => {
    const frame = planes.frame(plane, Math.round((index * 1e6) / fps), Math.round(1e6 / fps));
    const keyFrame = index % Math.round(KEY_FRAME_SECONDS * fps) === 0;
    const options = { keyFrame, vp9: plane === "alpha" ? { quantizer: ALPHA_QUANTIZER } : {} };
    try {
      encoder.encode(frame, options);
    } finally {
      frame.close();
    }
  };
  const collect = () => {
    const count = Math.min(color.packets.length, (alpha ?? color).packets.length);
    for (const { data, isKey } of color.packets.splice(0, count)) {
      const matte = alpha?.packets.shift();
      muxer.add({ color: data, alpha: matte?.data, isKey: isKey && (matte?.isKey ?? true) });
    }
    request.onProgress?.(muxer.frameCount / frameCount);
  };

  for (let index = 0; index < frameCount; index++) {
    await alpha?.room();
    await color.room();
    const picture = request.drawFrame(index);
    if (picture.width !== width || picture.height !== height) {
      throw new Error("The picture changed its size while the video was made. Record it again.");
    }
    signal.throwIfAborted();
    planes.fill(picture.data, request.alpha);
    send(color.encoder, "color", index);
    if (alpha) {
      send(alpha.encoder, "alpha", index);
    }
    collect();
  }
  await color.flush();
  await alpha?.flush();
  collect();
}

export async function encodeWebm(request: WebmRequest): Promise<Blob> {
  const { fps, frameCount, sound } = request;
  if (!(Number.isInteger(frameCount) && frameCount >= 1 && fps >= 1 && fps <= 1000)) {
    throw new Error("The recording has no frames. Record for a little longer.");
  }
  const config = await videoConfig(request);
  const finished = new AbortController();
  const signal = AbortSignal.any([finished.signal, request.signal ?? finished.signal]);
  try {
    const muxer = new Muxer(request, sound && (await encodeOpus(sound, frameCount / fps, signal)));
    await encodeFrames(request, config, muxer, signal);
    if (muxer.frameCount !== frameCount) {
      throw new Error(`The browser's encoder dropped frames. ${OTHER_BROWSER}`);
    }
    return muxer.finish();
  } finally {
    finished.abort();
  }
}
