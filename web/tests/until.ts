import type { TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";

export async function until(t: TestContext, holds: () => boolean | Promise<boolean>) {
  while (!(await holds())) {
    await setTimeout(50, undefined, { signal: t.signal });
  }
}
