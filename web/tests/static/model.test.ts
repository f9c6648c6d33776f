// Fetching the vision model's parts, over a line that stalls.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { modelResponse } from "../../editor/src/workshop/model.ts";

test("a part that never comes is asked for again", async (t) => {
  const cache = { match: async () => undefined, put: async () => {} };
  Object.assign(globalThis, { caches: { open: async () => cache } });
  const signals: AbortSignal[] = [];
  t.mock.method(globalThis, "fetch", (address: URL, { signal }: RequestInit) => {
    const stalls = signals.push(signal) === 2;
    return stalls ? new Promise(() => {}) : Promise.resolve(new Response(address.pathname));
  });
  t.mock.timers.enable({ apis: ["setTimeout"] });

  const parts = ["a", "b", "c"].map((file) => ({ file, size: 2, integrity: "" }));
  const text = modelResponse(parts, "https://site.test/").text();
  while (signals.length < 2) {
    await setImmediate();
  }
  t.mock.timers.tick(20_000);
  assert.equal(await text, "/a/b/c");
  assert.deepEqual(
    signals.map(({ aborted }) => aborted),
    [false, true, false, false],
  );
});
