// The WebAssembly module.

import type { Exports } from "./exports.ts";
import type { FileSource } from "./files.ts";
import { Memory } from "./memory.ts";
import { instantiate } from "./wasm.ts";

let shared: Promise<Core> | undefined;

/** One instance of the module. Any number of rigs and players can share it. */
export class Core extends Memory {
  /** @internal */
  readonly api: Exports;

  /** Makes a new instance from pliant-player.wasm. */
  static async load(wasm: FileSource): Promise<Core> {
    return new Core(await instantiate<Exports>(wasm, "pliant-player.wasm"));
  }

  /** @internal The default instance, from the pliant-player.wasm beside this script. */
  static shared(): Promise<Core> {
    const wasm = new URL(/* @vite-ignore */ "./pliant-player.wasm", import.meta.url);
    shared ??= Core.load(wasm).catch((error: unknown) => {
      shared = undefined; // the network may be back by the next try
      throw error;
    });
    return shared;
  }

  private constructor(api: Exports) {
    super(api);
    this.api = api;
  }
}
