// From Face Mesh's 478 landmarks to the few numbers that a character needs.

import {
  axesAlong,
  inAxes,
  length,
  minus,
  type Point,
  plus,
  scaled,
  type Turn,
  turnOf,
} from "./space.ts";

/**
 * Sides are those of the camera's picture. Lengths are in widths of the face and along the head's
 * own axes, so that neither its distance nor its turn changes them.
 */
export interface FaceMeasures extends Turn {
  /** From lid to lid. */
  eyeLeft: number;
  eyeRight: number;
  /** Of the irises, from the corners of the eyes. */
  gazeX: number;
  gazeY: number;
  /** Above the eyes. */
  browLeft: number;
  browRight: number;
  /** From lip to lip. */
  mouthGap: number;
  mouthWidth: number;
  /** The height of the mouth's corners, from the base of the nose. */
  mouthCorners: number;
}

export const SIDES = ["Left", "Right"] as const;
export type Side = (typeof SIDES)[number];

// The head's axes come from places where skin lies on bone, away from the jaw, lips, lids and brows.
const SKULL_LEFT = [33, 133, 127, 234, 162, 21, 116, 143];
const SKULL_RIGHT = [263, 362, 356, 454, 389, 251, 345, 372];
const BEFORE_EARS = [127, 234, 356, 454];
const NOSE_BRIDGE = [168, 6, 197, 195, 5];

export const EYES = {
  Left: { upper: [160, 159, 158], lower: [144, 145, 153], corners: [33, 133] },
  Right: { upper: [385, 386, 387], lower: [380, 374, 373], corners: [362, 263] },
};
const BROWS = { Left: [105, 66, 107, 52, 65, 55], Right: [334, 296, 336, 282, 295, 285] };
const INNER_CORNERS = [133, 362];
const IRISES = [468, 473];
const UPPER_LIP = [82, 13, 312];
const LOWER_LIP = [87, 14, 317];
const MOUTH_LEFT = [61];
const MOUTH_RIGHT = [291];
const NOSE_BASE = [2];

/** The network lifts the corners of the eyes by this share of a brow's rise. */
const CORNER_LIFT = 0.17;

export function middleOf(landmarks: readonly Point[], indices: readonly number[]): Point {
  const points = indices.map((index): Point => landmarks[index] ?? [NaN, NaN, NaN]);
  return scaled(points.reduce(plus), 1 / points.length);
}

/** Landmarks must have one unit on all axes. Gives nothing for ones that make no face. */
export function measureFace(landmarks: readonly Point[]): FaceMeasures | undefined {
  const between = (from: number[], to: number[]) =>
    minus(middleOf(landmarks, to), middleOf(landmarks, from));
  const across = between(SKULL_LEFT, SKULL_RIGHT);
  const axes = axesAlong(across, between(BEFORE_EARS, NOSE_BRIDGE));
  const onFace = (from: number[], to: number[]) =>
    scaled(inAxes(axes, between(from, to)), 1 / length(across));
  const run = (from: number[], to: number[]) => onFace(from, to)[0];
  const rise = (from: number[], to: number[]) => onFace(from, to)[1];

  const browLeft = rise(INNER_CORNERS, BROWS.Left);
  const browRight = rise(INNER_CORNERS, BROWS.Right);
  const face = {
    ...turnOf(axes),
    eyeLeft: rise(EYES.Left.lower, EYES.Left.upper),
    eyeRight: rise(EYES.Right.lower, EYES.Right.upper),
    gazeX: run([...EYES.Left.corners, ...EYES.Right.corners], IRISES),
    gazeY: rise(INNER_CORNERS, IRISES) + (CORNER_LIFT * (browLeft + browRight)) / 2,
    browLeft,
    browRight,
    mouthGap: rise(LOWER_LIP, UPPER_LIP),
    mouthWidth: run(MOUTH_LEFT, MOUTH_RIGHT),
    mouthCorners: rise(NOSE_BASE, [...MOUTH_LEFT, ...MOUTH_RIGHT]),
  };
  return Object.values(face).every(Number.isFinite) ? face : undefined;
}

export const MEASURES = [
  "yaw",
  "pitch",
  "roll",
  "eyeLeft",
  "eyeRight",
  "gazeX",
  "gazeY",
  "browLeft",
  "browRight",
  "mouthGap",
  "mouthWidth",
  "mouthCorners",
] as const satisfies (keyof FaceMeasures)[];

export function eachMeasure(value: (name: keyof FaceMeasures) => number): FaceMeasures {
  const entries = MEASURES.map((name) => [name, value(name)]);
  return Object.fromEntries(entries);
}
