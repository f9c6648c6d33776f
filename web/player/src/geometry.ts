// Units are pixels with y down, and degrees clockwise.

export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** In the order of CSS's `matrix()` and of `setTransform`. */
export type Matrix = [a: number, b: number, c: number, d: number, x: number, y: number];

export function emptyBox(): Box {
  return { left: 0, top: 0, right: 0, bottom: 0 };
}

export function isEmpty(box: Box): boolean {
  return !(box.right > box.left && box.bottom > box.top);
}

/** For the renderer, which fills the same few boxes every frame. */
export function setBox(box: Box, left: number, top: number, right: number, bottom: number): Box {
  box.left = left;
  box.top = top;
  box.right = right;
  box.bottom = bottom;
  return box;
}
