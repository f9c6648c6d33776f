// A baked character, as read from a .pliant file.

import {
  type Box,
  type Core,
  FIELD_SIZE,
  OUT_OF_MEMORY,
  type Pointer,
  RESULT_SIZE,
} from "./core.ts";

const LOOP_MODES = ["once", "loop", "ping-pong"] as const;

export interface Clip {
  name: string;
  /** In seconds; a ping-pong clip takes twice this to come back. */
  duration: number;
  loop: (typeof LOOP_MODES)[number];
}

export interface Control {
  name: string;
  min: number;
  max: number;
  rest: number;
}

function listOf<Item>(length: number, read: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => read(index));
}

function load(core: Core, file: Uint8Array): Pointer {
  const { api, result } = core;
  const copy = api.malloc(file.length);
  if (!copy) {
    throw new Error(OUT_OF_MEMORY);
  }
  new Uint8Array(core.buffer).set(file, copy);
  const message = result + FIELD_SIZE;
  const status = api.pliant_rig_load(copy, file.length, result, message, RESULT_SIZE - FIELD_SIZE);
  api.free(copy);
  if (status !== 0) {
    throw new Error(core.text(message));
  }
  return core.integer(0);
}

export class Rig {
  readonly core: Core;
  /** The area that the character was drawn on. */
  readonly canvas: Box;
  readonly clips: readonly Clip[];
  readonly controls: readonly Control[];
  readonly bones: readonly string[];
  #handle: Pointer;

  /** Throws an Error with the cause and remedy if the file is not sound. */
  constructor(core: Core, file: Uint8Array) {
    const { api, result } = core;
    const handle = load(core, file);
    this.core = core;
    this.#handle = handle;

    api.pliant_rig_canvas(result, handle);
    this.canvas = core.box();
    this.clips = listOf(api.pliant_rig_clip_count(handle), (index) => {
      api.pliant_rig_clip(result, handle, index);
      const loop = LOOP_MODES[core.integer(2)] ?? "once";
      return { name: core.text(core.integer(0)), duration: core.float(1), loop };
    });
    this.controls = listOf(api.pliant_rig_control_count(handle), (index) => {
      api.pliant_rig_control(result, handle, index);
      const name = core.text(core.integer(0));
      return { name, min: core.float(1), max: core.float(2), rest: core.float(3) };
    });
    this.bones = listOf(api.pliant_rig_bone_count(handle), (index) =>
      core.text(api.pliant_rig_bone_name(handle, index)),
    );
  }

  /** Null once destroyed, which the core takes harmlessly. */
  get handle(): Pointer {
    return this.#handle;
  }

  /** The atlas pages, as PNG files. */
  pages(): Blob[] {
    const { core } = this;
    return listOf(core.api.pliant_rig_page_count(this.#handle), (index) => {
      core.api.pliant_rig_page(core.result, this.#handle, index);
      const png = new Uint8Array(core.buffer, core.integer(2), core.integer(3));
      return new Blob([png], { type: "image/png" });
    });
  }

  /** Its actors play on. */
  destroy(): void {
    this.core.api.pliant_rig_destroy(this.#handle);
    this.#handle = 0;
  }
}
