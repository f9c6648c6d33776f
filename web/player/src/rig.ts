// A baked character, as read from a .pliant file.

import { Core } from "./core.ts";
import type { Pointer } from "./exports.ts";
import { type FileSource, readBytes } from "./files.ts";
import type { Box, Point } from "./geometry.ts";
import { requireMemory } from "./memory.ts";
import {
  indexAmong,
  KINDS,
  type Kind,
  LOOP_MODES,
  type LoopMode,
  listOf,
  PARAMETER_TYPES,
} from "./names.ts";

export interface Bone {
  name: string;
  parent: string | undefined;
  /** Its far end, in its own space. */
  tip: Point;
}

export interface Clip {
  name: string;
  /** In seconds; a ping-pong clip takes twice this to come back. */
  duration: number;
  loop: LoopMode;
}

export interface Control {
  name: string;
  min: number;
  max: number;
  rest: number;
}

export interface Parameter {
  name: string;
  type: (typeof PARAMETER_TYPES)[number];
  /** At first. */
  value: number;
  /** The range that the rig's blends and conditions use. */
  min: number;
  max: number;
}

export interface LoadOptions {
  /** By default, one that all rigs share, from the pliant-player.wasm beside this script. */
  core?: Core;
  signal?: AbortSignal;
}

const MESSAGE_SIZE = 65_536;

/** Makes a call that leaves a new rig in the scratch, or the reason why not in a message. */
function make(core: Core, call: (message: Pointer) => number): [rig: Pointer, message: string] {
  return core.lend(new Uint8Array(MESSAGE_SIZE), (message) => {
    if (call(message) !== 0) {
      requireMemory(core.text(message) !== "");
      throw new Error(core.text(message));
    }
    return [core.pointer(0), core.text(message)];
  });
}

/** It never changes, and any number of actors can share it. */
export class Rig {
  readonly core: Core;
  /** The area that the character was drawn on. */
  readonly canvas: Box;
  readonly bones: readonly Bone[];
  /** Blends are among them. */
  readonly clips: readonly Clip[];
  readonly controls: readonly Control[];
  readonly parameters: readonly Parameter[];
  /** @internal Null once destroyed, which the core takes harmlessly. */
  handle: Pointer;
  readonly #owned: boolean;
  readonly #names: Record<Kind, readonly string[]>;

  /** Rejects with the cause and remedy if the file is not sound. */
  static async load(source: FileSource, options: LoadOptions = {}): Promise<Rig> {
    const { signal } = options;
    const [core, file] = await Promise.all([
      options.core ?? Core.shared(),
      readBytes(source, signal),
    ]);
    signal?.throwIfAborted();
    const [handle] = core.lend(file, (copy) =>
      make(core, (message) =>
        core.api.pliant_rig_load(copy, file.length, core.scratch, message, MESSAGE_SIZE),
      ),
    );
    return new Rig(core, handle, true);
  }

  /** @internal The rig of a prop's actor, which owns it. */
  static of(core: Core, actor: Pointer): Rig {
    return new Rig(core, core.api.pliant_actor_rig(actor), false);
  }

  private constructor(core: Core, handle: Pointer, owned: boolean) {
    const { api, scratch } = core;
    this.core = core;
    this.handle = handle;
    this.#owned = owned;
    const namesOf = (kind: number) =>
      listOf(api.pliant_rig_count(handle, kind), (index) =>
        core.text(api.pliant_rig_name(handle, kind, index)),
      );
    const entries = KINDS.map((kind, number) => [kind, namesOf(number)]);
    this.#names = Object.fromEntries(entries);

    api.pliant_rig_canvas(scratch, handle);
    this.canvas = core.box();
    this.bones = this.names("bone").map((name, index, names) => {
      api.pliant_rig_bone(scratch, handle, index);
      return { name, parent: names[core.integer(1)], tip: { x: core.float(2), y: core.float(3) } };
    });
    this.clips = this.names("clip").map((name, index) => {
      api.pliant_rig_clip(scratch, handle, index);
      return { name, duration: core.float(1), loop: LOOP_MODES[core.integer(2)] ?? "once" };
    });
    this.controls = this.names("control").map((name, index) => {
      api.pliant_rig_control(scratch, handle, index);
      return { name, min: core.float(1), max: core.float(2), rest: core.float(3) };
    });
    this.parameters = this.names("parameter").map((name, index) => {
      api.pliant_rig_parameter(scratch, handle, index);
      const type = PARAMETER_TYPES[core.integer(1)] ?? "number";
      return { name, type, value: core.float(2), min: core.float(3), max: core.float(4) };
    });
  }

  /** Bones that share a name are told apart by their parents': "arm_left/hand". */
  names(kind: Kind): readonly string[] {
    indexAmong(KINDS, kind, "kind of thing called");
    return this.#names[kind];
  }

  /** @internal Throws if the rig has no such thing. */
  find(kind: Kind, name: string): number {
    const { core } = this;
    const listed = this.#names[kind].indexOf(name);
    if (listed >= 0) {
      return listed;
    }
    // The core knows other spellings, such as a bone's whole path.
    const found = core.lend(String(name), (text) =>
      core.api.pliant_rig_find(this.handle, KINDS.indexOf(kind), text),
    );
    return found >= 0 ? found : indexAmong(this.#names[kind], name, kind);
  }

  /** The atlas pages, its props' too, as PNG files. */
  pages(): Blob[] {
    const { core } = this;
    return listOf(core.api.pliant_rig_page_count(this.handle), (index) => {
      core.api.pliant_rig_page(core.scratch, this.handle, index);
      const png = new Uint8Array(core.buffer, core.pointer(2), core.integer(3));
      return new Blob([png], { type: "image/png" });
    });
  }

  /** A copy of a WAV, Ogg, MP3 or FLAC file. */
  sound(name: string): ArrayBuffer {
    const { core } = this;
    core.api.pliant_rig_sound(core.scratch, this.handle, this.find("sound", name));
    return core.buffer.slice(core.pointer(0), core.pointer(0) + core.integer(1));
  }

  /**
   * A new rig that has the clips of `other` too, in place of any of the same names. Tracks bind by
   * name, and `unmatched` describes those that found no namesake.
   */
  withClipsOf(other: Rig): { rig: Rig; unmatched: string[] } {
    const { core } = this;
    this.requireAlive();
    other.requireAlive();
    this.requireCoreOf(other);
    const [handle, lines] = make(core, (message) =>
      core.api.pliant_rig_with_clips_of(
        this.handle,
        other.handle,
        core.scratch,
        message,
        MESSAGE_SIZE,
      ),
    );
    return { rig: new Rig(core, handle, true), unmatched: lines.split("\n").filter(Boolean) };
  }

  /** Frees its memory. Its actors play on. */
  destroy(): void {
    if (this.#owned) {
      this.core.api.pliant_rig_destroy(this.handle);
      this.handle = 0;
    }
  }

  /** @internal */
  requireAlive(): void {
    if (this.handle === 0) {
      throw new Error("the rig was destroyed; load it again");
    }
  }

  /** @internal */
  requireCoreOf(other: Rig): void {
    if (other.core !== this.core) {
      throw new Error("the two rigs are in different cores; load both with the same one");
    }
  }
}
