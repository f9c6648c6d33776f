// What WebCodecs' encoders of pictures and of sound have in common.

import type { Bytes } from "./ebml.ts";

/** More would only hold memory. */
const LONGEST_QUEUE = 3;

export const OTHER_BROWSER = "Use a current Chrome, Edge or Firefox.";

export interface Packet {
  data: Bytes;
  isKey: boolean;
}

type Chunk = EncodedVideoChunk | EncodedAudioChunk;
type Metadata = { decoderConfig?: { description?: AllowSharedBufferSource } };

interface Callbacks {
  output(chunk: Chunk, metadata?: Metadata): void;
  error(error: DOMException): void;
}

/** An encoder, with its output so far, and waits that end if it fails or `signal` aborts. */
export class Encoding<Encoder extends VideoEncoder | AudioEncoder> {
  readonly encoder: Encoder;
  /** Take what you have dealt with. */
  readonly packets: Packet[] = [];
  description: AllowSharedBufferSource | undefined;
  readonly #signal: AbortSignal;
  #failure: Error | undefined;
  #wake = () => {};

  /** The encoder is closed when `signal` aborts, which it must in the end. */
  constructor(kind: new (callbacks: Callbacks) => Encoder, signal: AbortSignal) {
    signal.throwIfAborted();
    this.#signal = signal;
    this.encoder = new kind({
      output: (chunk, metadata) => {
        const data = new Uint8Array(chunk.byteLength);
        chunk.copyTo(data);
        this.packets.push({ data, isKey: chunk.type === "key" });
        this.description ??= metadata?.decoderConfig?.description;
      },
      error: (cause) => {
        const message = `The browser's encoder failed (${cause.message}). Try a smaller size.`;
        this.#failure = new Error(message, { cause });
        this.#wake();
      },
    });
    this.encoder.addEventListener("dequeue", () => this.#wake());
    signal.addEventListener("abort", () => {
      if (this.encoder.state !== "closed") {
        this.encoder.close();
      }
      this.#wake();
    });
  }

  /** Waits until it can take more. No timer is used, so a hidden tab is no slower. */
  async room(): Promise<void> {
    this.#check();
    while (this.encoder.encodeQueueSize >= LONGEST_QUEUE) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      this.#check();
    }
  }

  async flush(): Promise<void> {
    await this.encoder.flush().finally(() => this.#check());
  }

  #check(): void {
    this.#signal.throwIfAborted();
    if (this.#failure) {
      throw this.#failure;
    }
  }
}
