// The Worker around the engine.

import jpeg from "@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm?url";
import png from "@jsquash/png/codec/pkg/squoosh_png_bg.wasm?url";
import webp from "@jsquash/webp/codec/dec/webp_dec.wasm?url";
import script from "@modules/pliant-workshop.js?url";
import wasm from "@modules/pliant-workshop.wasm?url";
import { messageOf } from "@pliant/ui/errors.ts";
import player from "@viewer/pliant-player.wasm?url";
import viewer from "@viewer/viewer.html?url";
import onnxScript from "onnxruntime-web/ort-wasm-simd-threaded.mjs?url";
import onnxWasm from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import planner from "../../../../models/planner.onnx?url";
import { Engine, JobError } from "./engine.ts";
import { modelResponse } from "./model.ts";
import type { Order, Report } from "./protocol.ts";
import { scriptJobs } from "./script-jobs.ts";
import type { Site } from "./site.ts";

function siteOf({ base, modelParts }: Order): Site {
  const weights = new URL("model/weights", base).href;
  return {
    fetch: async (address) =>
      modelParts && address === weights ? modelResponse(modelParts, base) : fetch(address),
    addresses: {
      "pliant-workshop.js": script,
      "pliant-workshop.wasm": wasm,
      "pliant-player.wasm": player,
      "viewer.html": viewer,
      "model/weights": weights,
      "kits/renpy.zip": new URL("kits/renpy.zip", base).href,
      "kits/package.zip": new URL("kits/package.zip", base).href,
      "png.wasm": png,
      "jpeg.wasm": jpeg,
      "webp.wasm": webp,
      "onnx.js": onnxScript,
      "onnx.wasm": onnxWasm,
      "planner.onnx": planner,
    },
  };
}

/** A result's bytes are its own, so they can be handed over and need no copy. */
function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) {
    return [value.buffer as ArrayBuffer];
  }
  if (typeof value !== "object" || value === null) {
    return [];
  }
  return [...(value instanceof Map ? value.values() : Object.values(value))].flatMap(buffersIn);
}

function send(report: Report): void {
  postMessage(report, { transfer: [...new Set(buffersIn(report))] });
}

function failureLine(failure: unknown): string {
  const isCrash = failure instanceof WebAssembly.RuntimeError || failure instanceof RangeError;
  return isCrash
    ? `the job broke down (${messageOf(failure)}); close other tabs, or try something smaller`
    : messageOf(failure);
}

let engine: Promise<Engine> | undefined;

async function perform(order: Order): Promise<unknown> {
  const { name, request } = order;
  const report = (stage: string, fraction: number) => send({ kind: "progress", stage, fraction });
  if (name in scriptJobs) {
    return scriptJobs[name as keyof typeof scriptJobs](request as never, siteOf(order), report);
  }
  engine ??= Engine.start(siteOf(order));
  return (await engine).run(name, request, report);
}

addEventListener("message", async ({ data: order }: MessageEvent<Order>) => {
  try {
    send({ kind: "result", result: await perform(order) });
  } catch (failure) {
    const isWorkerSound = failure instanceof JobError;
    send({ kind: "failure", line: failureLine(failure), isWorkerSound });
  }
});
