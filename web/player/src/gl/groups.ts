// Draws a group as one picture, faded and outlined, by the steps of src/raster/flatten.cpp.

import type { DrawGroup, DrawList } from "../draw-list.ts";
import { type Box, emptyBox, isEmpty, setBox } from "../geometry.ts";
import { Grid } from "./grid.ts";
import { type Meshes, measure } from "./meshes.ts";
import { CORNER, createProgram, drawQuad, PLACING, type Program } from "./program.ts";
import { OFFSETS, Silhouette } from "./silhouette.ts";
import { SmoothSurface } from "./surface.ts";
import { bindTarget, type Target } from "./target.ts";

/** A wider outline is measured on a coarser grid, of this many cells to its width. */
const MAX_OUTLINE_CELLS = 128;

const VERTICES = `${PLACING}
uniform vec4 area; // in the target's pixels
uniform vec4 areaInGrid;
out vec2 pixel;
out vec2 gridPoint;
void main() {
  gl_Position = placed(mix(area.xy, area.zw, ${CORNER}));
  pixel = (area.zw - area.xy) * ${CORNER};
  gridPoint = mix(areaInGrid.xy, areaInGrid.zw, ${CORNER});
}`;

const PIXELS = `${OFFSETS}
uniform sampler2D picture;
uniform float opacity;
uniform vec4 outline; // premultiplied
uniform float radius; // in cells
uniform float cellSize; // in pixels
in vec2 pixel;
in vec2 gridPoint;
out vec4 result;
float distanceToSilhouette() {
  float least = 1e9;
  for (int i = 0; i < 4; ++i) {
    ivec2 cell = clamp(ivec2(gridPoint - 0.5) + ivec2(i & 1, i >> 1), ivec2(0), gridSize - 1);
    least = min(least, distance(gridPoint, vec2(cell) + 0.5 + offsetAt(cell)));
  }
  return least;
}
void main() {
  result = texelFetch(picture, ivec2(pixel), 0);
  if (outline.a > 0.0 && result.a < 1.0) {
    float coverage = clamp((radius - distanceToSilhouette()) * cellSize + 0.5, 0.0, 1.0);
    result += outline * coverage * (1.0 - result.a);
  }
  result *= opacity;
}`;

const UNIFORMS = [
  "view",
  "area",
  "areaInGrid",
  "offsets",
  "gridSize",
  "opacity",
  "outline",
  "radius",
  "cellSize",
] as const;

export class Groups {
  readonly #gl: WebGL2RenderingContext;
  readonly #meshes: Meshes;
  readonly #program: Program<(typeof UNIFORMS)[number]>;
  readonly #surface: SmoothSurface;
  readonly #silhouette: Silhouette;

  // Filled anew for each group.
  readonly #pixelGrid = new Grid();
  readonly #outlineGrid = new Grid();
  readonly #area = emptyBox();
  readonly #cells = emptyBox();
  readonly #box = emptyBox();

  constructor(gl: WebGL2RenderingContext, meshes: Meshes) {
    this.#gl = gl;
    this.#meshes = meshes;
    this.#program = createProgram(gl, VERTICES, PIXELS, [...UNIFORMS]);
    this.#surface = new SmoothSurface(gl);
    this.#silhouette = new Silhouette(gl);
    this.#silhouette.measure(this.#blank(), 1, 1, 1); // its texture is bound even with no outline
  }

