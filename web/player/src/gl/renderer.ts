// Draws a draw list with WebGL2, to match the CPU rasteriser.

import type { DrawGroup, DrawList } from "../draw-list.ts";
import type { Box } from "../geometry.ts";
import { Groups } from "./groups.ts";
import { Meshes } from "./meshes.ts";
import { bindTarget, type Target } from "./target.ts";

/** PLIANT_MAX_MIP_LEVEL: below it, atlas neighbours would bleed into each other. */
const MAX_MIP_LEVEL = 4;

/** Decodes an atlas page: premultiplied, so that filtering leaves no fringe, and else untouched. */
export function decodePage(png: Blob): Promise<ImageBitmap> {
  return createImageBitmap(png, { premultiplyAlpha: "premultiply", colorSpaceConversion: "none" });
}

function createTexture(gl: WebGL2RenderingContext, page: ImageBitmap): WebGLTexture {
  const side = Math.max(page.width, page.height);
  const limit: number | null = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  if (limit !== null && side > limit) {
    throw new Error(`the art is ${side} px, and this device draws ${limit}; use smaller art`);
  }
  const levels = 1 + Math.min(MAX_MIP_LEVEL, Math.floor(Math.log2(side)));
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, levels, gl.RGBA8, page.width, page.height);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, page);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

/** Draws any actors of one rig. It dies with a lost context; make another when that is restored. */
export class Renderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #textures: WebGLTexture[];
  readonly #meshes: Meshes;
  readonly #canvas: Target = { framebuffer: null, x: 0, y: 0, width: 0, height: 0 };
  /** Made on first use: most characters have no group. */
  #groups: Groups | undefined;

  /** The pages come from `decodePage`. */
  constructor(gl: WebGL2RenderingContext, pages: readonly ImageBitmap[]) {
    this.#gl = gl;
    this.#textures = pages.map((page) => createTexture(gl, page));
    this.#meshes = new Meshes(gl, this.#textures);
  }

  /**
   * Draws over what is there, with `view` filling the target, which by default is the whole canvas.
   * Culling and the depth, stencil and scissor tests must be off. It restores no other state.
   */
  draw(list: DrawList, view: Box, target: Target = this.#wholeCanvas()): void {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    this.#meshes.upload(list);
    bindTarget(gl, target);

    let next = 0;
    for (let index = 0; index < list.groups.length; index++) {
      const group = list.groups[index] as DrawGroup;
      this.#meshes.draw(list, next, group.firstCommand, view);
      this.#groups ??= new Groups(gl, this.#meshes);
      this.#groups.draw(list, group, view, target);
      next = group.firstCommand + group.commandCount;
    }
    this.#meshes.draw(list, next, list.commands.length, view);
  }

  destroy(): void {
    for (const texture of this.#textures) {
      this.#gl.deleteTexture(texture);
    }
    this.#meshes.destroy();
    this.#groups?.destroy();
  }

  #wholeCanvas(): Target {
    this.#canvas.width = this.#gl.drawingBufferWidth;
    this.#canvas.height = this.#gl.drawingBufferHeight;
    return this.#canvas;
  }
}
