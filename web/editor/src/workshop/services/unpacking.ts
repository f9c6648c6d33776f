// What src/io/browser/unpacking.cpp asks for.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { messageOf } from "@pliant/ui/errors.ts";
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { unzipSync, unzlibSync, zlibSync } from "fflate";
import { integersIn, type Piece, pieceOf, type Services, textIn } from "../host.ts";

/** The text of a file, and the way back to bytes for a piece of it. */
function xmlText(file: Piece): [string, (text: string) => Piece] {
  const mark = ((file[0] ?? 0) << 8) | (file[1] ?? 0);
  const label = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    return [new TextDecoder(label, { fatal: true }).decode(file), pieceOf];
  } catch {
    // Some code page, which C++ will guess from the bytes.
    const text = Array.from(file, (byte) => String.fromCharCode(byte)).join("");
    return [text, (part) => Uint8Array.from(part, (letter) => letter.charCodeAt(0))];
  }
}

function elementPieces(
  element: XmlElement,
  depthLeft: number,
  bytesOf: (text: string) => Piece,
): ArrayBufferView[] {
  const attributes = Object.entries(element.attributes);
  const children = element.children.filter(
    (child): child is XmlElement => depthLeft > 0 && child instanceof XmlElement,
  );
  return [
    Int32Array.of(attributes.length, children.length),
    ...[element.name, ...attributes.flat()].map(bytesOf),
    ...children.flatMap((child) => elementPieces(child, depthLeft - 1, bytesOf)),
  ];
}

export const unpackingServices: Services = {
  sha256: (bytes) => [pieceOf(bytesToHex(sha256(bytes)))],

  /** No more than `size` bytes, however many the stream holds. */
  inflate: (stream, size) => [
    unzlibSync(stream, { out: new Uint8Array(integersIn(size)[0] ?? 0) }),
  ],

  deflate: (bytes) => [zlibSync(bytes)],

  /** As a stream, since a name may be cut off in the middle of a letter. */
  decodeText: (label, text) => [
    pieceOf(new TextDecoder(textIn(label), { fatal: true }).decode(text, { stream: true })),
  ],

  listZip(file) {
    const names: Piece[] = [];
    unzipSync(file, {
      filter({ name }) {
        names.push(pieceOf(name));
        return false;
      },
    });
    return names;
  },

  /** Gives nothing if the entry is larger than the limit. */
  unzip(file, name, limit) {
    const wanted = textIn(name);
    const [largest = 0] = integersIn(limit);
    return Object.values(
      unzipSync(file, {
        filter: (entry) => entry.name === wanted && entry.originalSize <= largest,
      }),
    );
  },

  parseXml(file, depth) {
    const [text, bytesOf] = xmlText(file);
    try {
      const { root } = parseXml(text, { ignoreUndefinedEntities: true });
      return elementPieces(root as XmlElement, integersIn(depth)[0] ?? 0, bytesOf);
    } catch (failure) {
      throw new Error(messageOf(failure).split("\n")[0]); // the rest is an excerpt
    }
  },
};
