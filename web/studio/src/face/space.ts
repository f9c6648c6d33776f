// Points and turns, with x to the picture's right, y up and z towards the camera.

export type Point = readonly [x: number, y: number, z: number];

/** A head's own right, up and forward. */
export type Axes = readonly [right: Point, up: Point, forward: Point];

/** In degrees. Positive is to the picture's right, up, and clockwise. */
export interface Turn {
  yaw: number;
  pitch: number;
  roll: number;
}

const DEGREE = Math.PI / 180;

export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const length = (a: Point): number => Math.hypot(...a);

export const scaled = (a: Point, by: number): Point => [a[0] * by, a[1] * by, a[2] * by];

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

export const minus = (a: Point, b: Point): Point => plus(a, scaled(b, -1));

const unit = (a: Point): Point => scaled(a, 1 / length(a));

function cross(a: Point, b: Point): Point {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** `forward` need only be roughly square to `right`. */
export function axesAlong(right: Point, forward: Point): Axes {
  const up = unit(cross(forward, right));
  return [unit(right), up, cross(unit(right), up)];
}

export function inAxes(axes: Axes, point: Point): Point {
  return [dot(axes[0], point), dot(axes[1], point), dot(axes[2], point)];
}

/** Roll comes on top of yaw and pitch, as it does in a rig. */
export function turnOf([right, up, forward]: Axes): Turn {
  return {
    yaw: Math.atan2(-right[2], Math.hypot(right[0], right[1])) / DEGREE,
    pitch: Math.atan2(-up[2], forward[2]) / DEGREE,
    roll: Math.atan2(-right[1], right[0]) / DEGREE,
  };
}

export function axesOf(turn: Turn): Axes {
  const [yaw, pitch, roll] = [turn.yaw * DEGREE, turn.pitch * DEGREE, turn.roll * DEGREE];
  const { sin, cos } = Math;
  const rolled = (x: number, y: number, z: number): Point => [
    x * cos(roll) + y * sin(roll),
    y * cos(roll) - x * sin(roll),
    z,
  ];
  return axesAlong(
    rolled(cos(yaw), 0, -sin(yaw)),
    rolled(sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)),
  );
}

/**
 * The turn as a camera straight before the resting head would see it. Subtracting angles wouldn't
 * do: from below, as on a laptop, a head that only turns also seems to tilt.
 */
export function turnFrom(rest: Turn, turn: Turn): Turn {
  const origin = axesOf(rest);
  const [right, up, forward] = axesOf(turn);
  return turnOf([inAxes(origin, right), inAxes(origin, up), inAxes(origin, forward)]);
}
