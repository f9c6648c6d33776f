// One click: the user looks ahead, and then closes their eyes.

import { eachMeasure, type FaceMeasures, MEASURES, SIDES, type Side } from "./measures.ts";
import { quantile } from "./smoothing.ts";

/** How far each shut eye still seems open, as a share of its opening at rest. */
export type ShutEyes = Record<Side, number>;

/** Plain JSON. Sides are the camera's, so it holds with the mirror on or off. */
export interface Calibration {
  rest: FaceMeasures;
  /** Missing if the eyes were never seen to close. */
  shut?: ShutEyes;
}

/** A narrower eye at rest is one that was caught shut. */
const NARROWEST_EYE = 0.035;

/** An eye that keeps more of its opening than this can't be told from an open one. */
const MOST_SHUT = 0.8;

const SECONDS_TO_READ = 1.2;
const SECONDS_AHEAD = 1.5;
const SECONDS_TO_CLOSE = 6;
/** Shorter is a blink, in which the camera may never see the lids meet. */
const SECONDS_SHUT = 0.5;

/** A saved calibration, or nothing if it is malformed. */
export function calibrationFrom(stored: unknown): Calibration | undefined {
  const { rest, shut } = Object(stored);
  const isWhole = MEASURES.every((name) => Number.isFinite(rest?.[name]));
  if (!isWhole || SIDES.some((side) => rest[`eye${side}`] < NARROWEST_EYE)) {
    return undefined;
  }
  const isShut = (side: Side) => Number.isFinite(shut?.[side]) && shut[side] <= MOST_SHUT;
  return {
    rest: eachMeasure((name) => rest[name]),
    ...(SIDES.every(isShut) && { shut: { Left: shut.Left, Right: shut.Right } }),
  };
}

/** The face at rest. Eyes and brows are raised more often than lowered, so theirs lies low. */
export function usualFace(faces: readonly FaceMeasures[]): FaceMeasures {
  return eachMeasure((name) => {
    const values = faces.map((face) => face[name]);
    if (name.startsWith("eye")) {
      return Math.max(quantile(values, 0.35), NARROWEST_EYE);
    }
    return quantile(values, name.startsWith("brow") ? 0.35 : 0.5);
  });
}

/** A procedure that is handed each face, with the time since the one before. */
type Watching<Result> = Generator<void, Result, [face: FaceMeasures, step: number]>;

function* watchFor(seconds: number): Watching<FaceMeasures[]> {
  const faces: FaceMeasures[] = [];
  for (let time = 0; time < seconds; ) {
    const [face, step] = yield;
    faces.push(face);
    time += step;
  }
  return faces;
}

function* watchEyesClose(rest: FaceMeasures): Watching<ShutEyes | undefined> {
  const share = (face: FaceMeasures, side: Side) => face[`eye${side}`] / rest[`eye${side}`];
  const closed: FaceMeasures[] = [];
  let closedFor = 0;
  for (let time = 0; time < SECONDS_TO_CLOSE; ) {
    const [face, step] = yield;
    time += step;
    if (SIDES.every((side) => share(face, side) <= MOST_SHUT)) {
      closed.push(face);
      closedFor += step;
    } else if (closedFor >= SECONDS_SHUT) {
      break;
    }
  }
  // Of mere blinks only the deepest moment counts.
  const depth = closedFor >= SECONDS_SHUT ? 0.4 : 0;
  const sharesOf = (side: Side) => closed.map((face) => share(face, side));
  const shut = (side: Side) => quantile(sharesOf(side), depth);
  return closed.length > 0 ? { Left: shut("Left"), Right: shut("Right") } : undefined;
}

export function* calibrating(onStep: (instruction: string) => void): Watching<Calibration> {
  onStep("Sit as you will on stream, and look ahead with a relaxed face.");
  yield* watchFor(SECONDS_TO_READ);
  const rest = usualFace(yield* watchFor(SECONDS_AHEAD));
  onStep("Close both eyes, count to two, and open them.");
  const shut = yield* watchEyesClose(rest);
  return shut ? { rest, shut } : { rest };
}
