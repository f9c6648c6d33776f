// Face Mesh never frees the results that its wasm hands to its script: 8 KB a frame, or a gigabyte
// in an hour of streaming. This leans on the insides of the one version that package.json allows.

interface Handle {
  delete(): void;
}

interface Module {
  Uint8BlobList: { prototype: { get(index: number): unknown } };
  Texture2dDataOut: new () => Handle;
  _free(address: number): void;
}

/** Call it once the library has loaded, and its result after each frame has been read. */
export function watchLeftovers(): () => void {
  const { createMediapipeSolutionsPackedAssets: module } = globalThis as unknown as {
    createMediapipeSolutionsPackedAssets: Module;
  };
  const { prototype } = module.Uint8BlobList;
  const { get } = prototype;
  const handedOut: unknown[] = [];
  prototype.get = function (index) {
    handedOut.push(get.call(this, index));
    return handedOut.at(-1);
  };
  return () => {
    for (const result of handedOut.splice(0)) {
      if (result instanceof Uint8Array) {
        module._free(result.byteOffset);
      } else if (result instanceof module.Texture2dDataOut) {
        result.delete();
      }
    }
  };
}
