// The jobs that need no C++.

import initPng, { decode } from "@jsquash/png/codec/pkg/squoosh_png.js";
import { encodeWebm } from "@pliant/video/webm.ts";
import type { Piece } from "./host.ts";
import type { JobOptions, JobRequest, JobResult } from "./jobs.ts";
import { compileFile, type Site } from "./site.ts";
import { unzipped, zipped } from "./zips.ts";

type Report = NonNullable<JobOptions["onProgress"]>;

async function webm({ frames, ...film }: JobRequest<"webm">, site: Site, report: Report) {
  await initPng(compileFile(site, "png.wasm"));
  const drawFrame = (index: number) => decode(frames[index] as Piece);
  const { width, height } = drawFrame(0);
  const video = await encodeWebm({
    ...film,
    width,
    height,
    frameCount: frames.length,
    drawFrame,
    onProgress: (fraction) => report("Encoding the video", fraction),
  });
  return new Uint8Array(await video.arrayBuffer());
}

type ScriptJobs = {
  [Name in "zip" | "unzip" | "webm"]: (
    request: JobRequest<Name>,
    site: Site,
    report: Report,
  ) => JobResult<Name> | Promise<JobResult<Name>>;
};

export const scriptJobs: ScriptJobs = {
  zip: ({ files, folder }) => zipped(files, folder),
  unzip: ({ file }) => unzipped(file),
  webm,
};
