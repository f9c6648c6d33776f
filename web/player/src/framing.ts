// Decides what part of the plane a canvas shows.

import { Actor } from "./actor.ts";
import type { Box } from "./core.ts";
import type { Rig } from "./rig.ts";

/** The area to keep in view. */
export interface Frame extends Box {
  /** Spare height goes above the frame, not half above and half below. */
  grounded?: boolean;
}

/** Of the longer side. It also covers what happens between samples, and small sums of motions. */
const MARGIN = 0.04;
const SAMPLES_PER_SECOND = 30;
/** Bounds the start-up time of a character with very long clips. */
const MAX_SAMPLES_PER_CLIP = 600;

function isEmpty(box: Box): boolean {
  return box.right <= box.left || box.bottom <= box.top;
}

function union(a: Box, b: Box): Box {
  if (isEmpty(a) || isEmpty(b)) {
    return isEmpty(a) ? b : a;
  }
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/** The bounds at each end of each control, and all through each clip. */
function* extremes(actor: Actor): Generator<Box> {
  for (const { name, min, max } of actor.rig.controls) {
    for (const value of [min, max]) {
      actor.setControl(name, value);
      actor.update(0);
      yield actor.bounds();
    }
    actor.releaseControl(name);
  }
  for (const { name, duration } of actor.rig.clips) {
    const steps = Math.min(Math.ceil(duration * SAMPLES_PER_SECOND), MAX_SAMPLES_PER_CLIP);
    actor.play(name);
    for (let step = 0; step <= steps; step++) {
      actor.update(step === 0 ? 0 : duration / steps);
      yield actor.bounds();
    }
  }
}

/**
 * A frame that no clip leaves, centred on the character at rest. A portrait that is cut off by the
 * bottom of its canvas is grounded there, so that the cut never floats.
 */
export function frameOf(rig: Rig): Frame {
  const actor = new Actor(rig);
  const rest = isEmpty(actor.bounds()) ? rig.canvas : actor.bounds();
  const reach = [...extremes(actor)].reduce(union, rest);
  actor.destroy();

  const centre = (rest.left + rest.right) / 2;
  const halfWidth = Math.max(centre - reach.left, reach.right - centre);
  const margin = MARGIN * Math.max(2 * halfWidth, reach.bottom - reach.top);
  const grounded = rest.top < rig.canvas.bottom && rest.bottom >= rig.canvas.bottom;
  return {
    left: centre - halfWidth - margin,
    top: reach.top - margin,
    right: centre + halfWidth + margin,
    bottom: grounded ? rig.canvas.bottom : reach.bottom + margin,
    grounded,
  };
}

/** The smallest view of the canvas's shape that holds the frame. */
export function viewOf(frame: Frame, canvasWidth: number, canvasHeight: number): Box {
  const width = frame.right - frame.left;
  const height = frame.bottom - frame.top;
  const unitsPerPixel = Math.max(width / canvasWidth, height / canvasHeight);
  const spareWidth = canvasWidth * unitsPerPixel - width;
  const spareHeight = canvasHeight * unitsPerPixel - height;
  const below = frame.grounded ? 0 : spareHeight / 2;
  return {
    left: frame.left - spareWidth / 2,
    top: frame.top - (spareHeight - below),
    right: frame.right + spareWidth / 2,
    bottom: frame.bottom + below,
  };
}
