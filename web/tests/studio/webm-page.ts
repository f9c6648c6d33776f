// The script of a page that has the studio's WebM encoder, and a <video> to try its files in.

import { encodeWebm, type WebmRequest } from "../../video/src/webm.ts";
import { drawTestCard } from "./test-card.ts";

export interface Order
  extends Pick<WebmRequest, "width" | "height" | "fps" | "frameCount" | "alpha"> {
  /** With it there is sound: a beep on the right, from 1 s on. */
  sampleRate?: number;
  abortAt?: number;
}

let film: Blob;

function beep(sampleRate: number) {
  const right = Float32Array.from({ length: 10 * sampleRate }, (_, i) =>
    i < sampleRate ? 0 : 0.5 * Math.sin((2 * Math.PI * 1000 * i) / sampleRate),
  );
  return { sampleRate, channels: [new Float32Array(right.length), right] };
}

async function encode(order: Order) {
  const stopper = new AbortController();
  const seen = { drawn: [] as number[], progress: [] as number[], mostAhead: 0 };
  film = await encodeWebm({
    ...order,
    sound: order.sampleRate ? beep(order.sampleRate) : undefined,
    signal: stopper.signal,
    onProgress: (fraction) => seen.progress.push(fraction),
    drawFrame(index) {
      seen.drawn.push(index);
      const encoded = (seen.progress.at(-1) ?? 0) * order.frameCount;
      seen.mostAhead = Math.max(seen.mostAhead, index - encoded);
      if (index === order.abortAt) {
        stopper.abort();
      }
      // Now and then a frame takes as long as five should.
      for (const end = performance.now() + (index % 40 === 9 ? 170 : 0); performance.now() < end; );
      return new ImageData(drawTestCard(order.width, order.height, index), order.width);
    },
  });
  return { ...seen, bytes: [...new Uint8Array(await film.arrayBuffer())] };
}

/** The last film's duration, and what a <video> shows of it at each time. */
async function seek(times: number[]) {
  const video = document.createElement("video");
  const event = (name: string) =>
    new Promise((resolve, reject) => {
      video.addEventListener(name, resolve, { once: true });
      video.onerror = () => reject(new Error(video.error.message));
    });
  const shown = () => new Promise((resolve) => video.requestVideoFrameCallback(resolve));
  video.src = URL.createObjectURL(film);
  await Promise.all([event("loadeddata"), shown()]);
  const pictures = [];
  for (const time of times) {
    video.currentTime = time;
    await Promise.all([event("seeked"), shown()]);
    const context = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext("2d");
    context.drawImage(video, 0, 0);
    pictures.push([...context.getImageData(0, 0, video.videoWidth, video.videoHeight).data]);
  }
  return { duration: video.duration, pictures };
}

Object.assign(globalThis, { encode, seek });
