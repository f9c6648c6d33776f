// The view of the selected thing's keys as curves of value over time.

import { clamp } from "@pliant/ui/clamp.ts";
import { computed, signal } from "@preact/signals";
import type { Box, Key, Point, Track } from "../../../core/document.ts";
import { editor, WHOLE_DRAG } from "../../../core/editor.ts";
import { distance, nearest } from "../../../viewport/points.ts";
import type { PanelDrag } from "../../../widgets/follow-pointer.ts";
import { formatNumber } from "../../../widgets/numbers.tsx";
import { keyChannels } from "../actions.ts";
import { channelId, chosen, grabChosen, type Marks, NOTHING } from "../chosen.ts";
import { clipName, goTo, snapped } from "../state.ts";
import { choicesOf } from "../value-fields.tsx";
import { laneSize, RULER_HEIGHT, roundStep, timeAt, xOf } from "./axis.ts";
import { dragBand, type LaneView, pressMarks, REACH, type Target } from "./lane-view.ts";
import { type Context, drawKey, fillBox, themed, writeText } from "./paint.ts";
import { isolated, subjectTracks } from "./rows.ts";

const COLORS = ["#6fdcb0", "#ff8f9a", "#7db8ff", "#d9a0ff", "#7fe0ea", "#e6d98a"];
const MARGIN = 18;
const VALUE_SPACING = 26;
/** Pixels within which a drag counts as only along the other axis. */
const STRAIGHT = 4;

export function curveColor(track: Track): string | undefined {
  return COLORS[subjectTracks.value.indexOf(track) % COLORS.length];
}

const curves = computed(() => {
  const numbers = subjectTracks.value.filter((track) => !choicesOf(track));
  const one = numbers.filter((track) => channelId(track) === isolated.value);
  return (editor.fault.value ? [] : one.length > 0 ? one : numbers).map((track) => {
    const [width] = laneSize.value;
    const handles = editor.peek("curve", {
      clip: clipName.value,
      target: track.target,
      property: track.property,
      from: timeAt(0),
      to: timeAt(width),
      samples: clamp(Math.round(width), 2, 8192),
    });
    return { track, handles, samples: new Float32Array(editor.data()) };
  });
});

/** The values at the top and the bottom, which stand still through a drag. */
const heldRange = signal<{ low: number; high: number } | undefined>(undefined);

