// What a page and its Workers say to each other. A Worker has one job at a time.

import type { JobName, JobRequest } from "./jobs.ts";
import type { ModelPart } from "./model.ts";

export interface Order {
  /** The page's address, which those of the vision model and the kits count from. */
  base: string;
  /** On a plain host. */
  modelParts?: ModelPart[];
  name: JobName;
  request: JobRequest<JobName>;
}

export type Report =
  | { kind: "progress"; stage: string; fraction: number }
  | { kind: "result"; result: unknown }
  | { kind: "failure"; line: string; isWorkerSound: boolean };
