// Chromium with files for its camera and microphone, and pages that hold one part of the studio.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import type { Browser } from "playwright-core";
import { build, type Plugin, preview } from "vite";
import { launchChromium } from "../chromium.ts";
import { ROOT, scratch } from "../program.ts";

/** A .y4m and a .wav, which play round and round. */
interface DeviceFiles {
  camera?: string;
  microphone?: string;
}

/** Any page may use the devices. */
export function deviceFlags({ camera, microphone }: DeviceFiles): string[] {
  return [
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    ...(camera ? [`--use-file-for-fake-video-capture=${camera}`] : []),
    ...(microphone ? [`--use-file-for-fake-audio-capture=${microphone}`] : []),
  ];
}

export function launchWithDevices(files: DeviceFiles): Promise<Browser> {
  return launchChromium(deviceFlags(files));
}

export interface Site {
  address: string;
  close(): Promise<void>;
}

/** A page of that script of this folder. It is served from the folder "site" of the scratch. */
export async function servePage(script: string, plugins: Plugin[] = []): Promise<Site> {
  const settings = { configFile: false, logLevel: "warn", root: import.meta.dirname } as const;
  const outDir = scratch("site");
  const input = path.join(import.meta.dirname, script);
  await build({
    ...settings,
    plugins,
    resolve: { alias: { "@built": path.join(ROOT, "build/web") } },
    build: {
      outDir,
      emptyOutDir: true,
      rolldownOptions: { input, output: { entryFileNames: "page.js" } },
    },
  });
  const page = '<link rel="icon" href="data:,"><script type="module" src="page.js"></script>';
  writeFileSync(scratch("site/index.html"), `<!doctype html>${page}`);
  const server = await preview({
    ...settings,
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { address: server.resolvedUrls.local[0], close: () => server.close() };
}

/** Runs ffmpeg or ffprobe, which must have nothing to complain of, and gives its output. */
export function media(program: "ffmpeg" | "ffprobe", ...words: string[]): Buffer {
  const { status, stdout, stderr } = spawnSync(program, ["-v", "warning", ...words], {
    maxBuffer: 2 ** 28,
  });
  assert.deepEqual([status, String(stderr)], [0, ""]);
  return stdout;
}
