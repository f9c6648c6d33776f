// A look at a few pixels of the eyes, which costs a small part of what the network does.

import { EYES, middleOf } from "./measures.ts";
import { type Frame, sizeOf } from "./protocol.ts";
import { length, minus, type Point } from "./space.ts";

/** A patch's cells, each of which is the mean of some samples against the camera's noise. */
const COLUMNS = 12;
const ROWS = 8;
const IN_A_CELL = [0.17, 0.5, 0.83];
/** In distances between the eyes. */
const PATCH_WIDTH = 0.5;

const NOSTRILS = [1, 2, 98, 327];
const PLACES = [EYES.Left.corners, EYES.Right.corners, NOSTRILS];

/** The eyes' change, as a share of their brightness. */
const STIRRED = 0.045;
/** The nose's change is taken off only in part, since people often blink as they turn. */
const NOSE_WEIGHT = 0.5;

/** Of a place given as landmarks are. */
type Brightness = (x: number, y: number) => number;

let bytes = new Uint8Array();

/** Reads the frame's first plane as it is. Drawing it on a canvas costs as much as tracking it. */
async function brightnessOf(frame: Frame): Promise<Brightness> {
  const video = new VideoFrame(frame, { timestamp: 0 });
  try {
    if (bytes.length < video.allocationSize()) {
      bytes = new Uint8Array(video.allocationSize());
    }
    const [{ offset, stride } = { offset: 0, stride: 0 }] = await video.copyTo(bytes);
    const shown = sizeOf(frame);
    const { width, height } = video.visibleRect ?? shown;
    const pixelSize = Math.floor(stride / width);
    // Green is the second byte in RGB and in BGR.
    const first = offset + (pixelSize > 1 ? 1 : 0);
    return (x, y) => {
      const column = Math.floor((0.5 + x / shown.width) * width);
      const row = Math.floor((0.5 - y / shown.height) * height);
      return bytes[first + row * stride + column * pixelSize] ?? 0;
    };
  } finally {
    video.close();
  }
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Divided by its mean, since a camera's exposure wanders. */
function patchAround([x, y]: Point, cellSize: number, brightness: Brightness): number[] {
  const cells = Array.from({ length: COLUMNS * ROWS }, (_, cell) => {
    const column = (cell % COLUMNS) - COLUMNS / 2;
    const row = Math.floor(cell / COLUMNS) - ROWS / 2;
    let sum = 0;
    for (const across of IN_A_CELL) {
      for (const up of IN_A_CELL) {
        sum += brightness(x + (column + across) * cellSize, y + (row + up) * cellSize);
      }
    }
    return sum;
  });
  const usual = mean(cells) + 1;
  return cells.map((cell) => cell / usual);
}

/** There are none where the browser can't read a frame's bytes. */
async function patchesOf(frame: Frame, middles: Point[]): Promise<number[][]> {
  const [left, right] = middles;
  const brightness = await brightnessOf(frame).catch(() => undefined);
  if (!brightness || !left || !right) {
    return [];
  }
  const cellSize = (PATCH_WIDTH * length(minus(right, left))) / COLUMNS;
  return middles.map((middle) => patchAround(middle, cellSize, brightness));
}

/** How the eyes and the nose looked in a frame that was tracked. */
export interface Glance {
  middles: Point[];
  patches: number[][];
}

export async function glanceAt(frame: Frame, landmarks: readonly Point[]): Promise<Glance> {
  const middles = PLACES.map((indices) => middleOf(landmarks, indices));
  return { middles, patches: await patchesOf(frame, middles) };
}

/** Whether the eyes have changed, by more than a move of the whole head explains. */
export async function eyesStirred(frame: Frame, { middles, patches }: Glance): Promise<boolean> {
  const [left = 0, right = 0, nose = 0] = (await patchesOf(frame, middles)).map((patch, index) =>
    mean(patch.map((cell, at) => Math.abs(cell - (patches[index]?.[at] ?? cell)))),
  );
  return (left + right) / 2 - NOSE_WEIGHT * nose > STIRRED;
}
