// What the document was when the editor and the disk last agreed. It tells who has changed what.

import { isSameFile } from "../core/bytes.ts";
import type { Nothing } from "../core/commands.ts";
import { editor } from "../core/editor.ts";
import type { Parcel } from "../core/parcel.ts";

/** Checksums of each art and each sound, by id. */
interface AssetDigests {
  art: Record<string, string>;
  sounds: Record<string, string>;
}

declare module "../core/commands.ts" {
  interface Queries {
    asset_digests(request: Nothing): AssetDigests;
  }
  interface Operations {
    /**
     * Takes the art and sounds in which a parcel differs from `known`. Gives the parcel's digests,
     * or null if one of them has no place any more.
     */
    take_revised_assets(request: { parcel: string; known: AssetDigests }): AssetDigests | null;
  }
}

export interface ParcelDigest {
  text: string;
  assets: string;
}

export interface Baseline extends ParcelDigest {
  each: AssetDigests;
}

async function checksumOf(bytes: BufferSource): Promise<string> {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
}

export async function digestOf({ text, assets }: Parcel): Promise<ParcelDigest> {
  return {
    text: await checksumOf(new TextEncoder().encode(text)),
    assets: await checksumOf(assets),
  };
}

export function assetDigests(): AssetDigests {
  return editor.peek("asset_digests", {});
}

export function isSameParcel(one: Parcel, other: Parcel | undefined): boolean {
  return one.text === other?.text && isSameFile(one.assets, other.assets);
}
