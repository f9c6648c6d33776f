// What the tests of Controls, Constraints, Dress and Scene share.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { pliant, scratch } from "../program.ts";
import { type Driver, type Point, poseOf } from "./driver.ts";

export type Color = readonly [red: number, green: number, blue: number];

/** Writes a picture of one colour, and gives its path. */
export function plainPicture(name: string, width: number, height: number, color: Color): string {
  const png = new PNG({ width, height });
  for (let at = 0; at < png.data.length; at += 4) {
    png.data.set([...color, 255], at);
  }
  writeFileSync(scratch(name), PNG.sync.write(png));
  return scratch(name);
}

export async function givePicture(editor: Driver, button: string, file: string): Promise<void> {
  await editor.press(button);
  const source = editor.page.getByRole("button", { name: "A picture file…" });
  await editor.give("A picture file…", file);
  await source.waitFor({ state: "detached" });
}

export function renderOf(source: string, ...words: string[]): (at: Point) => number[] {
  pliant("render", source, "-o", scratch("rendered.png"), "--force", ...words);
  const { width, data } = PNG.sync.read(readFileSync(scratch("rendered.png")));
  return ([x, y]) => {
    const at = 4 * (Math.floor(y) * width + Math.floor(x));
    return [...data.subarray(at, at + 3)];
  };
}

export function verticesOf(source: string, part: string, ...words: string[]): Point[] {
  const { parts } = poseOf(source, ...words);
  const found = parts.find(({ name }: { name: string }) => name === part);
  assert.ok(found, `${part} is not drawn`);
  const flat: number[] = found.vertices;
  return flat.flatMap((x, index) => (index % 2 === 0 ? [[x, flat[index + 1]] as Point] : []));
}

export function middleOf(points: readonly Point[]): Point {
  const along = (axis: number) => {
    const values = points.map((point) => point[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  };
  return [along(0), along(1)];
}

export function assertNear(actual: Point, expected: Point, within = 2): void {
  const gap = Math.hypot(actual[0] - expected[0], actual[1] - expected[1]);
  assert.ok(gap <= within, `(${actual}) is not within ${within} of (${expected})`);
}
