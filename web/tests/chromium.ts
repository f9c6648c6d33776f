// The system's Chromium, with WebGL in software.

import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";

export const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

export function launchChromium(flags: string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [...SOFTWARE_WEBGL, ...flags],
  });
}
