// The learned planner's weights and network, for src/io/browser/network.cpp.

import { bytesToHex } from "@noble/hashes/utils.js";
import { messageOf } from "@pliant/ui/errors.ts";
import { integersIn, Lazy, type Piece, type Services, textIn } from "../host.ts";
import { compileFile, type Factory, importFile, type Site, startModule } from "../site.ts";
import { Onnx, type OnnxModule } from "./onnx.ts";

type Report = (stage: string, fraction: number) => void;

// Shares of a whole rig, in which building starts at a half.
const LOADED = 0.15;
const SEEN = 0.5;

/** More only wait for each other. */
const MOST_THREADS = 8;

async function fetchWeights(site: Site, size: number, report: Report): Promise<Piece> {
  const stage = `Loading the vision model (${Math.round(size / 1e6)} MB)`;
  report(stage, 0);
  const weights = new Uint8Array(size);
  let filled = 0;
  try {
    const response = await site.fetch(site.addresses["model/weights"]);
    if (!response.ok || !response.body) {
      throw new Error(`status ${response.status}`);
    }
    const reader = response.body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      weights.set(read.value, filled);
      filled += read.value.length;
      report(stage, (LOADED * filled) / size);
    }
  } catch (failure) {
    throw new Error(
      `the vision model can't be had (${messageOf(failure)}); check the connection, and rig again`,
    );
  }
  return weights.subarray(0, filled);
}

async function requireChecksum(weights: Piece, checksum: string): Promise<void> {
  if (bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", weights))) !== checksum) {
    throw new Error("the vision model has the wrong checksum; load the page again");
  }
}

async function startOnnx(site: Site): Promise<Onnx> {
  const [factory, wasm] = await Promise.all([
    importFile<Factory<OnnxModule>>(site, "onnx.js"),
    compileFile(site, "onnx.wasm"),
  ]);
  const numThreads = globalThis.crossOriginIsolated
    ? Math.min(navigator.hardwareConcurrency, MOST_THREADS)
    : 1;
  return new Onnx(await startModule(factory, wasm, { numThreads }), numThreads);
}

/** For one job, so that the network's memory goes with it. */
export function networkServices(site: Site, report: Report): Services {
  const onnx = new Lazy(() => startOnnx(site));
  let weights: Lazy<Piece> | undefined;
  let looks = 0;
  return {
    weights(size, checksum) {
      // With the runtime, which spares the job from starting a third time.
      weights ??= new Lazy(async () => {
        const wanted = textIn(checksum);
        const bytes = await fetchWeights(site, integersIn(size)[0] ?? 0, report);
        await Promise.all([requireChecksum(bytes, wanted), onnx.start()]);
        return bytes;
      });
      weights.get();
      return [];
    },
    openNetwork(graph, name) {
      onnx.get().open(graph, textIn(name), weights?.get() ?? new Uint8Array());
      return [];
    },
    runNetwork(input, shape, values, ...outputs) {
      // How many looks it takes is not known beforehand.
      report("Looking at the picture", SEEN - (SEEN - LOADED) * 0.6 ** looks++);
      return onnx.get().run(textIn(input), integersIn(shape), values, outputs.map(textIn));
    },
  };
}
