// The files that the workshop loads. A Worker has them from the site, and a test from the disk.

import type { Piece } from "./host.ts";

export type SiteFile =
  | "pliant-workshop.js"
  | "pliant-workshop.wasm"
  | "png.wasm"
  | "jpeg.wasm"
  | "webp.wasm"
  | "onnx.js"
  | "onnx.wasm"
  | "planner.onnx"
  | "model/weights"
  | "kits/renpy.zip"
  | "kits/package.zip"
  | "viewer.html"
  | "pliant-player.wasm";

export interface Site {
  addresses: Record<SiteFile, string>;
  fetch(address: string): Promise<Response>;
}

function unreachable(name: SiteFile, cause: string): Error {
  return new Error(
    `${name} can't be loaded (${cause}); check that the editor is still served, and try again`,
  );
}

async function loadFile<Value>(
  site: Site,
  name: SiteFile,
  read: (response: Response) => Promise<Value>,
): Promise<Value> {
  try {
    const response = await site.fetch(site.addresses[name]);
    if (!response.ok) {
      throw new Error(`status ${response.status}`);
    }
    return await read(response);
  } catch (failure) {
    throw unreachable(name, (failure as Error).message);
  }
}

export function fetchFile(site: Site, name: SiteFile): Promise<Piece> {
  return loadFile(site, name, async (response) => new Uint8Array(await response.arrayBuffer()));
}

/** The default export of a script. */
export async function importFile<Value>(site: Site, name: SiteFile): Promise<Value> {
  try {
    return (await import(/* @vite-ignore */ site.addresses[name])).default;
  } catch (failure) {
    throw unreachable(name, (failure as Error).message);
  }
}

/** A browser keeps the machine code of what it compiles as a stream, which needs the right type. */
export function compileFile(site: Site, name: SiteFile): Promise<WebAssembly.Module> {
  return loadFile(site, name, async (response) =>
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()),
  );
}

/** The option by which a module that Emscripten made takes its wasm from the caller. */
function instantiating(wasm: WebAssembly.Module, onFailure: (failure: unknown) => void) {
  return (
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ) => {
    WebAssembly.instantiate(wasm, imports)
      .then((instance) => done(instance, wasm))
      .catch(onFailure);
    return {};
  };
}

export type Factory<Module> = (options: object) => Promise<Module>;

/** Starts a module that Emscripten made. */
export function startModule<Module>(
  factory: Factory<Module>,
  wasm: WebAssembly.Module,
  options: object = {},
): Promise<Module> {
  return new Promise((resolve, reject) => {
    factory({ ...options, instantiateWasm: instantiating(wasm, reject) }).then(resolve, reject);
  });
}
