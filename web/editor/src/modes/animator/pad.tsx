// A blend's clips as points on a line or a plane, and the parameters' place among them.

import { clamp } from "@pliant/ui/clamp.ts";
import { batch, signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Blend, Point } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { followPointer, pointIn } from "../../widgets/follow-pointer.ts";
import { formatNumber } from "../../widgets/numbers.tsx";
import { roundStep } from "../animate/timeline/axis.ts";
import { liveValues, pointIndex, showPoint, tryValue } from "./state.ts";

/** The values along one side of the pad. */
interface Side {
  low: number;
  size: number;
}

/** They stand still while a point is dragged. */
const heldSides = signal<[Side, Side] | undefined>(undefined);

/** With room around the points, for more. */
function sideAround(values: number[]): Side {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = most > least ? (most - least) / 4 : 1;
  return { low: least - margin, size: most - least + 2 * margin };
}

const percent = ({ low, size }: Side, value: number) =>
  `${100 * clamp((value - low) / size, 0, 1)}%`;

function valueAlong({ low, size }: Side, fraction: number): number {
  const step = roundStep(size / 100);
  const value = low + size * clamp(fraction, 0, 1);
  return Number((Math.round(value / step) * step).toPrecision(8));
}

function ticksOf({ low, size }: Side, most: number): number[] {
  const step = roundStep(size / most);
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.floor((low + size) / step) - first + 1 },
    (_, i) => (first + i) * step,
  );
}

export const livePlace = ({ x, y }: Blend): Point => [
  liveValues.value[x] ?? 0,
  liveValues.value[y] ?? 0,
];

export function BlendPad({ blend }: { blend: Blend }) {
  const pad = useRef<HTMLDivElement>(null);
  const [across, up] = heldSides.value ?? [
    sideAround(blend.points.map(({ x }) => x)),
    sideAround(blend.points.map(({ y }) => y)),
  ];
  const styleAt = ([x, y]: Point) => ({ left: percent(across, x), bottom: percent(up, y) });
  const valuesAt = ([x, y]: Point): Point => {
    const { clientWidth, clientHeight } = pad.current as Element;
    return [valueAlong(across, x / clientWidth), valueAlong(up, 1 - y / clientHeight)];
  };
  const tryAt = (at: Point) =>
    batch(() => {
      const [x, y] = valuesAt(at);
      tryValue(blend.x, x);
      tryValue(blend.y, y);
    });
  const pressPad = (event: PointerEvent) => {
    tryAt(pointIn(pad.current as Element, event));
    followPointer(pad.current as Element, event, { move: tryAt });
  };
  const pressPoint = (event: PointerEvent, point: number) => {
    event.stopPropagation();
    heldSides.value = [across, up];
    const release = () => (heldSides.value = undefined);
    const move = (at: Point) =>
      editor.apply(
        "Move point",
        "move_blend_point",
        { blend: blend.name, point, to: valuesAt(at) },
        { live: true },
      );
    followPointer(pad.current as Element, event, { move, end: release, cancel: release });
  };
  const weights = editor.ask("blend_weights", { blend: blend.name, at: livePlace(blend) });
  return (
    <div
      class={`blend-pad ${blend.y ? "" : "line"}`}
      ref={pad}
      role="application"
      aria-label="Blend pad"
      onPointerDown={pressPad}
    >
      {ticksOf(across, 10).map((x) => (
        <span key={x} class="tick across" style={{ left: percent(across, x) }}>
          {formatNumber(x)}
        </span>
      ))}
      {(blend.y ? ticksOf(up, 5) : []).map((y) => (
        <span key={y} class="tick up" style={{ bottom: percent(up, y) }}>
          {formatNumber(y)}
        </span>
      ))}
      <span class="sides">{blend.y ? `${blend.y} ↑   ${blend.x} →` : `${blend.x} →`}</span>
      {blend.points.map(({ clip, x, y }, index) => (
        <button
          type="button"
          key={`${index} ${clip}`}
          class="point"
          style={{ ...styleAt([x, y]), "--weight": weights[index] }}
          aria-label={`Point ${clip}`}
          aria-pressed={index === pointIndex.value}
          onFocus={() => showPoint(index)}
          onPointerDown={(event) => {
            showPoint(index);
            pressPoint(event, index);
          }}
        >
          <span>
            {clip} <small>{Math.round(100 * (weights[index] ?? 0))}%</small>
          </span>
        </button>
      ))}
      <span class="now" style={styleAt(livePlace(blend))} />
    </div>
  );
}
