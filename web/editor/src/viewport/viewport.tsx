// The character on its canvas, with the open mode's marks over it.

import { reportError } from "@pliant/ui/notices.ts";
import { useLayoutEffect, useRef } from "preact/hooks";
import { editor } from "../core/editor.ts";
import { pause } from "../core/playback.ts";
import { isBorrowed, isMoving, mode } from "../shell/stage.ts";
import { camera, toScreen, toWorld, viewSize } from "./camera.ts";
import { drawOnChange, fitCanvas, freshContext } from "./frames.ts";
import { hover, listenToPointer } from "./input.ts";
import { Painter } from "./painter.ts";
import { Picture } from "./picture.ts";
import { drawSkeleton } from "./skeleton.ts";
import "./viewport.css";

const currentTool = () => mode.value.tool?.() ?? {};

function placePaper(paper: HTMLElement): void {
  const { x, y, width, height } = editor.character.value.canvas;
  const { zoom } = camera.value;
  const [left, top] = toScreen([x, y]);
  paper.style.translate = `${left}px ${top}px`;
  paper.style.width = `${width * zoom}px`;
  paper.style.height = `${height * zoom}px`;
}

function drawMarks(canvas: HTMLCanvasElement): void {
  const context = freshContext(canvas, ...viewSize.value);
  if (editor.fault.value || isBorrowed.value) {
    return;
  }
  const painter = new Painter(context, hover.value && toWorld(hover.value));
  const tool = currentTool();
  canvas.style.cursor = tool.cursor ?? "";
  tool.draw?.(painter);
  drawSkeleton(painter);
  tool.drawOver?.(painter);
}

function start(element: HTMLElement): () => void {
  const [paper, below, above] = element.children as unknown as [
    HTMLElement,
    HTMLCanvasElement,
    HTMLCanvasElement,
  ];
  const picture = new Picture(below);
  const measure = () => {
    viewSize.value = [Math.max(element.clientWidth, 1), Math.max(element.clientHeight, 1)];
  };
  const observer = new ResizeObserver(measure);
  observer.observe(element);
  measure();
  listenToPointer(element, currentTool, () => {
    if (isBorrowed.peek()) {
      pause();
    }
  });

  const stopPicture = drawOnChange(
    () => {
      placePaper(paper);
      fitCanvas(below, ...viewSize.value);
      const { hidesCharacter, ghosts } = mode.value;
      const isShown = isBorrowed.value || !hidesCharacter?.();
      element.ariaBusy = String(!picture.draw(isShown, ghosts?.() ?? []));
      // Where the origin is, and the zoom: all that it takes to find a point on the screen.
      element.dataset.camera = [...toScreen([0, 0]), camera.value.zoom].join(" ");
    },
    () => {
      // While the clock runs there is always a newer frame, and none is worth waiting for.
      if (!isMoving.peek()) {
        element.ariaBusy = "true";
      }
    },
  );
  const stopMarks = drawOnChange(() => {
    try {
      drawMarks(above);
    } catch (error) {
      console.error(error); // and draw again at the next change
    }
  });
  return () => {
    observer.disconnect();
    stopPicture();
    stopMarks();
  };
}

export function Viewport() {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    try {
      return start(element.current as HTMLElement);
    } catch (error) {
      reportError(error);
      return undefined;
    }
  }, []);
  return (
    <div class="viewport" ref={element} role="application" aria-label="Viewport" tabIndex={-1}>
      <div class="paper" />
      <canvas />
      <canvas />
    </div>
  );
}
