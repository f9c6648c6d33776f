// Which part of the world the viewport shows.

import { clamp } from "@pliant/ui/clamp.ts";
import { computed, signal } from "@preact/signals";
import type { Box, Point } from "../core/document.ts";
import { editor } from "../core/editor.ts";
import { minus, plus, times } from "./points.ts";

const LEAST_ZOOM = 1 / 64;
const MOST_ZOOM = 64;
/** In CSS pixels; the toolbar floats in it. */
const MARGIN = 48;

/** In CSS pixels. */
export const viewSize = signal<Point>([1, 1]);

/** What is kept in view when the viewport's size changes, until the user pans or zooms. */
const framed = signal<Box | undefined>(undefined);
const placed = signal<{ centre: Point; zoom: number }>({ centre: [0, 0], zoom: 1 });

const clampZoom = (zoom: number) => clamp(zoom, LEAST_ZOOM, MOST_ZOOM);

export const camera = computed(() => {
  const box = framed.value;
  if (!box) {
    return placed.value;
  }
  const [width, height] = viewSize.value;
  const zoom = Math.min(
    (width - MARGIN) / (box.right - box.left),
    (height - 2 * MARGIN) / (box.bottom - box.top),
  );
  const centre: Point = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  return { centre, zoom: clampZoom(zoom) };
});

export function toScreen(point: Point): Point {
  const { centre, zoom } = camera.value;
  return plus(times(minus(point, centre), zoom), times(viewSize.value, 0.5));
}

export function toWorld(point: Point): Point {
  const { centre, zoom } = camera.value;
  return plus(times(minus(point, times(viewSize.value, 0.5)), 1 / zoom), centre);
}

export function visibleBox(): Box {
  const [left, top] = toWorld([0, 0]);
  const [right, bottom] = toWorld(viewSize.value);
  return { left, top, right, bottom };
}

function place(centre: Point, zoom: number): void {
  placed.value = { centre, zoom };
  framed.value = undefined;
}

export function panBy(screen: Point): void {
  const { centre, zoom } = camera.value;
  place(minus(centre, times(screen, 1 / zoom)), zoom);
}

/** The point of the screen stays where it is. */
export function zoomBy(factor: number, screen: Point = times(viewSize.value, 0.5)): void {
  const { centre, zoom } = camera.value;
  const anchor = toWorld(screen);
  const next = clampZoom(zoom * factor);
  place(plus(anchor, times(minus(centre, anchor), zoom / next)), next);
}

export function frame(box: Box): void {
  framed.value = box;
}

/** The canvas, and whatever reaches beyond it. */
export function frameAll(): void {
  const { x, y, width, height } = editor.character.peek().canvas;
  const canvas = { left: x, top: y, right: x + width, bottom: y + height };
  const isCanvasAll = editor.fault.peek() || editor.scene.peek();
  const drawn = (isCanvasAll ? null : editor.peek("bounds", {})) ?? canvas;
  frame({
    left: Math.min(canvas.left, drawn.left),
    top: Math.min(canvas.top, drawn.top),
    right: Math.max(canvas.right, drawn.right),
    bottom: Math.max(canvas.bottom, drawn.bottom),
  });
}