  /** Leaves the target bound. */
  draw(list: DrawList, group: DrawGroup, view: Box, target: Target): void {
    const gl = this.#gl;
    const { width, height } = target;
    const art = measure(
      list,
      group.firstCommand,
      group.firstCommand + group.commandCount,
      this.#box,
    );
    const pixels = this.#pixelGrid;
    pixels.set(
      view.left,
      view.top,
      (view.right - view.left) / width,
      (view.bottom - view.top) / height,
    );
    const outlined = group.outlineWidth > 0 && group.outlineColor[3] !== 0;
    const area = pixels.cover(art, outlined ? group.outlineWidth : 0, this.#area);
    setBox(
      area,
      Math.max(area.left, 0),
      Math.max(area.top, 0),
      Math.min(area.right, width),
      Math.min(area.bottom, height),
    );
    if (isEmpty(art) || isEmpty(area) || !(group.opacity > 0)) {
      bindTarget(gl, target);
      return;
    }

    const { handle, uniforms } = this.#program;
    if (outlined) {
      this.#prepareOutline(list, group);
    }
    const picture = this.#flatten(list, group, pixels, area);
    bindTarget(gl, target);
    gl.useProgram(handle);
    if (!outlined) {
      gl.uniform4f(uniforms.outline, 0, 0, 0, 0);
    }
    gl.uniform4f(uniforms.view, 0, 0, width, height);
    gl.uniform4f(uniforms.area, area.left, area.top, area.right, area.bottom);
    gl.uniform1f(uniforms.opacity, Math.min(group.opacity, 1));
    gl.uniform1i(uniforms.offsets, 1);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, this.#silhouette.offsets);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, picture);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    drawQuad(gl);
  }

  destroy(): void {
    this.#gl.deleteProgram(this.#program.handle);
    this.#surface.destroy();
    this.#silhouette.destroy();
  }

  #blank(): WebGLTexture {
    this.#surface.begin(1, 1);
    return this.#surface.finish();
  }

  #flatten(list: DrawList, group: DrawGroup, grid: Grid, cells: Box): WebGLTexture {
    const { left, top, right, bottom } = grid.place(cells, this.#box);
    const upsideDown = setBox(this.#box, left, bottom, right, top);
    this.#surface.begin(cells.right - cells.left, cells.bottom - cells.top);
    this.#meshes.draw(
      list,
      group.firstCommand,
      group.firstCommand + group.commandCount,
      upsideDown,
    );
    return this.#surface.finish();
  }

  // The silhouette has a grid of its own, which reaches the outline's width beyond the area.
  #prepareOutline(list: DrawList, group: DrawGroup): void {
    const gl = this.#gl;
    const pixels = this.#pixelGrid;
    const pixelSize = Math.min(Math.abs(pixels.cellWidth), Math.abs(pixels.cellHeight));
    // A line thinner than a pixel is drawn a pixel wide, and fainter.
    const strength = Math.min(group.outlineWidth / pixelSize, 1);
    const width = Math.max(group.outlineWidth, pixelSize);
    const cellSize = Math.max(pixelSize, width / MAX_OUTLINE_CELLS);

    const shown = pixels.place(this.#area, this.#box);
    const across = (shown.right - shown.left) / cellSize;
    const down = (shown.bottom - shown.top) / cellSize;
    this.#outlineGrid.set(shown.left, shown.top, cellSize, cellSize);
    const cells = this.#outlineGrid.cover(shown, width, this.#cells);
    const columns = cells.right - cells.left;
    const rows = cells.bottom - cells.top;
    const picture = this.#flatten(list, group, this.#outlineGrid, cells);
    this.#silhouette.measure(picture, columns, rows, width / cellSize + 1);

    const { handle, uniforms } = this.#program;
    const color = group.outlineColor;
    const alpha = (color[3] ?? 1) * strength;
    gl.useProgram(handle);
    gl.uniform4f(
      uniforms.outline,
      (color[0] ?? 0) * alpha,
      (color[1] ?? 0) * alpha,
      (color[2] ?? 0) * alpha,
      alpha,
    );
    gl.uniform4f(
      uniforms.areaInGrid,
      -cells.left,
      -cells.top,
      across - cells.left,
      down - cells.top,
    );
    gl.uniform2i(uniforms.gridSize, columns, rows);
    gl.uniform1f(uniforms.radius, width / cellSize);
    gl.uniform1f(uniforms.cellSize, cellSize / pixelSize);
  }
}
