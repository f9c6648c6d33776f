// The system's Chromium, with WebGL in software.

import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";

export const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

export function programPath(name: string): string {
  return execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
}

export function launchChromium(flags: string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: programPath("chromium"),
    args: [...SOFTWARE_WEBGL, ...flags],
  });
}
