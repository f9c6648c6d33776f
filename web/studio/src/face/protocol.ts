// What the page and the tracking Worker send each other.

import type { FaceMeasures } from "./measures.ts";

/** Whoever holds one must close it. */
export type Frame = VideoFrame | ImageBitmap;

export function sizeOf(frame: Frame): { width: number; height: number } {
  return "displayWidth" in frame
    ? { width: frame.displayWidth, height: frame.displayHeight }
    : { width: frame.width, height: frame.height };
}

/** The next is sent only when the last is answered. */
export interface Request {
  frame: Frame;
  seconds: number;
  lowPower: boolean;
}

export type Answer =
  | { kind: "ready" | "skipped" }
  | { kind: "tracked"; face: FaceMeasures | undefined; seconds: number }
  | { kind: "broken"; cause: "graphics" | "other" };
