// Keeps a canvas ready to draw on: one pixel for each of the screen's, and recovered from a lost
// context.

import type { DrawList } from "./actor.ts";
import { type Frame, viewOf } from "./framing.ts";
import { Renderer } from "./renderer.ts";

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

export class Stage {
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  readonly #observer: ResizeObserver;
  readonly #listeners = new AbortController();
  #renderer: Renderer | undefined;

  /** `onChange` is called when the canvas was wiped: resized, lost or restored. */
  constructor(canvas: HTMLCanvasElement, pages: readonly ImageBitmap[], onChange: () => void) {
    const gl = canvas.getContext("webgl2", { depth: false });
    if (!gl) {
      throw new Error(
        "this browser has no WebGL2; turn on hardware acceleration, or use a newer browser",
      );
    }
    this.#canvas = canvas;
    this.#gl = gl;
    this.#renderer = new Renderer(gl, pages);

    const onLost = (event: Event) => {
      event.preventDefault(); // asks the browser to restore it
      this.#renderer = undefined;
      onChange();
    };
    const onRestored = () => {
      this.#renderer = new Renderer(gl, pages);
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
      onChange();
    });
    const countsDevicePixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    this.#observer.observe(canvas, countsDevicePixels ? { box: "device-pixel-content-box" } : {});
  }

  get lost(): boolean {
    return this.#renderer === undefined;
  }

  draw(list: DrawList, frame: Frame): void {
    const gl = this.#gl;
    const { width, height } = this.#canvas;
    if (this.#renderer && width > 0 && height > 0) {
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
      gl.clear(gl.COLOR_BUFFER_BIT);
      this.#renderer.draw(list, viewOf(frame, width, height));
    }
  }

  destroy(): void {
    this.#observer.disconnect();
    this.#listeners.abort();
    this.#renderer?.destroy();
    this.#renderer = undefined;
  }
}
