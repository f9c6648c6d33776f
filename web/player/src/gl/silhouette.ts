// Finds each pixel's nearest point of a silhouette, as src/raster/silhouette.cpp does, but by Rong
// and Tan, "Jump Flooding in GPU", 2006: a pass for each doubling of the reach.

import { CORNER, createProgram, drawQuad, type Program } from "./program.ts";
import { Surface } from "./surface.ts";

/** A texel holds the way from its centre to that point, in 1/64 pixel. */
export const OFFSETS = `
const float UNIT = 64.0;
const ivec2 NOWHERE = ivec2(32767);
uniform isampler2D offsets;
uniform ivec2 gridSize;
vec2 offsetAt(ivec2 cell) {
  ivec2 offset = texelFetch(offsets, cell, 0).xy;
  return offset == NOWHERE ? vec2(1e9) : vec2(offset) / UNIT;
}`;

const WHOLE_TARGET = `
void main() {
  gl_Position = vec4(${CORNER} * 2.0 - 1.0, 0.0, 1.0);
}`;

// A pixel's centre if that is inside, or else where the edge passes between it and a neighbour.
const SEED = `${OFFSETS}
uniform sampler2D picture;
out ivec2 result;
float alphaAt(ivec2 cell) {
  return texelFetch(picture, clamp(cell, ivec2(0), gridSize - 1), 0).a;
}
void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  float alpha = alphaAt(cell);
  float strongest = 0.5;
  result = alpha > 0.5 ? ivec2(0) : NOWHERE;
  for (int i = 0; i < 4 && alpha <= 0.5; ++i) {
    ivec2 side = (i < 2 ? ivec2(1, 0) : ivec2(0, 1)) * ((i & 1) * 2 - 1);
    float other = alphaAt(cell + side);
    if (other > strongest) {
      strongest = other;
      result = ivec2(round(vec2(side) * UNIT * (0.5 - alpha) / (other - alpha)));
    }
  }
}`;

const JUMP = `${OFFSETS}
uniform int stride;
out ivec2 result;
void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  float least = 500.0 * 500.0; // a further point would overflow the texel
  result = NOWHERE;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      ivec2 other = clamp(cell + ivec2(x, y) * stride, ivec2(0), gridSize - 1);
      vec2 offset = vec2(other - cell) + offsetAt(other);
      if (dot(offset, offset) < least) {
        least = dot(offset, offset);
        result = ivec2(round(offset * UNIT));
      }
    }
  }
}`;

export class Silhouette {
  readonly #gl: WebGL2RenderingContext;
  readonly #seed: Program<"gridSize">;
  readonly #jump: Program<"gridSize" | "stride">;
  #latest: Surface;
  #spare: Surface;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#seed = createProgram(gl, WHOLE_TARGET, SEED, ["gridSize"]);
    this.#jump = createProgram(gl, WHOLE_TARGET, JUMP, ["gridSize", "stride"]);
    this.#latest = new Surface(gl, "offsets");
    this.#spare = new Surface(gl, "offsets");
  }

  /** The result of the last `measure`. */
  get offsets(): WebGLTexture {
    return this.#latest.texture;
  }

  /** Gives an offset to every pixel within `reach` of the silhouette. */
  measure(picture: WebGLTexture, width: number, height: number, reach: number): void {
    const gl = this.#gl;
    gl.disable(gl.BLEND);
    gl.useProgram(this.#seed.handle);
    gl.uniform2i(this.#seed.uniforms.gridSize, width, height);
    this.#pass(picture, width, height);

    gl.useProgram(this.#jump.handle);
    gl.uniform2i(this.#jump.uniforms.gridSize, width, height);
    for (let stride = 2 ** Math.floor(Math.log2(reach)); stride >= 1; stride /= 2) {
      gl.uniform1i(this.#jump.uniforms.stride, stride);
      this.#pass(this.offsets, width, height);
    }
    gl.enable(gl.BLEND);
  }

  destroy(): void {
    this.#gl.deleteProgram(this.#seed.handle);
    this.#gl.deleteProgram(this.#jump.handle);
    this.#latest.destroy();
    this.#spare.destroy();
  }

  #pass(source: WebGLTexture, width: number, height: number): void {
    const gl = this.#gl;
    const target = this.#spare;
    target.bind(width, height);
    gl.bindTexture(gl.TEXTURE_2D, source);
    drawQuad(gl);
    this.#spare = this.#latest;
    this.#latest = target;
  }
}
