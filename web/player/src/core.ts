// The WebAssembly module, and the passing of values to and from its memory.

import type { Exports, Pointer } from "./exports.ts";
import { type FileSource, readBytes } from "./files.ts";
import type { Box } from "./geometry.ts";

/** Every field of every struct in the C interface is this wide. */
export const FIELD_SIZE = 4;

/** Holds the largest struct. */
const SCRATCH_SIZE = 16 * FIELD_SIZE;

const OUT_OF_MEMORY = "there is not enough memory for the character; close some tabs";

// All that the module asks of its host. It has no exceptions, so it exits if an allocation fails.
const IMPORTS = {
  env: { emscripten_notify_memory_growth() {} },
  wasi_snapshot_preview1: {
    proc_exit() {
      throw new Error(OUT_OF_MEMORY);
    },
  },
};

export function requireMemory(succeeded: boolean): void {
  if (!succeeded) {
    throw new Error(OUT_OF_MEMORY);
  }
}

const decoder = new TextDecoder();
let shared: Promise<Core> | undefined;

/** One instance of the module. Any number of rigs and players can share it. */
export class Core {
  /** @internal */
  readonly api: Exports;
  /** @internal Room for one struct, on its way into or out of a call. */
  readonly scratch: Pointer;
  #view: DataView<ArrayBuffer>;

  /** Makes a new instance from pliant-player.wasm. */
  static async load(wasm: FileSource): Promise<Core> {
    const bytes = await readBytes(wasm);
    const { instance } = await WebAssembly.instantiate(bytes, IMPORTS).catch((cause: unknown) => {
      const remedy = "serve the one that came with this script, to a browser with WebAssembly SIMD";
      throw new Error(`pliant-player.wasm can't be run; ${remedy}`, { cause });
    });
    return new Core(instance.exports as unknown as Exports);
  }

  /** The instance that serves by default, from the pliant-player.wasm beside this script. */
  static shared(): Promise<Core> {
    const wasm = new URL(/* @vite-ignore */ "./pliant-player.wasm", import.meta.url);
    shared ??= Core.load(wasm).catch((error: unknown) => {
      shared = undefined; // the network may be back by the next try
      throw error;
    });
    return shared;
  }

  private constructor(api: Exports) {
    api._initialize();
    this.api = api;
    this.scratch = api.malloc(SCRATCH_SIZE);
    this.#view = new DataView(this.buffer);
  }

  /** @internal Views of it are emptied when a call grows the memory. */
  get buffer(): ArrayBuffer {
    return this.api.memory.buffer;
  }

  /** @internal */
  get view(): DataView<ArrayBuffer> {
    if (this.#view.buffer !== this.buffer) {
      this.#view = new DataView(this.buffer);
    }
    return this.#view;
  }

  /** @internal */
  integer(field: number, struct = this.scratch): number {
    return this.view.getInt32(struct + field * FIELD_SIZE, true);
  }

  /** @internal */
  pointer(field: number): Pointer {
    return this.integer(field) >>> 0;
  }

  /** @internal */
  float(field: number, struct = this.scratch): number {
    return this.view.getFloat32(struct + field * FIELD_SIZE, true);
  }

  /** @internal */
  setInteger(field: number, value: number): void {
    this.view.setInt32(this.scratch + field * FIELD_SIZE, value, true);
  }

  /** @internal */
  setFloat(field: number, value: number): void {
    this.view.setFloat32(this.scratch + field * FIELD_SIZE, value, true);
  }

  /** @internal */
  box(): Box {
    return { left: this.float(0), top: this.float(1), right: this.float(2), bottom: this.float(3) };
  }

  /** @internal */
  text(start: Pointer): string {
    const bytes = new Uint8Array(this.buffer, start);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @internal Lends a call a copy of some bytes or a text, with a zero after it. */
  lend<Result>(data: ArrayBufferView | string, call: (copy: Pointer) => Result): Result {
    const bytes =
      typeof data === "string"
        ? new TextEncoder().encode(data)
        : new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const copy = this.api.malloc(bytes.length + 1);
    requireMemory(copy !== 0);
    try {
      new Uint8Array(this.buffer).set(bytes, copy);
      this.view.setUint8(copy + bytes.length, 0);
      return call(copy);
    } finally {
      this.api.free(copy);
    }
  }
}
