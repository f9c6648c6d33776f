// The passing of values to and from a WebAssembly module's memory.

import type { Heap, Pointer } from "./exports.ts";
import type { Box } from "./geometry.ts";

/** Every field of every struct in the C interface is this wide. */
export const FIELD_SIZE = 4;

/** Holds the largest struct. */
const SCRATCH_SIZE = 16 * FIELD_SIZE;

export const OUT_OF_MEMORY = "there is not enough memory for the character; close some tabs";

const OUT_OF_MEMORY_STATUS = 3;

export function requireMemory(succeeded: boolean): void {
  if (!succeeded) {
    throw new Error(OUT_OF_MEMORY);
  }
}

/** For a status of the C interface. The others come only from a handle that was destroyed. */
export function check(status: number): void {
  requireMemory(status !== OUT_OF_MEMORY_STATUS);
}

const decoder = new TextDecoder();

export class Memory {
  /** @internal Room for one struct, on its way into or out of a call. */
  readonly scratch: Pointer;
  readonly #heap: Heap;
  #view: DataView<ArrayBuffer>;

  /** @internal */
  constructor(heap: Heap) {
    heap._initialize();
    this.#heap = heap;
    this.scratch = heap.malloc(SCRATCH_SIZE);
    this.#view = new DataView(this.buffer);
  }

  /** @internal Views of it are emptied when a call grows the memory. */
  get buffer(): ArrayBuffer {
    return this.#heap.memory.buffer;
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
    const copy = this.#heap.malloc(bytes.length + 1) >>> 0;
    requireMemory(copy !== 0);
    try {
      new Uint8Array(this.buffer).set(bytes, copy);
      this.view.setUint8(copy + bytes.length, 0);
      return call(copy);
    } finally {
      this.#heap.free(copy);
    }
  }
}
