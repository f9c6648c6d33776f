// Dragging parts into place, placing their pivots, and hanging them on each other.

import type { Point } from "../../core/document.ts";
import { editor, WHOLE_DRAG } from "../../core/editor.ts";
import { select } from "../../core/selection.ts";
import { drawHandles, type Handle, handleAt, handleMove } from "../../viewport/handles.ts";
import { isDragging } from "../../viewport/input.ts";
import type { Painter } from "../../viewport/painter.ts";
import { distance, plus } from "../../viewport/points.ts";
import type { Drag, Pointer, Tool } from "../../viewport/tool.ts";
import type { PartLayout } from "./commands.ts";
import { drawHovered, drawLink, drawOrder, drawPivot } from "./marks.ts";
import { carriesChildren, chosenLayout, layouts, type PartTool, showsOrder } from "./state.ts";

/** In screen pixels. */
const PIVOT_REACH = 8;

const LABELS: Record<Handle, string> = {
  shift: "Move part",
  turn: "Turn part",
  scale: "Scale part",
};

/** Whole pixels keep art sharp; from close up, tenths are allowed. */
function snapped([x, y]: Point, pixel: number): Point {
  const steps = pixel < 0.25 ? 10 : 1;
  return [Math.round(x * steps) / steps, Math.round(y * steps) / steps];
}

function partAt(at: Point): PartLayout | undefined {
  return layouts.peek().get(editor.peek("pick", { at }).part);
}

function dragByHandle(handle: Handle, layout: PartLayout): Drag {
  return {
    move(pointer) {
      const { shift, turn, scale } = handleMove(handle, layout, pointer);
      const request = {
        part: layout.id,
        shift: shift && snapped(shift, pointer.pixel),
        turn: turn && Math.round(turn * 10) / 10,
        scale: scale && Math.round(scale * 100) / 100,
        alone: pointer.ctrl || !carriesChildren.peek(),
      };
      select("part", layout.id);
      editor.apply(LABELS[handle], "move_part", request, WHOLE_DRAG);
    },
  };
}

function placePivot(part: string, { at, pixel }: Pointer): void {
  editor.apply("Move pivot", "set_pivot", { part, at: snapped(at, pixel) }, WHOLE_DRAG);
}

function hang(part: PartLayout, other: PartLayout | undefined): void {
  if (other && other.id !== part.id) {
    editor.apply("Hang part", "hang_part", { part: part.id, on_part: other.id });
  }
}

function isOnPivot({ pivot }: PartLayout, at: Point, pixel: number): boolean {
  return distance(pivot, at) <= PIVOT_REACH * pixel;
}

function drawCommon(painter: Painter): void {
  const chosen = chosenLayout.value;
  if (showsOrder.value) {
    drawOrder(painter);
  }
  if (chosen) {
    drawLink(painter, chosen);
    drawPivot(painter, chosen);
  }
}

const moveTool: Tool = {
  press({ at, pixel, shift }) {
    const chosen = chosenLayout.peek();
    if (chosen && isOnPivot(chosen, at, pixel)) {
      return { move: (pointer) => placePivot(chosen.id, pointer) };
    }
    const handle = chosen && handleAt(chosen, at, pixel);
    if (chosen && handle) {
      return dragByHandle(handle, chosen);
    }
    const hit = partAt(at);
    if (hit && chosen && shift) {
      return { ...dragByHandle("shift", hit), end: (_, hasMoved) => hasMoved || hang(chosen, hit) };
    }
    select("part", hit?.id);
    return hit && dragByHandle("shift", hit);
  },
  doubleClick(pointer) {
    const chosen = chosenLayout.peek();
    if (chosen && !pointer.shift) {
      placePivot(chosen.id, pointer);
      editor.commit();
    }
  },
  nudge(shift) {
    const part = chosenLayout.peek()?.id;
    if (part) {
      editor.apply("Move part", "move_part", { part, shift, alone: !carriesChildren.peek() });
    }
  },
  drawOver(painter) {
    const { hover, pixel } = painter;
    const chosen = chosenLayout.value;
    const onPivot = chosen && hover && isOnPivot(chosen, hover, pixel);
    if (!isDragging.value && !onPivot && !(chosen && hover && handleAt(chosen, hover, pixel))) {
      drawHovered(painter, (name) => name);
    }
    if (chosen) {
      drawHandles(painter, chosen);
    }
    drawCommon(painter);
    if (onPivot && !isDragging.value) {
      painter.label(hover, "Pivot");
    }
  },
};

const pivotTool: Tool = {
  cursor: "crosshair",
  press(pointer) {
    const chosen = chosenLayout.peek();
    const keepsChosen = chosen && (pointer.ctrl || isOnPivot(chosen, pointer.at, pointer.pixel));
    const part = (keepsChosen ? chosen : (partAt(pointer.at) ?? chosen))?.id;
    if (part === undefined) {
      return undefined;
    }
    select("part", part);
    placePivot(part, pointer);
    return { move: (next) => placePivot(part, next) };
  },
  nudge(by) {
    const chosen = chosenLayout.peek();
    if (chosen) {
      editor.apply("Move pivot", "set_pivot", { part: chosen.id, at: plus(chosen.pivot, by) });
    }
  },
  drawOver(painter) {
    if (!isDragging.value) {
      drawHovered(painter, (name) => name);
    }
    drawCommon(painter);
  },
};

let isLinking = false;

const hangTool: Tool = {
  cursor: "crosshair",
  press({ at }) {
    const hit = partAt(at);
    select("part", hit?.id);
    isLinking = hit !== undefined;
    return hit && { end: (pointer, hasMoved) => hasMoved && hang(hit, partAt(pointer.at)) };
  },
  drawOver(painter) {
    const from = isDragging.value && isLinking ? chosenLayout.value : undefined;
    for (const layout of layouts.value.values()) {
      if (layout.own_bone) {
        drawLink(painter, layout);
      }
    }
    if (from && painter.hover) {
      painter.line([from.pivot, painter.hover], { dashed: true });
    }
    drawHovered(painter, (name) => (from ? `Hang on ${name}` : name));
    drawCommon(painter);
  },
};

export const TOOLS: Record<PartTool, Tool> = { move: moveTool, pivot: pivotTool, hang: hangTool };
