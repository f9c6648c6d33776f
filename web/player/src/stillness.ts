// Tells when a frame looks like the last, so that a still character costs the GPU nothing.

import type { DrawList } from "./draw-list.ts";

const bitsOf = new Int32Array(1);
const floatOf = new Float32Array(bitsOf.buffer);

function mixed(hash: number, value: number): number {
  floatOf[0] = value;
  const product = Math.imul(hash ^ (bitsOf[0] as number), 0x9e3779b1);
  return product ^ (product >>> 15);
}

function hashOfShape({ positions, groups }: DrawList): number {
  let hash = positions.reduce(mixed, 0);
  for (const { opacity, outlineWidth } of groups) {
    hash = mixed(mixed(hash, opacity), outlineWidth);
  }
  return hash;
}

function hashOfLook({ uvs, colors, indices }: DrawList): number {
  return indices.reduce(mixed, colors.reduce(mixed, uvs.reduce(mixed, 0)));
}

export class Stillness {
  #shape: number | undefined;
  #look: number | undefined;
  #revision = 0;

  /** Makes the next list count as new. */
  forget(): void {
    this.#shape = undefined;
  }

  isSameAsLast(list: DrawList): boolean {
    const shape = hashOfShape(list);
    let same = shape === this.#shape;
    if (list.revision !== this.#revision) {
      // A character with masks has a new revision in every frame, even while it stands still.
      const look = same ? hashOfLook(list) : undefined;
      same &&= look === this.#look;
      this.#look = look;
    }
    this.#shape = shape;
    this.#revision = list.revision;
    return same;
  }
}
