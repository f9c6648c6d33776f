// Draws the preview with the player's own renderer.

import { Renderer } from "@pliant/player";
import { reportError } from "@pliant/ui/notices.ts";
import { signal } from "@preact/signals";
import { editor } from "../core/editor.ts";
import { visibleBox } from "./camera.ts";

export interface Ghost {
  time: number;
  opacity: number;
}

function readPages(): Promise<ImageBitmap[]> {
  const pages: Promise<ImageBitmap>[] = [];
  for (let size = editor.peek("page", { index: 0 }); size; ) {
    const pixels = new ImageData(new Uint8ClampedArray(editor.data()), size.width, size.height);
    pages.push(
      createImageBitmap(pixels, { premultiplyAlpha: "premultiply", colorSpaceConversion: "none" }),
    );
    size = editor.peek("page", { index: pages.length });
  }
  return Promise.all(pages);
}

export class Picture {
  readonly #gl: WebGL2RenderingContext;
  readonly #loaded = signal<{ atlas: number; renderer: Renderer } | undefined>(undefined);
  #wantedAtlas = -1;

  constructor(canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { depth: false });
    if (!gl) {
      throw new Error("this browser has no WebGL2; turn on its graphics acceleration");
    }
    this.#gl = gl;
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => void this.#load(this.#wantedAtlas));
  }

  /** False while the atlas is on its way; a signal says when it is there. */
  draw(isShown: boolean, ghosts: readonly Ghost[]): boolean {
    const gl = this.#gl;
    const atlas = editor.atlasRevision.value;
    const loaded = this.#loaded.value;
    const isDrawn = isShown && !editor.fault.value;
    if (isDrawn && loaded?.atlas !== atlas) {
      if (this.#wantedAtlas !== atlas) {
        this.#load(atlas).catch(reportError);
      }
      return false;
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.clearColor(0, 0, 0, 0);
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (isDrawn && loaded) {
      editor.frame.value;
      for (const ghost of ghosts) {
        editor.peek("ghost", ghost);
        loaded.renderer.draw(editor.drawList(true), visibleBox());
      }
      loaded.renderer.draw(editor.drawList(), visibleBox());
    }
    return true;
  }

  async #load(atlas: number): Promise<void> {
    this.#wantedAtlas = atlas;
    const pages = await readPages();
    if (atlas === this.#wantedAtlas) {
      this.#loaded.peek()?.renderer.destroy();
      this.#loaded.value = { atlas, renderer: new Renderer(this.#gl, pages) };
    }
    for (const page of pages) {
      page.close();
    }
  }
}
