// Keeps a canvas ready to draw on: one pixel for each of the screen's, and recovered from a lost
// context.

import type { DrawList } from "./draw-list.ts";
import { type Frame, viewOf } from "./framing.ts";
import type { Box, Point } from "./geometry.ts";
import { Renderer } from "./gl/renderer.ts";
import type { Target } from "./gl/target.ts";

/** The browser's own count where it has one, since only it knows how the edges were rounded. */
function devicePixelsOf(entry: ResizeObserverEntry): [width: number, height: number] {
  const width = entry.contentRect.width * devicePixelRatio;
  const height = entry.contentRect.height * devicePixelRatio;
  const exact = entry.devicePixelContentBoxSize?.[0];
  // Where the pixel ratio is emulated, as in a browser's phone preview, that count ignores it.
  if (exact && Math.abs(exact.inlineSize - width) <= 1) {
    return [exact.inlineSize, exact.blockSize];
  }
  return [Math.round(width), Math.round(height)];
}

/** What part of the plane goes to what part of the canvas. */
interface Layout {
  view: Box;
  target: Target;
}

function layoutOf(frame: Frame, width: number, height: number): Layout {
  const view = viewOf(frame, width, height);
  if (frame.crop !== "contain") {
    return { view, target: { framebuffer: null, x: 0, y: 0, width, height } };
  }
  const pixelsPerUnit = width / (view.right - view.left);
  const x = Math.round((frame.left - view.left) * pixelsPerUnit);
  const y = Math.round((view.bottom - frame.bottom) * pixelsPerUnit);
  const size = { width: Math.max(width - 2 * x, 1), height: Math.max(height - 2 * y, 1) };
  return { view: frame, target: { framebuffer: null, x, y, ...size } };
}

export class Stage {
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  readonly #observer: ResizeObserver;
  readonly #listeners = new AbortController();
  #renderer: Renderer | undefined;
  #frame: Frame;
  /** Until the frame or the canvas's size changes. */
  #layout: Layout | undefined;

  /** `onChange` is called when the canvas was wiped: resized, lost or restored. */
  constructor(
    canvas: HTMLCanvasElement,
    pages: readonly ImageBitmap[],
    frame: Frame,
    onChange: () => void,
  ) {
    const gl = canvas.getContext("webgl2", { depth: false });
    if (!gl) {
      throw new Error(
        "this browser has no WebGL2; turn on hardware acceleration, or use a newer browser",
      );
    }
    this.#canvas = canvas;
    this.#gl = gl;
    this.#frame = frame;
    this.#renderer = new Renderer(gl, pages);

    const onLost = (event: Event) => {
      event.preventDefault(); // asks the browser to restore it
      this.#renderer = undefined;
      onChange();
    };
    const onRestored = () => {
      this.#renderer = new Renderer(gl, pages);
      this.#layout = undefined;
      onChange();
    };
    const { signal } = this.#listeners;
    canvas.addEventListener("webglcontextlost", onLost, { signal });
    canvas.addEventListener("webglcontextrestored", onRestored, { signal });

    // Otherwise a canvas that no style sizes would follow its own pixels, and grow without end.
    canvas.style.contain = "size";
    canvas.style.containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
    this.#observer = new ResizeObserver((entries) => {
      for (const entry of entries) {
        [canvas.width, canvas.height] = devicePixelsOf(entry);
      }
      this.#layout = undefined;
      onChange();
    });
    const countsDevicePixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    this.#observer.observe(canvas, countsDevicePixels ? { box: "device-pixel-content-box" } : {});
  }

  get lost(): boolean {
    return this.#renderer === undefined;
  }

  get frame(): Frame {
    return this.#frame;
  }

  set frame(frame: Frame) {
    this.#frame = frame;
    this.#layout = undefined;
  }

  draw(list: DrawList): void {
    const gl = this.#gl;
    if (this.#renderer && this.#canvas.width > 0 && this.#canvas.height > 0) {
      this.#layout ??= layoutOf(this.#frame, gl.drawingBufferWidth, gl.drawingBufferHeight);
      gl.clear(gl.COLOR_BUFFER_BIT);
      this.#renderer.draw(list, this.#layout.view, this.#layout.target);
    }
  }

  /** The point of the plane that shows at a place in the browser's window. */
  pointAt(clientX: number, clientY: number): Point {
    const { x, y, width, height } = this.#canvas.getBoundingClientRect();
    const view = viewOf(this.#frame, width, height);
    return {
      x: view.left + ((clientX - x) / width) * (view.right - view.left),
      y: view.top + ((clientY - y) / height) * (view.bottom - view.top),
    };
  }

  destroy(): void {
    this.#observer.disconnect();
    this.#listeners.abort();
    this.#renderer?.destroy();
    this.#renderer = undefined;
  }
}
