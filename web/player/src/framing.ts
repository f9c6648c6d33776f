// Decides what part of the plane a canvas shows.

import { Actor } from "./actor.ts";
import { type Box, isEmpty } from "./geometry.ts";
import type { Rig } from "./rig.ts";

/** The area to keep in view. */
export interface Frame extends Box {
  /** Spare height goes above the frame, not half above and half below. */
  grounded?: boolean;
  /** Where the canvas has another shape, "contain" leaves bars clear and "cover" cuts the frame. */
  crop?: "contain" | "cover";
}

const FITS = ["auto", "contain", "cover"] as const;

/** "auto" holds every clip. The others show the character's canvas, as CSS's `object-fit` does. */
export type Fit = (typeof FITS)[number];

/** Of the longer side. It also covers what happens between samples, and small sums of motions. */
const MARGIN = 0.04;
const SAMPLES_PER_SECOND = 30;
/** Bounds the start-up time of a character with very long clips. */
const MAX_SAMPLES_PER_CLIP = 600;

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

/** The bounds with each outfit and prop, at each end of each control, and through each clip. */
function* extremes(actor: Actor): Generator<Box> {
  for (const name of actor.rig.names("outfit")) {
    actor.setOutfit(name);
    actor.update(0);
    yield actor.bounds();
  }
  for (const name of actor.rig.names("prop")) {
    actor.setProp(name);
    actor.update(0);
    yield actor.bounds();
  }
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

/** A scene is a rig with nothing of its own to move, and its items may overhang its canvas. */
function isScene(rig: Rig): boolean {
  return rig.clips.length === 0 && rig.controls.length === 0 && rig.names("prop").length > 0;
}

/**
 * By default, a frame that no clip leaves, centred on the character at rest. A portrait that is cut
 * off by the bottom of its canvas is grounded there, so that the cut never floats.
 */
export function frameOf(rig: Rig, fit: Fit = "auto"): Frame {
  if (!FITS.includes(fit)) {
    throw new Error(`there is no fit "${fit}"; choose from ${FITS.join(", ")}`);
  }
  if (fit !== "auto" || isScene(rig)) {
    return { ...rig.canvas, crop: fit === "cover" ? "cover" : "contain" };
  }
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

/** The smallest view of the canvas's shape that holds the frame, or the largest that it covers. */
export function viewOf(frame: Frame, canvasWidth: number, canvasHeight: number): Box {
  const width = frame.right - frame.left;
  const height = frame.bottom - frame.top;
  const choose = frame.crop === "cover" ? Math.min : Math.max;
  const unitsPerPixel = choose(width / canvasWidth, height / canvasHeight);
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
