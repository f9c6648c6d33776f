// The masks over the picture, and painting them.

import { clamp } from "@pliant/ui/clamp.ts";
import { signal } from "@preact/signals";
import { editor } from "../../core/editor.ts";
import type { Painter } from "../../viewport/painter.ts";
import type { Tool } from "../../viewport/tool.ts";
import type { Stroke } from "./commands.ts";
import { ERASER, masks, PART_COLORS, paintStroke, partAt } from "./masks.ts";
import { tried } from "./plan.ts";

export const LEAST_RADIUS = 1;
export const MOST_RADIUS = 100;

export const brushPart = signal("front_hair");
/** In the picture's pixels. */
export const brushRadius = signal(12);
export const maskOpacity = signal(0.5);

const underWay = signal<Stroke | undefined>(undefined);

export function resizeBrush(factor: number): void {
  const radius = brushRadius.peek() * factor;
  const whole = factor > 1 ? Math.ceil(radius) : Math.floor(radius);
  brushRadius.value = clamp(whole, LEAST_RADIUS, MOST_RADIUS);
}

function draw(painter: Painter): void {
  const canvas = masks.value?.canvas;
  const stroke = underWay.value;
  if (Object.keys(tried.value).length > 0) {
    return;
  }
  painter.inWorld((context) => {
    context.imageSmoothingEnabled = painter.pixel > 1;
    if (canvas) {
      context.drawImage(canvas, 0, 0);
    }
    if (stroke) {
      paintStroke(context, stroke);
    }
    // Fades the two as one.
    context.globalCompositeOperation = "destination-in";
    context.fillStyle = `rgb(0 0 0 / ${maskOpacity.value})`;
    context.resetTransform();
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  });
  if (painter.hover) {
    painter.ring(painter.hover, brushRadius.value / painter.pixel);
  }
}

export const maskTool: Tool = {
  cursor: "crosshair",
  draw,
  press({ at, shift, ctrl }) {
    tried.value = {};
    if (ctrl) {
      brushPart.value = partAt(...at) ?? brushPart.peek();
      return {};
    }
    const color = shift ? ERASER : (PART_COLORS[brushPart.peek()] ?? ERASER);
    let stroke: Stroke = { color, radius: brushRadius.peek(), points: [at] };
    underWay.value = stroke;
    return {
      move(pointer) {
        stroke = { ...stroke, points: [...stroke.points, pointer.at] };
        underWay.value = stroke;
      },
      end() {
        editor.apply("Paint mask", "paint_mask", stroke);
        underWay.value = undefined;
      },
      cancel() {
        underWay.value = undefined;
      },
    };
  },
};
