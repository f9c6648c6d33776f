/** Undefined stands for a file that is not there. */
export function isSameFile(one: Uint8Array | undefined, other: Uint8Array | undefined): boolean {
  if (one === other || !one || !other) {
    return one === other;
  }
  if (one.length !== other.length) {
    return false;
  }
  // A plain loop, since `every` is slow over megabytes.
  for (let i = 0; i < one.length; ++i) {
    if (one[i] !== other[i]) {
      return false;
    }
  }
  return true;
}
