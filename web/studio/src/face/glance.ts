// A look at a few pixels of the eyes, which costs a small part of what the network does.

import { EYES, middleOf } from "./measures.ts";
import { type Frame, sizeOf } from "./protocol.ts";
import { length, minus, type Point } from "./space.ts";

/** Each patch is scaled to this many pixels. */
const WIDTH = 12;
const HEIGHT = 8;
/** In distances between the eyes. */
const PATCH_WIDTH = 0.5;

const NOSTRILS = [1, 2, 98, 327];
const PLACES = [EYES.Left.corners, EYES.Right.corners, NOSTRILS];

/** The eyes' change, beyond the nose's, as a share of their brightness. */
const STIRRED = 0.06;

export class Glance {
  #context: OffscreenCanvasRenderingContext2D | null | undefined;
  #kept: { middles: Point[]; patches: number[][] } | undefined;

  /** Remembers how a tracked frame looked. */
  keep(frame: Frame, landmarks: readonly Point[] | undefined): void {
    const middles = landmarks && PLACES.map((indices) => middleOf(landmarks, indices));
    this.#kept = middles && { middles, patches: this.#patchesOf(frame, middles) };
  }

  /** Whether the eyes have changed since, by more than a move of the whole head explains. */
  eyesStirred(frame: Frame): boolean {
    if (!this.#kept) {
      return false;
    }
    const { middles, patches } = this.#kept;
    const [left = 0, right = 0, nose = 0] = this.#patchesOf(frame, middles).map((patch, index) =>
      mean(patch.map((value, at) => Math.abs(value - (patches[index]?.[at] ?? value)))),
    );
    return (left + right) / 2 - nose > STIRRED;
  }

  /** Each is divided by its mean, since a camera's exposure wanders. */
  #patchesOf(frame: Frame, middles: Point[]): number[][] {
    this.#context ??= new OffscreenCanvas(WIDTH, HEIGHT).getContext("2d", {
      willReadFrequently: true,
    });
    const [context, [left, right]] = [this.#context, middles];
    if (!context || !left || !right) {
      return [];
    }
    const size = sizeOf(frame);
    const width = PATCH_WIDTH * length(minus(right, left));
    const height = (width * HEIGHT) / WIDTH;
    return middles.map(([x, y]) => {
      const corner = [(size.width - width) / 2 + x, (size.height - height) / 2 - y] as const;
      context.drawImage(frame, ...corner, width, height, 0, 0, WIDTH, HEIGHT);
      const greens = context.getImageData(0, 0, WIDTH, HEIGHT).data.filter((_, at) => at % 4 === 1);
      const brightness = mean([...greens]) + 1;
      return Array.from(greens, (green) => green / brightness);
    });
  }
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
