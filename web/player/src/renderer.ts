// Draws a draw list with WebGL2, to match the CPU rasteriser.

import { COMMAND_LENGTH, type DrawList } from "./actor.ts";
import type { Box } from "./core.ts";
import { ATTRIBUTES, createProgram } from "./program.ts";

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

function createAttribute(gl: WebGL2RenderingContext, location: number, size: number, type: GLenum) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.enableVertexAttribArray(location);
  gl.vertexAttribPointer(location, size, type, type === gl.UNSIGNED_BYTE, 0, 0);
  return buffer;
}

/** Serves one actor. It dies with a lost context; make another when that is restored. */
export class Renderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;
  readonly #view: WebGLUniformLocation | null;
  readonly #textures: WebGLTexture[];
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #buffers: Record<"positions" | "uvs" | "colors" | "indices", WebGLBuffer>;
  #uploadedRevision: number | undefined;

  /** The pages come from `decodePage`. */
  constructor(gl: WebGL2RenderingContext, pages: readonly ImageBitmap[]) {
    this.#gl = gl;
    this.#program = createProgram(gl);
    this.#view = gl.getUniformLocation(this.#program, "view");
    this.#textures = pages.map((page) => createTexture(gl, page));
    this.#vertexArray = gl.createVertexArray();
    gl.bindVertexArray(this.#vertexArray);
    this.#buffers = {
      positions: createAttribute(gl, ATTRIBUTES.position, 2, gl.FLOAT),
      uvs: createAttribute(gl, ATTRIBUTES.uv, 2, gl.FLOAT),
      colors: createAttribute(gl, ATTRIBUTES.color, 4, gl.UNSIGNED_BYTE),
      indices: gl.createBuffer(),
    };
  }

  /** Draws over what is there, with `view` filling the viewport. */
  draw(list: DrawList, view: Box): void {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    gl.uniform4f(this.#view, view.left, view.top, view.right, view.bottom);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.bindVertexArray(this.#vertexArray);
    this.#upload(list);

    for (let at = 0; at < list.commands.length; at += COMMAND_LENGTH) {
      const [page = 0, firstIndex = 0, indexCount = 0] = list.commands.subarray(at);
      const offset = firstIndex * list.indices.BYTES_PER_ELEMENT;
      gl.bindTexture(gl.TEXTURE_2D, this.#textures[page] ?? null);
      gl.drawElements(gl.TRIANGLES, indexCount, gl.UNSIGNED_INT, offset);
    }
  }

  destroy(): void {
    const gl = this.#gl;
    for (const texture of this.#textures) {
      gl.deleteTexture(texture);
    }
    for (const buffer of Object.values(this.#buffers)) {
      gl.deleteBuffer(buffer);
    }
    gl.deleteVertexArray(this.#vertexArray);
    gl.deleteProgram(this.#program);
  }

  #upload(list: DrawList): void {
    const gl = this.#gl;
    const fill = (target: GLenum, name: "positions" | "uvs" | "colors" | "indices") => {
      gl.bindBuffer(target, this.#buffers[name]);
      gl.bufferData(target, list[name], gl.DYNAMIC_DRAW);
    };
    fill(gl.ARRAY_BUFFER, "positions");
    if (list.revision !== this.#uploadedRevision) {
      fill(gl.ARRAY_BUFFER, "uvs");
      fill(gl.ARRAY_BUFFER, "colors");
      fill(gl.ELEMENT_ARRAY_BUFFER, "indices");
      this.#uploadedRevision = list.revision;
    }
  }
}
