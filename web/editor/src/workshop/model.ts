// The vision model on a plain host. It lies there in parts, which the browser keeps as they come,
// so that none is fetched twice, also after a cancel.

export interface ModelPart {
  file: string;
  size: number;
  /** As `fetch` takes it. A damaged part is thus never kept. */
  integrity: string;
}

const CACHE = "pliant-model";

/** How many bytes are still to be fetched. */
export async function missingSize(parts: ModelPart[], base: string): Promise<number> {
  const kept = (await (await caches.open(CACHE)).keys()).map(({ url }) => url);
  const missing = parts.filter(({ file }) => !kept.includes(new URL(file, base).href));
  return missing.reduce((sum, { size }) => sum + size, 0);
}

async function partBytes({ file, integrity }: ModelPart, base: string): Promise<Uint8Array> {
  const cache = await caches.open(CACHE);
  const address = new URL(file, base);
  const kept = await cache.match(address);
  if (kept) {
    return new Uint8Array(await kept.arrayBuffer());
  }
  const response = await fetch(address, { integrity, cache: "no-store" });
  const bytes = new Uint8Array(await response.arrayBuffer());
  await cache.put(address, new Response(bytes)).catch(() => {}); // a full disk stops no rigging
  return bytes;
}

/** As if it were one file. */
export function modelResponse(parts: ModelPart[], base: string): Response {
  const left = [...parts];
  const stream = new ReadableStream({
    async pull(reader) {
      const part = left.shift();
      return part ? reader.enqueue(await partBytes(part, base)) : reader.close();
    },
  });
  return new Response(stream);
}
