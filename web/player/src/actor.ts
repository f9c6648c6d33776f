// One playing instance of a rig. Methods that take a name throw if the rig lacks it.

import type { Box, Core, Pointer } from "./core.ts";
import type { Rig } from "./rig.ts";

/** Numbers in each draw command: page, first index and index count. */
export const COMMAND_LENGTH = 3;

/** Views of the core's memory. They hold until the next update, or the next new rig or actor. */
export interface DrawList {
  positions: Float32Array;
  uvs: Float32Array;
  /** Premultiplied RGBA. */
  colors: Uint8Array;
  indices: Uint32Array;
  commands: Uint32Array;
  /** Changes whenever anything but the positions does. */
  revision: number;
}

/** In the order of CSS's `matrix()` and of `setTransform`. */
export type Matrix = [a: number, b: number, c: number, d: number, x: number, y: number];

function find(kind: string, names: readonly string[], name: string): number {
  const index = names.indexOf(name);
  if (index < 0) {
    const remedy = names.length > 0 ? `choose from ${names.join(", ")}` : "it has none";
    throw new Error(`the character has no ${kind} "${name}"; ${remedy}`);
  }
  return index;
}

export class Actor {
  readonly rig: Rig;
  readonly #core: Core;
  readonly #clips: readonly string[];
  readonly #controls: readonly string[];
  #handle: Pointer;

  /** Starts in the rest pose, ready to draw. */
  constructor(rig: Rig) {
    this.rig = rig;
    this.#core = rig.core;
    this.#clips = rig.clips.map((clip) => clip.name);
    this.#controls = rig.controls.map((control) => control.name);
    this.#handle = rig.core.api.pliant_actor_create(rig.handle);
  }

  /** Plays a clip from its start. One that doesn't loop holds its last pose. */
  play(clip: string): void {
    this.#core.api.pliant_actor_play(this.#handle, find("clip", this.#clips, clip));
  }

  stop(): void {
    this.#core.api.pliant_actor_stop(this.#handle);
  }

  /** Holds a control at a value, whatever the clip says, until released. */
  setControl(control: string, value: number): void {
    const index = find("control", this.#controls, control);
    this.#core.api.pliant_actor_set_control(this.#handle, index, value);
  }

  releaseControl(control: string): void {
    const index = find("control", this.#controls, control);
    this.#core.api.pliant_actor_release_control(this.#handle, index);
  }

  /** Moves time on and poses the character. An update of 0 only applies the setters. */
  update(seconds: number): void {
    this.#core.api.pliant_actor_update(this.#handle, seconds);
  }

  /** Moves time on in the same steps as the command line's `--time`, so with the same result. */
  advance(seconds: number): void {
    this.#core.api.pliant_actor_advance(this.#handle, seconds);
  }

  drawList(): DrawList {
    const core = this.#core;
    core.api.pliant_actor_draw_list(core.result, this.#handle);
    const { buffer } = core;
    const vertexCount = core.integer(5);
    return {
      positions: new Float32Array(buffer, core.integer(0), vertexCount * 2),
      uvs: new Float32Array(buffer, core.integer(1), vertexCount * 2),
      colors: new Uint8Array(buffer, core.integer(2), vertexCount * 4),
      indices: new Uint32Array(buffer, core.integer(3), core.integer(6)),
      commands: new Uint32Array(buffer, core.integer(4), core.integer(7) * COMMAND_LENGTH),
      revision: core.integer(8),
    };
  }

  /** The box around every visible vertex; zeros if nothing is visible. */
  bounds(): Box {
    this.#core.api.pliant_actor_bounds(this.#core.result, this.#handle);
    return this.#core.box();
  }

  boneWorld(bone: string): Matrix {
    const core = this.#core;
    core.api.pliant_actor_bone_world(core.result, this.#handle, find("bone", this.rig.bones, bone));
    return Array.from({ length: 6 }, (_, field) => core.float(field)) as Matrix;
  }

  destroy(): void {
    this.#core.api.pliant_actor_destroy(this.#handle);
    this.#handle = 0;
  }
}
