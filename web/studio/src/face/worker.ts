// The tracking Worker: frames come in, and only measures go out. It is built as tracking/worker.js.

import { Glance } from "./glance.ts";
import { type Landmarker, loadLandmarker } from "./landmarker.ts";
import { measureFace } from "./measures.ts";
import type { Answer, Request } from "./protocol.ts";
import { Thrift } from "./thrift.ts";

const glance = new Glance();
const thrift = new Thrift();

const answer = (message: Answer) => postMessage(message);

async function track(findLandmarks: Landmarker, request: Request): Promise<Answer> {
  const { frame, seconds, lowPower } = request;
  try {
    if (lowPower && !thrift.allows(seconds, () => glance.eyesStirred(frame))) {
      return { kind: "skipped" };
    }
    const began = performance.now();
    const landmarks = await findLandmarks(frame);
    thrift.paid((performance.now() - began) / 1000);
    glance.keep(frame, lowPower ? landmarks : undefined);
    return { kind: "tracked", face: landmarks && measureFace(landmarks), seconds };
  } finally {
    frame.close();
  }
}

async function start(): Promise<void> {
  const canvas = new OffscreenCanvas(1, 1);
  const graphics = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
  const noGraphics: Answer = { kind: "broken", cause: "graphics" };
  if (!graphics) {
    answer(noGraphics);
    return;
  }
  const findLandmarks = await loadLandmarker(canvas);
  addEventListener("message", async ({ data }: MessageEvent<Request>) => {
    const result = await track(findLandmarks, data);
    // Without its context the library goes on, and merely finds no face.
    answer(graphics.isContextLost() ? noGraphics : result);
  });
  answer({ kind: "ready" });
}

addEventListener("unhandledrejection", () => answer({ kind: "broken", cause: "other" }));
void start();
