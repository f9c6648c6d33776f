// The tracking Worker: frames come in, and only measures go out. It is built as tracking/worker.js.

import { eyesStirred, type Glance, glanceAt } from "./glance.ts";
import { type Landmarker, loadLandmarker } from "./landmarker.ts";
import { measureFace } from "./measures.ts";
import type { Answer, Request } from "./protocol.ts";
import { Thrift } from "./thrift.ts";

const thrift = new Thrift();
let glance: Glance | undefined;

const answer = (message: Answer) => postMessage(message);

async function track(findLandmarks: Landmarker, request: Request): Promise<Answer> {
  const { frame, seconds, lowPower } = request;
  try {
    const isStirred = glance !== undefined && (await eyesStirred(frame, glance));
    if (lowPower && !thrift.allows(seconds, isStirred)) {
      return { kind: "skipped" };
    }
    const began = performance.now();
    const landmarks = await findLandmarks(frame);
    thrift.paid((performance.now() - began) / 1000);
    glance = lowPower && landmarks ? await glanceAt(frame, landmarks) : undefined;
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
