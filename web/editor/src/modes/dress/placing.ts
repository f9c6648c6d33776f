// A tool for things that are picked by a click and placed by their handles.

import type { Point } from "../../core/document.ts";
import { type ApplyOptions, WHOLE_DRAG } from "../../core/editor.ts";
import {
  drawHandles,
  type Frame,
  handleAt,
  handleMove,
  type Move,
} from "../../viewport/handles.ts";
import { minus } from "../../viewport/points.ts";
import type { Tool } from "../../viewport/tool.ts";

export interface Placed {
  frame: Frame;
  move(move: Move, options: ApplyOptions): void;
}

/** `pick` selects what is at the point, and says whether that is now `placed`. */
export function placingTool(placed: () => Placed | undefined, pick: (at: Point) => boolean): Tool {
  return {
    drawOver(painter) {
      const frame = placed()?.frame;
      if (frame) {
        drawHandles(painter, frame);
      }
    },
    press({ at, pixel }) {
      const before = placed();
      const handle = (before && handleAt(before.frame, at, pixel)) ?? (pick(at) && "shift");
      const held = placed();
      if (!handle || !held) {
        return undefined;
      }
      let shifted: Point = [0, 0];
      return {
        move(pointer) {
          const move = handleMove(handle, held.frame, pointer);
          if (move.shift) {
            // Shifts add up, which spares taking the last one back.
            held.move({ shift: minus(move.shift, shifted) }, { live: true });
            shifted = move.shift;
          } else {
            held.move(move, WHOLE_DRAG);
          }
        },
      };
    },
    nudge: (shift) => placed()?.move({ shift }, {}),
  };
}
