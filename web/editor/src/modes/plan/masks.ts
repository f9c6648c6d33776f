// The masks as a picture, with the strokes that were painted over them.

import { reportError } from "@pliant/ui/notices.ts";
import { computed, effect, signal } from "@preact/signals";
import type { Rect } from "../../core/document.ts";
import { runJob } from "../../workshop/workshop.ts";
import { build, planEdits } from "./builds.ts";
import type { Stroke } from "./commands.ts";

/** As in src/rigger/parts.hpp, from the head down. */
export const PART_COLORS: Readonly<Record<string, string>> = {
  front_hair: "#28c83c",
  back_hair: "#823cc8",
  face: "#ffeb5a",
  eye: "#0082ff",
  iris: "#ff00ff",
  brow: "#823c00",
  mouth: "#ff0000",
  glasses: "#ffffff",
  accessory: "#ff7800",
  body: "#ffaa78",
  clothes: "#466eff",
  arm_left: "#00dcdc",
  arm_right: "#ff3cc8",
};

/** Leaves the pixels to the planner. */
export const ERASER = "#00000000";

const masksFile = computed(() => build.value["parts.png"]);
const strokesText = computed(() => JSON.stringify(planEdits.value.strokes));

/** The built-in planner makes no masks, and then they start blank, at the picture's size. */
function unpainted(): Promise<ImageBitmap> {
  const file = masksFile.peek();
  if (file) {
    return createImageBitmap(new Blob([file]), { colorSpaceConversion: "none" });
  }
  const generated = new TextDecoder().decode(build.peek()["generated.character.json"]);
  const { width, height }: Rect = JSON.parse(generated).canvas;
  return createImageBitmap(new ImageData(width, height));
}

export function paintStroke(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  { color, radius, points }: Stroke,
): void {
  context.globalCompositeOperation = color === ERASER ? "destination-out" : "source-over";
  context.strokeStyle = color === ERASER ? "black" : color;
  context.lineWidth = 2 * radius;
  context.lineCap = "round";
  context.lineJoin = "round";
  context.beginPath();
  for (const [x, y] of points) {
    context.lineTo(x, y);
    context.lineTo(x + 0.01, y); // so that a click leaves a dot
  }
  context.stroke();
}

function painted(below: ImageBitmap, strokes: readonly Stroke[]) {
  const canvas = new OffscreenCanvas(below.width, below.height);
  const options = { willReadFrequently: true };
  const context = canvas.getContext("2d", options) as OffscreenCanvasRenderingContext2D;
  context.drawImage(below, 0, 0);
  for (const stroke of strokes) {
    paintStroke(context, stroke);
  }
  return context;
}

let stopDecoding: (() => void) | undefined;

/** Decoded only while something looks at it. */
const decoded = signal<ImageBitmap | undefined>(undefined, {
  watched() {
    stopDecoding = effect(() => {
      const file = masksFile.value;
      unpainted().then((bitmap) => {
        if (file === masksFile.peek()) {
          decoded.value = bitmap;
        }
      }, reportError);
    });
  },
  unwatched: () => stopDecoding?.(),
});

export const masks = computed(
  () => decoded.value && painted(decoded.value, JSON.parse(strokesText.value)),
);

/** The part whose colour the masks have at a pixel, if any. */
export function partAt(x: number, y: number): string | undefined {
  const pixel = masks.value?.getImageData(x, y, 1, 1).data ?? [];
  const color = `#${Array.from(pixel, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  return Object.keys(PART_COLORS).find((part) => `${PART_COLORS[part]}ff` === color);
}

/** As parts.png. Undefined if nothing was painted. */
export const paintedFile = computed(async () => {
  const strokes: Stroke[] = JSON.parse(strokesText.value);
  masksFile.value;
  if (strokes.length === 0) {
    return undefined;
  }
  const below = await unpainted();
  const { width, height, data } = painted(below, strokes).getImageData(
    0,
    0,
    below.width,
    below.height,
  );
  return runJob("encodePng", { width, height, data: data as Uint8ClampedArray<ArrayBuffer> });
});