const range = computed(() => {
  let low = Infinity;
  let high = -Infinity;
  for (const { track, samples, handles } of heldRange.value ? [] : curves.value) {
    const reaches = handles.flatMap((each) => (each ? [each.leave[1], each.arrive[1]] : []));
    for (const value of [...samples, ...reaches, ...track.keys.map((key) => Number(key.value))]) {
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  return heldRange.value ?? (high - low < 1e-3 ? { low: low - 1, high: high + 1 } : { low, high });
});

const perUnit = () =>
  Math.max(laneSize.value[1] - RULER_HEIGHT - 2 * MARGIN, 1) / (range.value.high - range.value.low);
const yOf = (value: number) => RULER_HEIGHT + MARGIN + (range.value.high - value) * perUnit();
const valueAt = (y: number) => range.value.high - (y - RULER_HEIGHT - MARGIN) / perUnit();
const placeOf = ([time, value]: Point): Point => [xOf(time), yOf(value)];
const keyPlace = (key: Key) => placeOf([key.time, Number(key.value)]);

/** Those of the selected keys. */
function shownHandles() {
  return curves.value.flatMap(({ track, handles }) =>
    track.keys.flatMap((key, index) =>
      [handles[index - 1]?.arrive, handles[index]?.leave].flatMap((point, side) =>
        point && chosen.value.keys.has(key)
          ? { track, key, index, leaving: side === 1, at: placeOf(point) }
          : [],
      ),
    ),
  );
}

function drawValues(context: Context): void {
  const step = roundStep(VALUE_SPACING / perUnit());
  const last = valueAt(RULER_HEIGHT) / step;
  for (let count = Math.ceil(valueAt(laneSize.value[1]) / step); count <= last; count++) {
    const y = Math.round(yOf(count * step));
    fillBox(context, count === 0 ? "#ffffff26" : "#ffffff0a", 0, y - 0.5, laneSize.value[0], 1);
    context.textAlign = "right";
    writeText(context, formatNumber(count * step), [laneSize.value[0] - 8, y], themed("muted"));
    context.textAlign = "left";
  }
}

function stroke(context: Context, points: Point[], color: string, width: number): void {
  context.beginPath();
  for (const point of points) {
    context.lineTo(...point);
  }
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

function draw(context: Context): void {
  if (curves.value.length === 0) {
    const text = "Select a row with keys, or its bone in the picture, to see its curves.";
    writeText(context, text, [xOf(0) + 16, RULER_HEIGHT + 45], themed("muted"));
    return;
  }
  drawValues(context);
  for (const { track, samples } of curves.value) {
    const across = laneSize.value[0] / (samples.length - 1);
    const points = Array.from(samples, (value, index): Point => [index * across, yOf(value)]);
    stroke(context, points, curveColor(track) ?? "", 1.5);
  }
  for (const { key, at } of shownHandles()) {
    stroke(context, [keyPlace(key), at], `${themed("selected")}99`, 1);
    drawKey(context, at, 5, "handle", themed("selected"));
    drawKey(context, at, 1.5, "handle", themed("deep"));
  }
  for (const { track } of curves.value) {
    for (const key of track.keys) {
      const color = chosen.value.keys.has(key) ? themed("selected") : curveColor(track);
      drawKey(context, keyPlace(key), 5.5, key.ease, color ?? "");
    }
  }
}

function withRangeHeld(drag: PanelDrag): PanelDrag {
  heldRange.value = range.value;
  const release = () => (heldRange.value = undefined);
  return {
    move: drag.move,
    end: release,
    cancel() {
      release();
      drag.cancel?.();
    },
  };
}

function dragKeys(key: Key, [startX, startY]: Point): PanelDrag {
  const { move, cancel } = grabChosen();
  return withRangeHeld({
    move([x, y], { shiftKey }) {
      const [across, down] = [Math.abs(x - startX), Math.abs(y - startY)];
      const keepsTime = across < STRAIGHT || (shiftKey && across < down);
      const keepsValue = down < STRAIGHT || (shiftKey && down <= across);
      const fineness = roundStep(0.2 / perUnit());
      move({
        by: keepsTime ? 0 : snapped(key.time + timeAt(x) - timeAt(startX)) - key.time,
        raise: keepsValue ? 0 : Math.round((startY - y) / perUnit() / fineness) * fineness,
      });
    },
    cancel,
  });
}

function handleTarget({ track, index, leaving }: ReturnType<typeof shownHandles>[number]): Target {
  const { target, property } = track;
  const handle = { clip: clipName.value, target, property, key: index, leaving };
  const move: PanelDrag["move"] = ([x, y], { shiftKey }) => {
    const request = { ...handle, to: [timeAt(x), valueAt(y)] as const, smooth: !shiftKey };
    editor.apply("Shape curve", "drag_handle", request, WHOLE_DRAG);
  };
  return { cursor: "move", press: () => withRangeHeld({ move }) };
}

const shownKeys = () => curves.value.flatMap(({ track }) => track.keys);

function marksIn({ left, top, right, bottom }: Box): Marks {
  const isWithin = ([x, y]: Point) => x >= left && x <= right && y >= top && y <= bottom;
  return { ...NOTHING, keys: new Set(shownKeys().filter((key) => isWithin(keyPlace(key)))) };
}

function keyCurveAt([x, y]: Point): void {
  const away = ({ samples }: { samples: Float32Array }) =>
    Math.abs(yOf(samples[Math.floor((x / laneSize.value[0]) * samples.length)] ?? NaN) - y);
  const track = nearest(curves.value, away, 2 * REACH)?.track;
  goTo(snapped(timeAt(x)));
  if (track) {
    keyChannels([{ target: track.target, property: track.property }]);
  }
}

function targetAt(at: Point): Target {
  const key = nearest(shownKeys(), (each) => distance(keyPlace(each), at), REACH);
  const reach = key ? distance(keyPlace(key), at) : REACH;
  const handle = nearest(shownHandles(), (each) => distance(each.at, at) + 1, reach);
  if (handle) {
    return handleTarget(handle);
  }
  if (!key) {
    return { press: (adds) => dragBand(at, adds, marksIn), doubleClick: () => keyCurveAt(at) };
  }
  return {
    cursor: "pointer",
    press: (adds) =>
      pressMarks({ ...NOTHING, keys: new Set([key]) }, adds, () => dragKeys(key, at)),
    doubleClick: () => goTo(key.time),
  };
}

export const curveView: LaneView = { draw, targetAt };
