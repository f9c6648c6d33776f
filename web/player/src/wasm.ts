// Starts one of the WebAssembly modules.

import { type FileSource, readBytes } from "./files.ts";
import { OUT_OF_MEMORY } from "./memory.ts";

// All that a module asks of its host. It has no exceptions, so it exits if an allocation fails.
const IMPORTS = {
  env: { emscripten_notify_memory_growth() {} },
  wasi_snapshot_preview1: {
    proc_exit() {
      throw new Error(OUT_OF_MEMORY);
    },
  },
};

/** `name` is what the file is called in the package. */
export async function instantiate<Api>(wasm: FileSource, name: string): Promise<Api> {
  const bytes = await readBytes(wasm);
  const { instance } = await WebAssembly.instantiate(bytes, IMPORTS).catch((cause: unknown) => {
    const remedy = "serve the one that came with this script, to a browser with WebAssembly SIMD";
    throw new Error(`${name} can't be run; ${remedy}`, { cause });
  });
  return instance.exports as Api;
}
