// The vision model on a plain host. It lies there in parts, which the browser keeps as they come,
// so that none is fetched twice, also after a cancel.

export interface ModelPart {
  file: string;
  size: number;
  /** As `fetch` takes it. A damaged part is thus never kept. */
  integrity: string;
}

const CACHE = "pliant-model";

const FIRST_PATIENCE_MS = 20_000;

/** How many bytes are still to be fetched. */
export async function missingSize(parts: ModelPart[], base: string): Promise<number> {
  const kept = (await (await caches.open(CACHE)).keys()).map(({ url }) => url);
  const missing = parts.filter(({ file }) => !kept.includes(new URL(file, base).href));
  return missing.reduce((sum, { size }) => sum + size, 0);
}

async function partBytes({ file, integrity }: ModelPart, base: string, signal: AbortSignal) {
  const cache = await caches.open(CACHE);
  const address = new URL(file, base);
  const kept = await cache.match(address);
  if (kept) {
    return new Uint8Array(await kept.arrayBuffer());
  }
  const response = await fetch(address, { integrity, cache: "no-store", signal });
  const bytes = new Uint8Array(await response.arrayBuffer());
  await cache.put(address, new Response(bytes)).catch(() => {}); // a full disk stops no rigging
  return bytes;
}

/** Undefined if it takes longer. */
function partWithin(milliseconds: number, part: ModelPart, base: string) {
  const attempt = new AbortController();
  return new Promise<Uint8Array | undefined>((resolve, reject) => {
    const timer = setTimeout(() => {
      resolve(undefined);
      attempt.abort();
    }, milliseconds);
    partBytes(part, base, attempt.signal)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** As if it were one file. A part that stalls is asked for again, with more time for a slow line. */
export function modelResponse(parts: ModelPart[], base: string): Response {
  const left = [...parts];
  let patience = FIRST_PATIENCE_MS;
  const stream = new ReadableStream({
    async pull(reader) {
      const part = left.shift();
      if (!part) {
        return reader.close();
      }
      for (; ; patience *= 2) {
        const bytes = await partWithin(patience, part, base);
        if (bytes) {
          return reader.enqueue(bytes);
        }
      }
    },
  });
  return new Response(stream);
}
