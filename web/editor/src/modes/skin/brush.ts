// What all brushes share: a size, a ring at the pointer, and dabs along a stroke.

import { clamp } from "@pliant/ui/clamp.ts";
import { signal } from "@preact/signals";
import type { Point } from "../../core/document.ts";
import type { Shortcut } from "../../shell/mode.ts";
import type { Painter } from "../../viewport/painter.ts";
import { distance, minus, plus, times } from "../../viewport/points.ts";
import type { Drag, Pointer } from "../../viewport/tool.ts";
import type { Dab, Stroke } from "./commands.ts";

export const RADIUS_RANGE = { min: 4, max: 300 };

/** In screen pixels, so that it feels the same at any zoom. */
export const radius = signal(40);

/** Between dabs, as a share of the radius. */
const SPACING = 0.25;

function resize(factor: number): void {
  const wanted = Math.round(radius.peek() * factor);
  radius.value = clamp(wanted, RADIUS_RANGE.min, RADIUS_RANGE.max);
}

export const BRUSH_KEYS: Shortcut[] = [
  { keys: ["["], does: "Make the brush smaller", run: () => resize(1 / 1.25) },
  { keys: ["]"], does: "Make the brush larger", run: () => resize(1.25) },
];

export function drawBrush(painter: Painter): void {
  if (painter.hover) {
    painter.ring(painter.hover, radius.value, { width: 1 });
  }
}

/** Applies a live edit, and says whether it was taken. */
export type Paint = (stroke: Stroke, pointer: Pointer) => boolean;

/** A refused edit ends the stroke, or it would be refused again at every move. */
function painting(paint: Paint): (dabs: Dab[], pointer: Pointer) => void {
  let isTaken = true;
  return (dabs, pointer) => {
    if (isTaken && dabs.length > 0) {
      isTaken = paint({ radius: radius.peek() * pointer.pixel, dabs }, pointer);
    }
  };
}

/** Dabs at the press, and then evenly along the way, however fast the pointer goes. */
export function dabbingDrag(press: Pointer, strength: number, paint: Paint): Drag {
  const apply = painting(paint);
  let last = press.start;
  let untilNext = 0;
  const move = (pointer: Pointer) => {
    const length = distance(last, pointer.at);
    const dabs: Dab[] = [];
    for (; untilNext <= length; untilNext += SPACING * radius.peek() * pointer.pixel) {
      const at = plus(last, times(minus(pointer.at, last), untilNext / (length || 1)));
      dabs.push({ at, strength: strength * pointer.pressure });
    }
    untilNext -= length;
    last = pointer.at;
    apply(dabs, pointer);
  };
  move(press);
  return { move };
}

/** Carries what is under the pointer along, in steps too short to fold it. */
export function carryingDrag(strength: number, paint: Paint): Drag {
  const apply = painting(paint);
  return {
    move(pointer) {
      const { last, at, pixel, pressure } = pointer;
      const count = Math.ceil(distance(last, at) / ((SPACING / 2) * radius.peek() * pixel));
      const by: Point = times(minus(at, last), 1 / count);
      const dabs = Array.from({ length: count }, (_, step) => ({
        at: plus(last, times(by, step)),
        by,
        strength: strength * pressure,
      }));
      apply(dabs, pointer);
    },
  };
}
