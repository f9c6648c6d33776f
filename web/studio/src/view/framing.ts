// What part of the character's canvas the stream shows.

import { Actor, type Box, type Point, type Rig } from "@pliant/player";
import { type Frame, frameOf, viewOf } from "@pliant/player/internal/framing.ts";
import { clamp } from "@pliant/ui/clamp.ts";
import type { Framing, Settings, Size } from "../live/settings.ts";

export type Shot = "bust" | "whole";

/** In heights of the head, from its top to its bone. */
const ROOM_ABOVE = 0.18;
const ROOM_BELOW = 1.05;

/** Of the canvas's longer side. */
const CLOSEST = 0.03;
const FURTHEST = 12;

function bustOf(rig: Rig, whole: Frame): Frame {
  if (!rig.names("bone").includes("head")) {
    return whole;
  }
  const actor = new Actor(rig);
  const [, , , , x, neck] = actor.boneWorld("head");
  const { top } = actor.bounds();
  actor.destroy();
  const head = neck - top;
  const bottom = neck + ROOM_BELOW * head;
  if (head <= 0 || bottom >= whole.bottom) {
    return whole;
  }
  const halfWidth = Math.min(head, (whole.right - whole.left) / 2);
  return { left: x - halfWidth, top: top - ROOM_ABOVE * head, right: x + halfWidth, bottom };
}

// Finding a frame plays every clip.
const shots = new WeakMap<Rig, Record<Shot, Frame>>();

export function framingOf(rig: Rig, shot: Shot, { width, height }: Size): Framing {
  let frames = shots.get(rig);
  if (!frames) {
    const whole = frameOf(rig);
    frames = { whole, bust: bustOf(rig, whole) };
    shots.set(rig, frames);
  }
  const { left, top, right, bottom } = viewOf(frames[shot], width, height);
  return { x: (left + right) / 2, y: (top + bottom) / 2, height: bottom - top };
}

export function currentFraming(rig: Rig, { framing, size }: Settings): Framing {
  return framing ?? framingOf(rig, "bust", size);
}

export function viewBox(rig: Rig, settings: Settings): Box {
  const { x, y, height } = currentFraming(rig, settings);
  const width = (height * settings.size.width) / settings.size.height;
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

/** `anchor` stays where it is on the screen. It is from the view's middle, in heights of the view. */
export function zoomed(rig: Rig, framing: Framing, factor: number, anchor: Point): Framing {
  const { left, top, right, bottom } = rig.canvas;
  const side = Math.max(right - left, bottom - top);
  const height = clamp(framing.height / factor, CLOSEST * side, FURTHEST * side);
  const shrink = framing.height - height;
  return { x: framing.x + anchor.x * shrink, y: framing.y + anchor.y * shrink, height };
}
