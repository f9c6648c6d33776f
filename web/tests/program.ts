// Runs the built program as a user would.

import { execFileSync, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

export const ROOT = path.join(import.meta.dirname, "../..");
export const PROGRAM = path.join(ROOT, "build/bin/pliant");
export const SAMPLE = path.join(ROOT, "samples/mika.png");
export const SHARED = path.join(ROOT, "../shared");
/** The options of a test that reads from there. */
export const WITH_SHARED = {
  skip: !existsSync(SHARED) && process.env.CI !== "true" && "needs ../shared",
};

const scratchFolder = mkdtempSync(path.join(tmpdir(), "pliant-web-"));
process.on("exit", () => rmSync(scratchFolder, { recursive: true }));

/** A path in a folder that goes when the tests end. */
export function scratch(name: string): string {
  return path.join(scratchFolder, name);
}

/** Runs a command that must succeed, and returns what it printed. */
export function pliant(...words: string[]): string {
  return execFileSync(PROGRAM, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });
}

export function rigged(picture: string, name: string): string {
  pliant("rig", picture, "-o", scratch(name), "--offline");
  return scratch(name);
}

interface Character {
  canvas: { x: number; y: number; width: number; height: number };
}

export function edit(
  folder: string,
  change: (character: Character) => void,
  document = "character.json",
): void {
  const file = path.join(folder, document);
  const character = JSON.parse(readFileSync(file, "utf8"));
  change(character);
  writeFileSync(file, JSON.stringify(character));
}

export interface Server {
  address: string;
  pid: number;
  /** Presses Ctrl-C, and gives the exit status. */
  stop(): Promise<number>;
  crash(): Promise<unknown>;
}

export function play(words: string[], options: SpawnOptions = {}): Promise<Server> {
  return serve(["play", ...words], options);
}

/** Starts a command that serves pages, and waits for its address. */
export async function serve(words: string[], options: SpawnOptions = {}): Promise<Server> {
  const env = { ...process.env, PLIANT_HOME: scratch("library") };
  const child = spawn(PROGRAM, words, { env, ...options, stdio: "pipe" });
  const exited = once(child, "exit");
  const end = async (signal: NodeJS.Signals) => {
    child.kill(signal);
    return (await exited)[0];
  };
  for await (const address of createInterface(child.stdout)) {
    return { address, pid: child.pid, stop: () => end("SIGINT"), crash: () => end("SIGKILL") };
  }
  throw new Error(`pliant ${words[0]} ended early: ${await child.stderr.toArray()}`);
}
