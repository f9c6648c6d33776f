// EBML, the tagged binary form that WebM is written in.

export type Bytes = Uint8Array<ArrayBuffer>;

/** In pieces, so that frames are never copied. */
export type Element = Bytes[];

export const sizeOf = (pieces: Element) => pieces.reduce((sum, piece) => sum + piece.length, 0);

function bigEndian(value: number, width: number): Bytes {
  return Uint8Array.from({ length: width }, (_, i) => (value / 256 ** (width - 1 - i)) % 256);
}

function widthOf(value: number, bitsInByte: number): number {
  let width = 1;
  while (value >= 2 ** (bitsInByte * width)) {
    width++;
  }
  return width;
}

export const idBytes = (id: number) => bigEndian(id, widthOf(id, 8));

/** The start of an element whose content follows. */
export function header(id: number, size: number): Element {
  // A size of all ones would mean an unknown one.
  const width = widthOf(size + 1, 7);
  const bytes = bigEndian(size, width);
  bytes[0] = (bytes[0] ?? 0) | (0x100 >> width);
  return [idBytes(id), bytes];
}

export function element(id: number, content: (Element | Bytes)[]): Element {
  const pieces = content.flat();
  return [...header(id, sizeOf(pieces)), ...pieces];
}

/** A fixed width is for a number that isn't known when its room is needed. */
export function whole(id: number, value: number, width = widthOf(value, 8)): Element {
  return element(id, [bigEndian(value, width)]);
}

export function float(id: number, value: number): Element {
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setFloat64(0, value);
  return element(id, [bytes]);
}

export function text(id: number, value: string): Element {
  return element(id, [new TextEncoder().encode(value)]);
}
