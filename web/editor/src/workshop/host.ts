// Answers the module's calls to JavaScript. src/io/browser/host.hpp is the other side.

import { messageOf } from "@pliant/ui/errors.ts";

/** Arguments are views of the module's memory, and last only for the call. */
export type Piece = Uint8Array<ArrayBuffer>;
export type Service = (...pieces: Piece[]) => ArrayBufferView[];
export type Services = Record<string, Service>;

const REFUSED = -1;
const NOT_READY = -2;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

export const textIn = (piece: Uint8Array): string => decoder.decode(piece);
export const pieceOf = (text: string): Piece => encoder.encode(text);
export const integersIn = (piece: Piece): number[] => [...new Uint32Array(piece.slice().buffer)];

class NotReady extends Error {
  readonly loading: Promise<void>;

  constructor(loading: Promise<void>) {
    super("still loading");
    this.loading = loading;
  }
}

/**
 * Something that a service loads when it is first needed. C++ can't wait, so until then `get` ends
 * the job, which starts again once it is there.
 */
export class Lazy<Value> {
  readonly #load: () => Promise<Value>;
  #outcome?: { value: Value } | { failure: unknown };
  #loading?: Promise<void>;

  constructor(load: () => Promise<Value>) {
    this.#load = load;
  }

  get(): Value {
    if (!this.#outcome) {
      throw new NotReady(this.start());
    }
    if ("failure" in this.#outcome) {
      throw this.#outcome.failure;
    }
    return this.#outcome.value;
  }

  start(): Promise<void> {
    this.#loading ??= this.#load().then(
      (value) => {
        this.#outcome = { value };
      },
      (failure) => {
        this.#outcome = { failure };
      },
    );
    return this.#loading;
  }
}

export class Host {
  services: Services = {};
  /** Set when a service was not ready. */
  loading?: Promise<void>;
  #answer: ArrayBufferView[] = [];

  ask(memory: Piece, places: number, count: number): number {
    const numbers = new Uint32Array(memory.buffer, places, count);
    const [name, ...pieces] = Array.from({ length: count / 2 }, (_, i) => {
      return new Uint8Array(memory.buffer, numbers[2 * i], numbers[2 * i + 1]);
    });
    try {
      const service = name && this.services[textIn(name)];
      if (!service) {
        throw new Error("the editor's files are of different versions; load the page again");
      }
      this.#answer = service(...pieces);
      return this.#answer.length;
    } catch (failure) {
      if (failure instanceof NotReady) {
        this.loading = failure.loading;
        return NOT_READY;
      }
      this.#answer = [pieceOf(messageOf(failure))];
      return REFUSED;
    }
  }

  size(index: number): number {
    return this.#answer[index]?.byteLength ?? 0;
  }

  take(memory: Piece, index: number, target: number): void {
    const piece = this.#answer[index];
    if (piece) {
      memory.set(new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength), target);
    }
    if (index === this.#answer.length - 1) {
      this.#answer = [];
    }
  }
}
