// Sums on points, for hit tests and handles.

import { clamp } from "@pliant/ui/clamp.ts";
import type { Point } from "../core/document.ts";

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const times = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor];
export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function distanceToSegment(point: Point, from: Point, to: Point): number {
  const way = minus(to, from);
  const offset = minus(point, from);
  const along = (offset[0] * way[0] + offset[1] * way[1]) / (way[0] ** 2 + way[1] ** 2 || 1);
  return distance(point, plus(from, times(way, clamp(along, 0, 1))));
}

/** The item at the least distance, if that is within reach. */
export function nearest<Item>(
  items: Iterable<Item>,
  distanceOf: (item: Item) => number,
  reach: number,
): Item | undefined {
  let best: Item | undefined;
  let least = reach;
  for (const item of items) {
    const away = distanceOf(item);
    if (away <= least) {
      best = item;
      least = away;
    }
  }
  return best;
}
