// Small pictures for cards, which the page draws if the store can't.

import { oneAtATime } from "../core/turns.ts";
import { runJob } from "../workshop/workshop.ts";
import { borrowSnapshot, openSnapshot, store } from "./state.ts";
import type { Card } from "./store.ts";

const CACHE = "pliant-thumbnails";
const LONGER_SIDE = 400;

/** One at a time, since each takes a Worker with a whole character. */
const afterOtherDrawings = oneAtATime();

async function draw(path: string): Promise<Blob> {
  const snapshot = await borrowSnapshot(path);
  const { parcel, sources } = await openSnapshot(snapshot);
  const { width, height } = JSON.parse(parcel.text).canvas;
  const scale = Math.min(LONGER_SIDE / Math.max(width, height), 1);
  const { file } = await runJob("export", { parcel, sources, name: "", to: "png", scale });
  return new Blob([file], { type: "image/png" });
}

async function keptOrDrawn(path: string): Promise<Blob> {
  const { files } = await store.borrow(path);
  const versions = files.filter(({ needed }) => needed).map(({ version }) => version);
  const address = `thumbnails/${encodeURIComponent(path)}`;
  const digest = await crypto.subtle.digest("SHA-1", new TextEncoder().encode(versions.join()));
  const key = `${address}?${new Uint32Array(digest).join("-")}`;
  const cache = await caches.open(CACHE);
  const kept = await cache.match(key);
  if (kept) {
    return kept.blob();
  }
  const picture = await afterOtherDrawings(() => draw(path));
  await forgetThumbnail(path);
  await cache.put(key, new Response(picture)).catch(() => {});
  return picture;
}

export async function forgetThumbnail(path: string): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.delete(`thumbnails/${encodeURIComponent(path)}`, { ignoreSearch: true });
}

/** An address, which may be one that the caller should revoke. Rejects if it can't be drawn. */
export async function thumbnailOf({ path, name, isSample }: Card): Promise<string> {
  if (store.thumbnail) {
    return store.thumbnail(path);
  }
  return isSample ? `thumbnails/${name}.png` : URL.createObjectURL(await keptOrDrawn(path));
}
