// A recording of control values, and its file: ChibiRigMotion, as in docs/formats/motion.md.

import { clamp } from "@pliant/ui/clamp.ts";
import { mix, rounded, type Values } from "./values.ts";

export interface Take {
  loop: boolean;
  /** In seconds. */
  duration: number;
  controls: string[];
  /** A time, and then a value for each control. The times rise. */
  frames: number[][];
}

/** In seconds; the format's limit. */
export const LONGEST_TAKE = 3600;

const FORMAT = "ChibiRigMotion";

const CONTROL_OF_CHANNEL = new Map(
  [
    ...["head", "body"].flatMap((part) => ["Yaw", "Pitch", "Roll"].map((axis) => part + axis)),
    ...["eyeLeft", "eyeRight", "mouthOpen", "breath", "gazeX", "gazeY", "mouthShape"],
    ...["browLeft", "browRight"].flatMap((brow) =>
      ["X", "Y", "Angle", "Shape"].map((way) => brow + way),
    ),
  ].map((channel) => {
    const words = channel.replace(/[A-Z]/g, "_$&").toLowerCase();
    return [channel, channel.startsWith("eye") ? `${words}_open` : words];
  }),
);

const CHANNEL_OF_CONTROL = new Map([...CONTROL_OF_CHANNEL].map(([a, b]) => [b, a]));

/** An empty take of those of the controls that the format can hold. */
export function newTake(controls: readonly string[]): Take {
  const kept = controls.filter((name) => CHANNEL_OF_CONTROL.has(name));
  return { loop: false, duration: 0, controls: kept, frames: [] };
}

export function addFrame(take: Take, seconds: number, values: Values): void {
  const time = take.frames.length === 0 ? 0 : rounded(seconds);
  if (take.frames.length === 0 || (time > take.duration && time <= LONGEST_TAKE)) {
    take.frames.push([time, ...take.controls.map((name) => values[name] ?? 0)]);
    take.duration = time;
  }
}

export function valuesAt({ controls, frames }: Take, time: number): Values {
  const timeOf = (index: number) => frames[index]?.[0] ?? 0;
  let [before, after] = [0, frames.length - 1];
  while (after - before > 1) {
    const middle = (before + after) >> 1;
    [before, after] = timeOf(middle) <= time ? [middle, after] : [before, middle];
  }
  const span = timeOf(after) - timeOf(before);
  const share = span > 0 ? clamp((time - timeOf(before)) / span, 0, 1) : 0;
  const cell = (index: number, column: number) => frames[index]?.[column + 1] ?? 0;
  return Object.fromEntries(
    controls.map((name, column) => [name, mix(cell(before, column), cell(after, column), share)]),
  );
}

export function writeTake({ loop, duration, controls, frames }: Take): string {
  const channels = controls.map((name) => CHANNEL_OF_CONTROL.get(name));
  const head = { format: FORMAT, version: 1, timeUnit: "seconds", duration, loop, channels };
  const rows = frames.map((frame) => JSON.stringify(frame)).join(",\n");
  return `${JSON.stringify(head).slice(0, -1)},"frames":[\n${rows}\n]}\n`;
}

function parseObject(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

function checkedFrames(frames: unknown, width: number, duration: number): number[][] {
  if (!Array.isArray(frames) || frames.length === 0) {
    throw new Error("it has no frames; record the take again");
  }
  let last = -1;
  frames.forEach((frame: unknown, index) => {
    if (!Array.isArray(frame) || frame.length !== width || !frame.every(Number.isFinite)) {
      throw new Error(`frames[${index}] is wrong; give a time, and a number for each channel`);
    }
    if (frame[0] < 0 || frame[0] <= last || frame[0] > duration + 0.001) {
      throw new Error(`frames[${index}] is out of order; make the times rise to the duration`);
    }
    last = frame[0];
  });
  return frames;
}

/** Throws the cause and remedy. `leftOut` has the channels that the format doesn't know. */
export function readTake(text: string): { take: Take; leftOut: string[] } {
  const { format, version, timeUnit = "seconds", duration, loop, ...rest } = parseObject(text);
  if (format !== FORMAT) {
    throw new Error("it is not a take; choose a .chibimotion.json file");
  }
  if (version !== 1 || timeUnit !== "seconds") {
    throw new Error("it is of a kind that can't be read; save it as version 1, in seconds");
  }
  if (typeof duration !== "number" || duration < 0 || duration > LONGEST_TAKE) {
    throw new Error(`its duration is wrong; give seconds from 0 to ${LONGEST_TAKE}`);
  }
  if (!Array.isArray(rest.channels) || new Set(rest.channels).size < rest.channels.length) {
    throw new Error("its channels are wrong; list the name of each once");
  }
  const channels = rest.channels.map(String);
  const isKnown = (channel = "") => CONTROL_OF_CHANNEL.has(channel);
  const frames = checkedFrames(rest.frames, channels.length + 1, duration).map((frame) =>
    frame.filter((_, column) => column === 0 || isKnown(channels[column - 1])),
  );
  const controls = channels.flatMap((channel) => CONTROL_OF_CHANNEL.get(channel) ?? []);
  return {
    take: { loop: loop === true, duration, controls, frames },
    leftOut: channels.filter((channel) => !isKnown(channel)),
  };
}
