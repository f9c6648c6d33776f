// The weight brush, and selecting vertices for numbers.

import { notify } from "@pliant/ui/notices.ts";
import { editor } from "../../core/editor.ts";
import { select, selected } from "../../core/selection.ts";
import { boneAt, marks } from "../../viewport/skeleton.ts";
import type { Drag, Pointer, Tool } from "../../viewport/tool.ts";
import { dabbingDrag, drawBrush, type Paint } from "../skin/brush.ts";
import { brushedMeshes, chosenVertices, meshIndex, selectPartAt } from "../skin/chosen.ts";
import { selectTool } from "../skin/select-tool.ts";
import { trialTool } from "../skin/trial.ts";
import { drawEdges, drawOutline, drawVertices, keptLayer } from "../skin/wire.ts";
import { drawHeat } from "./heat.ts";
import { strength, surface, tool } from "./state.ts";

const draw = keptLayer((painter) => {
  if (selected("bone") !== undefined) {
    drawHeat(painter, surface.value);
  }
  if (meshIndex.value !== undefined) {
    drawEdges(painter, surface.value, 0.35);
    drawOutline(painter, surface.value);
    if (tool.value === "select") {
      drawVertices(painter, surface.value, chosenVertices.value);
    }
  }
});

const paint: Paint = (stroke, { shift, ctrl }) => {
  const bone = selected("bone");
  if (bone === undefined && !ctrl) {
    notify("Pick the bone to paint first: click its joint, or its name in the list");
    return false;
  }
  const brush = ctrl ? "smooth" : shift ? "subtract" : "add";
  const request = { ...stroke, meshes: brushedMeshes(), brush, bone: bone ?? "" } as const;
  return (
    editor.apply("Paint weights", "paint_weights", request, { live: true, quiet: true }) === null
  );
};

function shownBoneAt({ at, pixel }: Pointer) {
  return marks.peek().bones || marks.peek().joints ? boneAt(at, pixel) : undefined;
}

/** A click picks the bone, and a drag from it paints as anywhere else. */
function pressOnBone(bone: string, press: Pointer): Drag {
  let stroke: Drag | undefined;
  return {
    move(pointer) {
      stroke ??= dabbingDrag(press, strength.peek(), paint);
      stroke.move?.(pointer);
    },
    end(_, hasMoved) {
      if (!hasMoved) {
        select("bone", bone);
      }
    },
  };
}

const brushTool: Tool = {
  cursor: "crosshair",
  drawOver: drawBrush,
  press(pointer) {
    const bone = shownBoneAt(pointer)?.bone.id;
    return bone !== undefined && bone !== selected("bone")
      ? pressOnBone(bone, pointer)
      : dabbingDrag(pointer, strength.peek(), paint);
  },
};

function pickBoneOrPart(pointer: Pointer): void {
  const hit = shownBoneAt(pointer);
  if (hit) {
    select("bone", hit.bone.id);
  } else if (
    meshIndex.peek() === undefined ||
    surface.peek().triangleAt(pointer.at) === undefined
  ) {
    selectPartAt(pointer.at);
  }
}

const vertexTool = selectTool({ surface: () => surface.value, clickElsewhere: pickBoneOrPart });
const pickTool: Tool = { press: (pointer) => void pickBoneOrPart(pointer) };

export function weightTool(): Tool {
  const selecting = meshIndex.value === undefined ? pickTool : vertexTool;
  return { ...{ brush: brushTool, select: selecting, pose: trialTool }[tool.value], draw };
}
