// With no server, the editor gives the studio its character through the browser's storage. Each is
// known by its path in the editor, and has the studio's own files beside it.

export type Handed = "character" | "settings" | "background";

const NAME = "pliant-handover";
const VERSION = "Pliant-Version";

const keyOf = (path: string, what: Handed) => `/${NAME}/${encodeURIComponent(path)}/${what}`;

/** Tells the other tabs the path of each character that is handed over. */
export const handoverNews = () => new BroadcastChannel(NAME);

export async function keepHanded(path: string, what: Handed, body: BodyInit): Promise<void> {
  const response = new Response(body, { headers: { [VERSION]: crypto.randomUUID() } });
  await (await caches.open(NAME)).put(keyOf(path, what), response);
}

export async function readHanded(path: string, what: Handed): Promise<Response | undefined> {
  return (await caches.open(NAME)).match(keyOf(path, what));
}

/** Text that changes with each handing over. Empty before the first. */
export async function handedVersion(path: string): Promise<string> {
  return (await readHanded(path, "character"))?.headers.get(VERSION) ?? "";
}

export async function isHandedOver(path: string): Promise<boolean> {
  return (await handedVersion(path)) !== "";
}

export async function handOver(path: string, file: Uint8Array<ArrayBuffer>): Promise<void> {
  await keepHanded(path, "character", file);
  const news = handoverNews();
  news.postMessage(path);
  news.close();
}

export async function forgetHandover(path: string): Promise<void> {
  const cache = await caches.open(NAME);
  const all = ["character", "settings", "background"] as const;
  await Promise.all(all.map((what) => cache.delete(keyOf(path, what))));
}
