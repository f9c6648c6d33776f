// A grid's cells as buttons. Dragging over them moves its controls, and a click opens one.

import { clamp } from "@pliant/ui/clamp.ts";
import {
  ArrowDown,
  ArrowDownLeft,
  ArrowDownRight,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  ArrowUpLeft,
  ArrowUpRight,
  Dot,
  type LucideIcon,
} from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Grid, Point } from "../../core/document.ts";
import { distance } from "../../viewport/points.ts";
import { formatNumber } from "../../widgets/numbers.tsx";
import {
  editCell,
  isHeadGrid,
  moveSliders,
  openCell,
  stopsOfCell,
  valueOfControl,
  valuesOfCell,
} from "./state.ts";

/** Screen pixels that a click may wander. */
const TREMBLE = 4;

/** In the order of the head's cells. */
const DIRECTIONS: readonly [string, LucideIcon][] = [
  ["Down left", ArrowDownLeft],
  ["Down", ArrowDown],
  ["Down right", ArrowDownRight],
  ["Left", ArrowLeft],
  ["Ahead", Dot],
  ["Right", ArrowRight],
  ["Up left", ArrowUpLeft],
  ["Up", ArrowUp],
  ["Up right", ArrowUpRight],
];

type Axis = Grid["axes"][number];

export function nameOfCell(grid: Grid, cell: number): string {
  const values = Object.entries(valuesOfCell(grid, cell));
  const plain = values.map(([control, value]) => `${control} ${formatNumber(value)}`).join(", ");
  return (isHeadGrid(grid) && DIRECTIONS[cell]?.[0]) || plain;
}

/** Where its control stands, in stops from the first. Cells are as wide however far stops lie apart. */
function placeOn({ control, stops }: Axis): number {
  const value = valueOfControl(control);
  const low = clamp(
    stops.findLastIndex((stop) => stop <= value),
    0,
    stops.length - 2,
  );
  const [from = 0, to = 1] = stops.slice(low);
  return low + clamp((value - from) / (to - from), 0, 1);
}

const fractionOf = (axis: Axis) => (placeOn(axis) + 0.5) / axis.stops.length;

function valueAt({ stops }: Axis, fraction: number): number {
  const place = clamp(fraction * stops.length - 0.5, 0, stops.length - 1);
  const low = Math.min(Math.floor(place), stops.length - 2);
  const [from = 0, to = 1] = stops.slice(low);
  return Number((from + (to - from) * (place - low)).toPrecision(3));
}

/** Top row first. A third or fourth control chooses among layers of cells. */
function cellsInView(grid: Grid): number[] {
  const layer = grid.axes.slice(2).map((axis) => Math.round(placeOn(axis)));
  const rowOf = (cell: number) => stopsOfCell(grid, cell)[1] ?? 0;
  return [...grid.poses.keys()]
    .filter((cell) => stopsOfCell(grid, cell).slice(2).join() === layer.join())
    .sort((a, b) => rowOf(b) - rowOf(a));
}

function CellButton({ grid, cell }: { grid: Grid; cell: number }) {
  const name = nameOfCell(grid, cell);
  const Icon = isHeadGrid(grid) ? DIRECTIONS[cell]?.[1] : undefined;
  const isOpen = openCell.value?.cell === cell;
  const values = Object.values(valuesOfCell(grid, cell)).slice(0, 2);
  return (
    <button
      type="button"
      class={grid.poses[cell]?.length ? "" : "idle"}
      title={name}
      aria-label={name}
      aria-pressed={isOpen}
      onClick={() => editCell(isOpen ? undefined : { grid: grid.id, cell })}
    >
      {Icon ? <Icon size={18} /> : values.map(formatNumber).join(", ")}
    </button>
  );
}

export function Pad({ grid }: { grid: Grid }) {
  const [across, up] = grid.axes as [Axis, Axis?];
  const start = useRef<Point>([0, 0]);
  const drag = (event: PointerEvent) => {
    const pad = event.currentTarget as HTMLElement;
    const isDrag =
      pad.hasPointerCapture(event.pointerId) ||
      (event.buttons === 1 && distance(start.current, [event.x, event.y]) > TREMBLE);
    if (isDrag) {
      pad.setPointerCapture(event.pointerId); // which also keeps the click from a cell
      const { left, bottom, width, height } = pad.getBoundingClientRect();
      moveSliders({
        [across.control]: valueAt(across, (event.x - left) / width),
        ...(up && { [up.control]: valueAt(up, (bottom - event.y) / height) }),
      });
    }
  };
  return (
    <fieldset
      class="pad"
      aria-label="Pad"
      style={{ "--columns": across.stops.length, "--rows": up?.stops.length ?? 1 }}
      onPointerDown={(event) => {
        start.current = [event.x, event.y];
      }}
      onPointerMove={drag}
    >
      {cellsInView(grid).map((cell) => (
        <CellButton key={cell} grid={grid} cell={cell} />
      ))}
      {!openCell.value && (
        <span
          class="spot"
          style={{
            left: `${100 * fractionOf(across)}%`,
            top: `${100 - 100 * (up ? fractionOf(up) : 0.5)}%`,
          }}
        />
      )}
    </fieldset>
  );
}
