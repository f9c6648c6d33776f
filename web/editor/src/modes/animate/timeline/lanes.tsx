// The timeline's canvas: its ruler, and under that the keys or the curves.

import { effect, untracked } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point } from "../../../core/document.ts";
import { editor, WHOLE_DRAG } from "../../../core/editor.ts";
import { playing, seek, time } from "../../../core/playback.ts";
import { drawOnChange, freshContext } from "../../../viewport/frames.ts";
import { isDragging } from "../../../viewport/input.ts";
import { followPointer, type PanelDrag, pointIn } from "../../../widgets/follow-pointer.ts";
import { stepFrames } from "../actions.ts";
import { chosen, countOf, moveChosen } from "../chosen.ts";
import { clipName, clipPath, frameRate, goTo, showsCurves, snapped, timing } from "../state.ts";
import {
  axis,
  heldAxis,
  laneSize,
  RULER_HEIGHT,
  revealTime,
  scrollTime,
  timeAt,
  zoomTime,
} from "./axis.ts";
import { curveView } from "./curves.ts";
import { band, type Target } from "./lane-view.ts";
import { scrollRows } from "./names.tsx";
import { drawBand, drawGrid, drawRuler, END_TAB_WIDTH, endTabX } from "./paint.ts";
import { sheetView } from "./sheet.ts";

const view = () => (showsCurves.value ? curveView : sheetView);

function dragClipEnd(startX: number): PanelDrag {
  const { duration } = timing.value;
  return {
    move([x], { shiftKey }) {
      const wanted = snapped(duration + timeAt(x) - timeAt(startX));
      const seconds = Math.max(wanted, 1 / frameRate.value);
      if (shiftKey) {
        editor.apply("Stretch clip", "stretch_clip", { clip: clipName.value, seconds }, WHOLE_DRAG);
      } else {
        editor.apply(
          "Change length",
          "set",
          { path: clipPath(), values: { duration: seconds } },
          WHOLE_DRAG,
        );
      }
    },
  };
}

function rulerTarget(x: number): Target {
  if (x >= endTabX() - 1 && x <= endTabX() + END_TAB_WIDTH + 1) {
    return { cursor: "col-resize", press: () => dragClipEnd(x) };
  }
  const scrub = (to: number) => goTo(snapped(timeAt(to)));
  return {
    cursor: "ew-resize",
    press() {
      scrub(x);
      return { move: ([to]) => scrub(to) };
    },
  };
}

const targetAt = (at: Point) => (at[1] < RULER_HEIGHT ? rulerTarget(at[0]) : view().targetAt(at));

function pan(start: Point): PanelDrag {
  let last = start;
  return {
    move(at) {
      scrollTime(last[0] - at[0]);
      scrollRows(last[1] - at[1]);
      last = at;
    },
  };
}

function onWheel(canvas: HTMLCanvasElement, event: WheelEvent): void {
  event.preventDefault();
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
  const [across, down] = [event.deltaX * unit, event.deltaY * unit];
  const [x, y] = pointIn(canvas, event);
  if (event.shiftKey || Math.abs(across) > Math.abs(down)) {
    scrollTime(across || down);
  } else if (event.ctrlKey || event.metaKey || y < RULER_HEIGHT || showsCurves.value) {
    zoomTime(2 ** (-down / 300), x);
  } else {
    scrollRows(down);
  }
}

/** The arrows move the selected keys, or else the playhead. */
function onKey(event: KeyboardEvent): void {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (way && !isDragging.value) {
    event.preventDefault();
    const frames = way * (event.shiftKey ? 10 : 1);
    if (countOf(chosen.value) > 0) {
      moveChosen({ by: frames / frameRate.value });
    } else {
      stepFrames(frames);
    }
  }
}

function listen(canvas: HTMLCanvasElement): void {
  canvas.onpointerdown = (event) => {
    const at = pointIn(canvas, event);
    canvas.focus();
    const isPan = event.button !== 0 || event.altKey;
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    const drag = isPan ? pan(at) : targetAt(at).press(adds);
    if (drag) {
      followPointer(canvas, event, drag);
      heldAxis.value = axis.value;
    }
  };
  canvas.onpointermove = (event) => {
    if (!isDragging.value) {
      canvas.style.cursor = targetAt(pointIn(canvas, event)).cursor ?? "";
    }
  };
  canvas.ondblclick = (event) => targetAt(pointIn(canvas, event)).doubleClick?.();
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => onWheel(canvas, event);
  canvas.onkeydown = onKey;
}

function draw(canvas: HTMLCanvasElement): void {
  const context = freshContext(canvas, ...laneSize.value);
  drawGrid(context);
  view().draw(context);
  if (band.value) {
    drawBand(context, band.value);
  }
  drawRuler(context);
  // All that it takes to find a time on the screen.
  canvas.dataset.axis = `${axis.value.origin} ${axis.value.perSecond}`;
  canvas.ariaBusy = "false";
}

function start(canvas: HTMLCanvasElement): () => void {
  const measure = () => {
    laneSize.value = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
  };
  const observer = new ResizeObserver(measure);
  observer.observe(canvas);
  measure();
  listen(canvas);
  goTo(time.value <= timing.value.duration ? snapped(time.value) : 0); // another mode moved it
  const stops = [
    () => observer.disconnect(),
    drawOnChange(
      () => draw(canvas),
      () => (canvas.ariaBusy = "true"),
    ),
    effect(() => {
      if (!isDragging.value) {
        heldAxis.value = undefined;
      }
    }),
    effect(() => {
      const now = time.value;
      untracked(() => isDragging.value || revealTime(now));
    }),
    // A clip that is paused comes to rest on a frame.
    effect(() => (playing.value ? () => queueMicrotask(restOnFrame) : undefined)),
  ];
  return () => {
    for (const stop of stops) {
      stop();
    }
  };
}

function restOnFrame(): void {
  if (time.value < timing.value.duration && snapped(time.value) !== time.value) {
    seek(snapped(time.value));
  }
}

export function Lanes() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => start(canvas.current as HTMLCanvasElement), []);
  return <canvas ref={canvas} class="lanes" aria-label="Keys" tabIndex={-1} />;
}
