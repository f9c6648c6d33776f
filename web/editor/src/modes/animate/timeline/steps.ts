// A sequence's lane: a block for each step.

import { editor, WHOLE_DRAG } from "../../../core/editor.ts";
import { choose, NOTHING } from "../chosen.ts";
import {
  clip,
  clipName,
  clipPath,
  openedSteps,
  openPose,
  openSteps,
  snapped,
  timing,
} from "../state.ts";
import { laneSize, ROW_HEIGHT, timeAt, xOf } from "./axis.ts";
import type { Target } from "./lane-view.ts";
import { type Context, themed, writeText } from "./paint.ts";

const EDGE_REACH = 5;

/** Through all the rounds of the sequence. */
function blocksOf(sequence: number) {
  const steps = clip.value?.sequences[sequence]?.steps ?? [];
  const starts = timing.value.starts[sequence] ?? [];
  const rounds = Math.floor(starts.length / steps.length);
  return starts.slice(0, rounds * steps.length).map((start, index) => {
    const { pose = "", duration = 0 } = steps[index % steps.length] ?? {};
    return { pose, start, end: start + duration, isRepeat: index >= steps.length };
  });
}

export function drawSteps(context: Context, sequence: number, top: number): void {
  const blocks = blocksOf(sequence);
  const middle = top + ROW_HEIGHT / 2;
  if (blocks.length === 0) {
    writeText(context, "Add steps from the list of poses", [xOf(0) + 8, middle], themed("off"));
  }
  const opened = openedSteps.value;
  for (const [index, { pose, start, end, isRepeat }] of blocks.entries()) {
    if (xOf(end) < 0 || xOf(start) > laneSize.value[0]) {
      continue;
    }
    const isOpen = opened?.sequence === sequence && opened.step === index;
    context.save();
    context.globalAlpha = isRepeat || clip.value?.sequences[sequence]?.muted ? 0.35 : 1;
    context.fillStyle = isOpen ? themed("selected") : `${themed("accent")}55`;
    context.beginPath();
    context.roundRect(
      xOf(start) + 1,
      top + 2,
      Math.max(xOf(end) - xOf(start) - 2, 2),
      ROW_HEIGHT - 3,
      4,
    );
    context.fill();
    context.clip();
    const color = themed(isOpen ? "on-accent" : "text");
    writeText(context, pose || "Rest pose", [Math.max(xOf(start), 0) + 8, middle + 1], color);
    context.restore();
  }
}

function edgeTarget(sequence: number, step: number, start: number): Target {
  return {
    cursor: "col-resize",
    press() {
      choose(NOTHING);
      openSteps(sequence, step);
      return {
        move([x]) {
          const seconds = Math.max(snapped(timeAt(x) - start), 0);
          const request = { clip: clipName.value, sequence, step, seconds };
          editor.apply("Time step", "time_step", request, WHOLE_DRAG);
        },
      };
    },
  };
}

export function stepTarget(sequence: number, x: number): Target {
  const blocks = blocksOf(sequence).filter(({ isRepeat }) => !isRepeat);
  // Where a step of no length shares an edge, it is the one to the right.
  const isAtEdge = ({ end }: { end: number }) => Math.abs(xOf(end) - x) <= EDGE_REACH;
  const first = blocks.findIndex(isAtEdge);
  const edge = x <= xOf(blocks[first]?.end ?? 0) + 1 ? first : blocks.findLastIndex(isAtEdge);
  if (edge >= 0) {
    return edgeTarget(sequence, edge, blocks[edge]?.start ?? 0);
  }
  const from = blocks.findIndex(({ start, end }) => xOf(start) <= x && x < xOf(end));
  const pose = blocks[from]?.pose;
  const reorder = (to: number) => {
    const path = clipPath("sequences", sequence, "steps");
    editor.apply("Reorder steps", "reorder", { path, from, to }, WHOLE_DRAG);
    openSteps(sequence, to);
  };
  return {
    cursor: from < 0 ? undefined : "grab",
    press() {
      choose(NOTHING);
      openSteps(sequence, from < 0 ? undefined : from);
      return from < 0
        ? undefined
        : {
            move: ([to]) =>
              reorder(
                Math.max(
                  blocks.findLastIndex(({ start }) => xOf(start) <= to),
                  0,
                ),
              ),
            cancel: () => openSteps(sequence, from),
          };
    },
    doubleClick: () => pose && openPose(pose),
  };
}
