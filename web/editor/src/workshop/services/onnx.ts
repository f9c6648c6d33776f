// ONNX Runtime through the exports of its wasm module. Its JavaScript interface only wraps these in
// promises, which the C++ that calls here can't wait for. They may change with the package's version.

import { type Piece, pieceOf } from "../host.ts";

export interface OnnxModule {
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  mountExternalData(path: string, data: Uint8Array): void;
  unmountExternalData(): void;
  _malloc(size: number): number;
  _free(address: number): void;
  _OrtInit(threads: number, logLevel: number): number;
  _OrtGetLastError(code: number, message: number): number;
  _OrtCreateSessionOptions(optimisation: number, ...settings: number[]): number;
  _OrtReleaseSessionOptions(options: number): number;
  _OrtCreateSession(graph: number, size: number, options: number): number;
  _OrtReleaseSession(session: number): number;
  _OrtCreateTensor(
    type: number,
    data: number,
    size: number,
    shape: number,
    rank: number,
    location: number,
  ): number;
  _OrtGetTensorData(
    tensor: number,
    type: number,
    data: number,
    shape: number,
    rank: number,
  ): number;
  _OrtReleaseTensor(tensor: number): number;
  _OrtFree(address: number): number;
  _OrtRun(
    session: number,
    inputNames: number,
    inputs: number,
    inputCount: number,
    outputNames: number,
    outputCount: number,
    outputs: number,
    options: number,
  ): number;
}

const LOG_FATAL = 4;
const OPTIMISE_ALL = 99;
const FLOAT = 1;
const ON_CPU = 1;
const WORD = 4;

/** Holds one session at a time. Every failure throws an Error in ONNX Runtime's words. */
export class Onnx {
  readonly #ort: OnnxModule;
  #session = 0;
  #borrowed: number[] = [];

  constructor(ort: OnnxModule, threads: number) {
    this.#ort = ort;
    this.#require(ort._OrtInit(threads, LOG_FATAL) === 0);
  }

  open(graph: Piece, weightsName: string, weights: Piece): void {
    const ort = this.#ort;
    if (this.#session) {
      ort._OrtReleaseSession(this.#session);
    }
    const options = ort._OrtCreateSessionOptions(OPTIMISE_ALL, 0, 0, 0, 0, 0, 0, LOG_FATAL, 0, 0);
    ort.mountExternalData(weightsName, weights);
    try {
      this.#session = ort._OrtCreateSession(this.#put(graph), graph.length, options);
      this.#require(this.#session !== 0);
    } finally {
      ort.unmountExternalData();
      ort._OrtReleaseSessionOptions(options);
      this.#giveBack();
    }
  }

  /** The input and the outputs are the bytes of floats. */
  run(inputName: string, shape: number[], values: Piece, outputNames: string[]): Uint8Array[] {
    const ort = this.#ort;
    const tensors: number[] = [];
    try {
      const data = this.#put(values);
      const sides = this.#putWords(shape);
      tensors.push(ort._OrtCreateTensor(FLOAT, data, values.length, sides, shape.length, ON_CPU));
      this.#require(tensors[0] !== 0);
      const count = outputNames.length;
      const outputs = this.#putWords(new Array(count).fill(0));
      const [input, wanted] = [this.#putNames([inputName]), this.#putNames(outputNames)];
      const feed = this.#putWords(tensors);
      this.#require(ort._OrtRun(this.#session, input, feed, 1, wanted, count, outputs, 0) === 0);
      tensors.push(...this.#words(outputs, count));
      return tensors.slice(1).map((tensor) => this.#floatsOf(tensor));
    } finally {
      for (const tensor of tensors) {
        ort._OrtReleaseTensor(tensor);
      }
      this.#giveBack();
    }
  }

  #floatsOf(tensor: number): Uint8Array {
    const at = this.#putWords([0, 0, 0, 0]);
    this.#require(
      this.#ort._OrtGetTensorData(tensor, at, at + WORD, at + 2 * WORD, at + 3 * WORD) === 0,
    );
    const [type, data = 0, shape = 0, rank = 0] = this.#words(at, 4);
    const count = this.#words(shape, rank).reduce((product, side) => product * side, 1);
    this.#ort._OrtFree(shape);
    return this.#ort.HEAPU8.slice(data, data + (type === FLOAT ? count * WORD : 0));
  }

  #require(isFine: boolean): void {
    if (!isFine) {
      const at = this.#putWords([0, 0]);
      this.#ort._OrtGetLastError(at, at + WORD);
      throw new Error(this.#ort.UTF8ToString(this.#words(at, 2)[1] ?? 0));
    }
  }

  #words(address: number, count: number): number[] {
    return [...new Uint32Array(this.#ort.HEAPU8.buffer, address, count)];
  }

  #put(bytes: Uint8Array): number {
    const address = this.#ort._malloc(bytes.length) >>> 0;
    if (address === 0) {
      throw new Error("out of memory");
    }
    this.#borrowed.push(address);
    this.#ort.HEAPU8.set(bytes, address);
    return address;
  }

  #putWords(words: number[]): number {
    return this.#put(new Uint8Array(Uint32Array.from(words).buffer));
  }

  #putNames(names: string[]): number {
    return this.#putWords(names.map((name) => this.#put(pieceOf(`${name}\0`))));
  }

  #giveBack(): void {
    for (const address of this.#borrowed.splice(0)) {
      this.#ort._free(address);
    }
  }
}
