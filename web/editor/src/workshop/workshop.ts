// The page's way to the workshop.

import { site } from "../site-facts.ts";
import type { JobName, JobOptions, JobRequest, JobResult } from "./jobs.ts";
import { missingSize } from "./model.ts";
import type { Order, Report } from "./protocol.ts";

// These take hundreds of megabytes, which only the end of their Worker gives back.
const HEAVY_JOBS: ReadonlySet<JobName> = new Set(["rig", "export", "film", "webm"]);

const modelParts = site.host === "files" ? site.model : undefined;

/** How many megabytes the browser would fetch to rig with the vision model. */
export async function megabytesToFetch(): Promise<number> {
  return modelParts ? Math.round((await missingSize(modelParts, document.baseURI)) / 1e6) : 0;
}

/** Kept between light jobs, so that a save needs nothing more from the server. */
let idle: Worker | undefined;

function takeWorker(name: JobName): Worker {
  const kept = HEAVY_JOBS.has(name) ? undefined : idle;
  if (kept) {
    idle = undefined;
  }
  return kept ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
}

/**
 * Runs a job in a Worker of its own, so that none waits for another. It rejects with an Error whose
 * message is one line of cause and remedy or, once the signal has ended it, with the signal's
 * reason. The request is copied, and stays the caller's.
 */
export function runJob<Name extends JobName>(
  name: Name,
  request: JobRequest<Name>,
  { onProgress, signal }: JobOptions = {},
): Promise<JobResult<Name>> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const worker = takeWorker(name);
    const end = (isWorkerSound: boolean) => {
      signal?.removeEventListener("abort", abort);
      worker.onmessage = null;
      worker.onerror = null;
      if (isWorkerSound && !idle && !HEAVY_JOBS.has(name)) {
        idle = worker;
      } else {
        worker.terminate();
      }
    };
    const abort = () => {
      end(false);
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", abort);
    worker.onerror = () => {
      end(false);
      reject(new Error("a Worker can't be started; check that the editor is still served"));
    };
    worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
      if (report.kind === "progress") {
        onProgress?.(report.stage, report.fraction);
      } else if (report.kind === "result") {
        end(true);
        resolve(report.result as JobResult<Name>);
      } else {
        end(report.isWorkerSound);
        reject(new Error(report.line));
      }
    };
    worker.postMessage({ base: document.baseURI, modelParts, name, request } satisfies Order);
  });
}
