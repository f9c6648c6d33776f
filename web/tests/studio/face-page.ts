// The script of a page that has the face tracker and nothing else of the studio.

import { Camera } from "../../studio/src/face/camera.ts";
import type { Answer, Request } from "../../studio/src/face/protocol.ts";
import { stampOf } from "./face-stamp.ts";
import type { Sight } from "./faces.ts";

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
  camera.onFace = (face, seconds) => sights.push({ face, seconds, stamp: stamps.get(seconds) });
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
  const sights: Sight[] = [];
  for (let stamp = 0; stamp < bytes.length / size; stamp++) {
    const frame = new VideoFrame(bytes.subarray(stamp * size, (stamp + 1) * size), layout);
    fedSeconds += 1 / rate;
    worker.postMessage({ frame, seconds: fedSeconds, lowPower } satisfies Request, [frame]);
    const given = await answer();
    if (given.kind === "tracked") {
      sights.push({ face: given.face, seconds: stamp / rate, stamp });
    }
  }
  return sights;
}

Object.assign(globalThis, { camera: new Camera(), watch, feed });
