// Reads a file, in a browser or in Node.

/** A file: its address, its path in Node, or its bytes. */
export type FileSource = string | URL | Blob | ArrayBuffer | ArrayBufferView<ArrayBuffer>;

async function download(address: string | URL, signal?: AbortSignal): Promise<ArrayBuffer> {
  const response = await fetch(address, { signal }).catch((cause: unknown) => {
    signal?.throwIfAborted();
    throw new Error(`${address}: it can't be fetched; check the address and its CORS`, { cause });
  });
  if (!response.ok) {
    throw new Error(`${address}: the server answered ${response.status}; check the address`);
  }
  return response.arrayBuffer();
}

export async function readBytes(
  source: FileSource,
  signal?: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer) {
    return new Uint8Array(source);
  }
  if (source instanceof Blob) {
    return new Uint8Array(await source.arrayBuffer());
  }
  // Not an import, which a bundler would try to resolve for the browser.
  const disk = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const address = String(source);
  if (disk && !/^(https?|data|blob):/.test(address)) {
    return disk.readFile(address.startsWith("file:") ? new URL(address) : address, { signal });
  }
  return new Uint8Array(await download(source, signal));
}
