// The script of a page that has the face tracker and nothing else of the studio.

import { Camera } from "../../studio/src/face/camera.ts";
import type { FaceMeasures } from "../../studio/src/face/measures.ts";
import type { Answer, Request } from "../../studio/src/face/protocol.ts";

export interface Sight {
  face: FaceMeasures | undefined;
  /** The number that the frame was stamped with. */
  stamp: number;
}

const STAMP_BITS = 8;
const STAMP_SIZE = 8;

function stampOf(frame: Request["frame"]): number {
  const context = new OffscreenCanvas(STAMP_BITS * STAMP_SIZE, 1).getContext("2d", {
    willReadFrequently: true,
  });
  context.drawImage(frame, 0, -STAMP_SIZE / 2);
  const isSet = (bit: number) =>
    context.getImageData((bit + 0.5) * STAMP_SIZE, 0, 1, 1).data[1] > 128;
  return Array.from({ length: STAMP_BITS }, (_, bit) => +isSet(bit) << bit).reduce((a, b) => a | b);
}

/** Opens the camera. The list grows by each frame that is tracked. */
function watch(camera: Camera): Sight[] {
  const stamps = new Map<number, number>();
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, transfer) {
    if (message.frame) {
      stamps.set(message.seconds, stampOf(message.frame));
    }
    post.call(this, message, transfer);
  };
  const sights: Sight[] = [];
  camera.onFace = (face, seconds) => sights.push({ face, stamp: stamps.get(seconds) });
  void camera.open();
  return sights;
}

let worker: Worker | undefined;
let fedSeconds = 0;

function answer(): Promise<Answer> {
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
  });
}

/** Hands a Worker the frames of a file of I420 one by one, so that no speed of machine drops any. */
async function feed(file: string, width: number, height: number, rate: number, lowPower: boolean) {
  if (!worker) {
    worker = new Worker("tracking/worker.js");
    await answer();
  }
  const bytes = new Uint8Array(await (await fetch(file)).arrayBuffer());
  const size = width * height * 1.5;
  const layout = { format: "I420", codedWidth: width, codedHeight: height, timestamp: 0 } as const;
  const answers: (Answer & { ms: number })[] = [];
  for (let at = 0; at < bytes.length; at += size) {
    const frame = new VideoFrame(bytes.subarray(at, at + size), layout);
    const began = performance.now();
    fedSeconds += 1 / rate;
    worker.postMessage({ frame, seconds: fedSeconds, lowPower } satisfies Request, [frame]);
    answers.push({ ...(await answer()), ms: performance.now() - began });
  }
  return answers;
}

Object.assign(globalThis, { camera: new Camera(), watch, feed });
