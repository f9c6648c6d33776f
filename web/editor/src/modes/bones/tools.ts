// Drawing, aiming and moving bones in the viewport.

import { signal } from "@preact/signals";
import type { PosedBone } from "../../core/commands.ts";
import type { Point } from "../../core/document.ts";
import { editor, WHOLE_DRAG } from "../../core/editor.ts";
import { select, selected } from "../../core/selection.ts";
import { isDragging } from "../../viewport/input.ts";
import { COLORS, type Painter } from "../../viewport/painter.ts";
import { distance, minus, nearest, plus } from "../../viewport/points.ts";
import { poseTool } from "../../viewport/pose-tool.ts";
import { boneAt, drawBone } from "../../viewport/skeleton.ts";
import type { Drag, Pointer, Tool } from "../../viewport/tool.ts";
import { type BoneTool, childrenFollow, freePose } from "./state.ts";

/** In screen pixels. */
const TIP_REACH = 8;
const SHORTEST_BONE = 6;

const SNAP_RADIANS = Math.PI / 12;

type Grip = { bone: PosedBone; on: "head" | "body" | "tip" };

const sketch = signal<{ head: Point; tip: Point } | undefined>(undefined);

const hasLength = ({ head, tip }: PosedBone) => distance(head, tip) > 0;

function chosen(): PosedBone | undefined {
  return editor.bones.value.find(({ id }) => id === selected("bone"));
}

function tipAt(at: Point, pixel: number): PosedBone | undefined {
  const handicap = ({ id }: PosedBone) => (id === selected("bone") ? 0 : pixel / 2);
  const away = (bone: PosedBone) => distance(at, bone.tip) + handicap(bone);
  return nearest(editor.bones.value.filter(hasLength), away, TIP_REACH * pixel);
}

/** Where a head lies on a tip, the selected bone wins, and else the tip. */
function gripAt(at: Point, pixel: number): Grip | undefined {
  const hit = boneAt(at, pixel);
  const tip = tipAt(at, pixel);
  const isChosenHead = hit?.on === "head" && hit.bone.id === selected("bone");
  const headIsNearer =
    hit?.on === "head" && tip && distance(at, hit.bone.head) + pixel < distance(at, tip.tip);
  return tip && !isChosenHead && !headIsNearer ? { bone: tip, on: "tip" } : hit;
}

function tidy([x, y]: Point, pixel: number): Point {
  const steps = pixel < 0.5 ? 10 : 1;
  return [Math.round(x * steps) / steps, Math.round(y * steps) / steps];
}

/** With Shift, at a whole multiple of 15 degrees from the head. */
function aimedFrom(head: Point, { at, shift, pixel }: Pointer): Point {
  if (!shift) {
    return tidy(at, pixel);
  }
  const [x, y] = minus(at, head);
  const angle = Math.round(Math.atan2(y, x) / SNAP_RADIANS) * SNAP_RADIANS;
  const length = Math.round(Math.hypot(x, y));
  return plus(head, [length * Math.cos(angle), length * Math.sin(angle)]);
}

function dragOf({ bone: { id: bone, head }, on }: Grip): Drag {
  return {
    move(pointer) {
      const { at, start, pixel, ctrl } = pointer;
      const children = childrenFollow.peek() !== ctrl;
      const by = tidy(minus(at, start), pixel);
      if (on === "tip") {
        const to = aimedFrom(head, pointer);
        editor.apply("Aim bone", "move_tip", { bone, to, children }, WHOLE_DRAG);
      } else if (on === "head" && !childrenFollow.peek()) {
        const request = { bone, to: plus(head, by), detach: ctrl };
        editor.apply("Move joint", "move_head", request, WHOLE_DRAG);
      } else {
        editor.apply("Move bone", "move_bone", { bone, by, children }, WHOLE_DRAG);
      }
    },
  };
}

function nudge(by: Point): void {
  const bone = selected("bone");
  if (bone) {
    editor.apply("Move bone", "move_bone", { bone, by, children: childrenFollow.peek() });
  }
}

/** From the tips of parents to the heads of children that start elsewhere. */
function drawLinks(painter: Painter): void {
  const bones = new Map(editor.bones.value.map((bone) => [bone.id, bone]));
  const current = selected("bone");
  for (const { id, parent, head } of bones.values()) {
    const above = bones.get(parent);
    if (above && (id === current || parent === current)) {
      painter.line([above.tip, head], { color: COLORS.good, width: 1, dashed: true });
    }
  }
}

const selectTool: Tool = {
  press({ at, pixel }) {
    const grip = gripAt(at, pixel);
    select("bone", grip?.bone.id);
    return grip && dragOf(grip);
  },
  doubleClick({ at, pixel }) {
    const grip = gripAt(at, pixel);
    if (grip?.on === "body") {
      const bone = grip.bone.id;
      select(
        "bone",
        editor.apply("Split bone", "split_bone", { bone, at: tidy(at, pixel) }) ?? bone,
      );
    }
  },
  nudge,
  draw: drawLinks,
  drawOver(painter) {
    const bone = chosen();
    if (bone && hasLength(bone)) {
      painter.ring(bone.tip, 4.5, { color: COLORS.selected });
    }
    const grip = painter.hover && !isDragging.value && gripAt(painter.hover, painter.pixel);
    if (grip && grip.on !== "body") {
      painter.ring(grip.bone[grip.on], 7, { color: COLORS.accent });
    }
  },
};

const newTool: Tool = {
  cursor: "crosshair",
  press({ at, pixel, ctrl }) {
    const chained = ctrl ? undefined : tipAt(at, pixel);
    const root = editor.bones.peek().find(({ parent }) => parent === "");
    const parent = (chained ?? chosen() ?? root)?.id ?? "";
    const head = chained?.tip ?? tidy(at, pixel);
    const forget = () => {
      sketch.value = undefined;
    };
    return {
      move(pointer) {
        sketch.value = { head, tip: aimedFrom(head, pointer) };
      },
      end(pointer) {
        forget();
        if (distance(pointer.at, at) < SHORTEST_BONE * pixel) {
          select("bone", gripAt(at, pixel)?.bone.id);
        } else {
          const tip = aimedFrom(head, pointer);
          select("bone", editor.apply("Add bone", "add_bone", { parent, head, tip }));
        }
      },
      cancel: forget,
    };
  },
  nudge,
  draw: drawLinks,
  drawOver(painter) {
    if (sketch.value) {
      drawBone(painter, sketch.value.head, sketch.value.tip, COLORS.selected);
      return;
    }
    const chained = painter.hover && tipAt(painter.hover, painter.pixel);
    if (chained) {
      painter.ring(chained.tip, 7, { color: COLORS.good, width: 2 });
    }
  },
};

export const TOOLS: Record<BoneTool, Tool> = {
  select: selectTool,
  new: newTool,
  pose: poseTool({
    read: () => freePose.peek(),
    write(pose) {
      freePose.value = pose;
    },
  }),
};
