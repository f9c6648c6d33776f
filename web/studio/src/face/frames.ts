// A camera's frames, by ways that go on in a hidden tab.

import { startMetronome } from "../devices/metronome.ts";
import type { Frame } from "./protocol.ts";

export const FRAME_RATE = 30;

declare const MediaStreamTrackProcessor:
  | (new (options: {
      track: MediaStreamTrack;
      maxBufferSize: number;
    }) => { readable: ReadableStream<VideoFrame> })
  | undefined;

type Take = (frame: Frame) => void;

/** Hands over each new frame until `ended`. Those that come while the page is busy are dropped. */
export function readFrames(stream: MediaStream, ended: AbortSignal, take: Take): void {
  const [track] = stream.getVideoTracks();
  const takeOrClose: Take = (frame) => (ended.aborted ? frame.close() : take(frame));
  if (track && typeof MediaStreamTrackProcessor === "function") {
    const { readable } = new MediaStreamTrackProcessor({ track, maxBufferSize: 1 });
    // However it ends, the device's watchdog notices the silence.
    readable.pipeTo(new WritableStream({ write: takeOrClose }), { signal: ended }).catch(() => {});
  } else {
    readThroughVideo(stream, ended, takeOrClose);
  }
}

/** For Firefox and Safari. A video's own frame callbacks stop with the animation frames. */
function readThroughVideo(stream: MediaStream, ended: AbortSignal, take: Take): void {
  const video = document.createElement("video");
  Object.assign(video, { muted: true, playsInline: true, srcObject: stream });
  let copiedTime: number | undefined;
  let isCopying = false;
  const copy = async () => {
    if (video.paused) {
      await video.play();
    }
    if (video.readyState >= video.HAVE_CURRENT_DATA && video.currentTime !== copiedTime) {
      copiedTime = video.currentTime;
      take(await createImageBitmap(video));
    }
  };
  const stop = startMetronome(
    () => FRAME_RATE,
    async () => {
      if (!isCopying) {
        isCopying = true;
        await copy().catch(() => {});
        isCopying = false;
      }
    },
  );
  ended.addEventListener("abort", () => {
    stop();
    video.srcObject = null;
  });
}
