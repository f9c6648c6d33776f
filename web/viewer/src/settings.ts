// What the page's address asks for. docs/web.md lists the parameters.

import type { Box } from "@pliant/player";

export interface Settings {
  clip: string | undefined;
  time: number | undefined;
  frame: Box | undefined;
}

/** In seconds. Every step up to the time is played, so a huge one would freeze the page. */
const LATEST_TIME = 3600;

function parseTime(text: string): number {
  const time = Number(text);
  if (!(time >= 0 && time <= LATEST_TIME)) {
    throw new Error(`the address has time=${text}; give seconds from 0 to ${LATEST_TIME}`);
  }
  return time;
}

function parseFrame(text: string): Box {
  const numbers = text.split(",").map(Number);
  const [left = 0, top = 0, width = 0, height = 0] = numbers;
  if (numbers.length !== 4 || !numbers.every(Number.isFinite) || width <= 0 || height <= 0) {
    throw new Error(`the address has frame=${text}; give x,y,width,height in pixels`);
  }
  return { left, top, right: left + width, bottom: top + height };
}

export function parseSettings(query: URLSearchParams): Settings {
  const time = query.get("time");
  const frame = query.get("frame");
  return {
    clip: query.get("clip") ?? undefined,
    time: time === null ? undefined : parseTime(time),
    frame: frame === null ? undefined : parseFrame(frame),
  };
}
