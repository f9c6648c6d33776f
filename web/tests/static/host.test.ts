// The site as files: on other hosts, in lesser browsers, and from one version to the next.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { newTab } from "../browser.ts";
import { until } from "../editor/files-support.ts";
import { filesIn } from "../editor/workshop-bench.ts";
import { ROOT, scratch } from "../program.ts";
import { PACKAGE, PATIENCE, startPlainHost, visitStartPage } from "./support.ts";
import { host } from "./visitor.ts";

test("no file is one that common hosts refuse, hide or mistype", () => {
  for (const [name, bytes] of filesIn(`${PACKAGE}/site`)) {
    assert.ok(bytes.length < 25e6, name);
    assert.doesNotMatch(name, /(^|\/)[._]|\.(mjs|py|exe|dll|bat|sh)$/);
  }
});

test("every library of the editor and the studio has its notice", () => {
  const notices = readFileSync(`${PACKAGE}/site/LICENCES.txt`, "utf8");
  for (const workspace of ["editor", "studio"]) {
    const { dependencies } = JSON.parse(
      readFileSync(`${ROOT}/web/${workspace}/package.json`, "utf8"),
    );
    for (const [name, version] of Object.entries(dependencies)) {
      assert.ok(name.startsWith("@pliant/") || notices.includes(`${name} ${version}`), name);
    }
  }
});

const LACKS: Record<string, [string, RegExp]> = {
  WebAssembly: ["delete window.WebAssembly", /WebAssembly with SIMD.*Use a current/],
  WebGL: ["HTMLCanvasElement.prototype.getContext = () => null", /WebGL 2\. Turn on graphics/],
  storage: ["Object.defineProperty(window, 'indexedDB', { get() { throw 0 } })", /Storage.*Allow/],
  https: ["Object.defineProperty(window, 'isSecureContext', { value: false })", /https:/],
};

for (const [name, [script, line]] of Object.entries(LACKS)) {
  test(`a browser without ${name} is told so, and no more`, async (t) => {
    const page = await newTab(t);
    await page.addInitScript(script);
    await page.goto(host.address);
    assert.match(await page.getByRole("alert").innerText(), line);
    assert.equal(await page.getByRole("alert").locator("p").count(), 1);
  });
}

test("opened from a disk, it says what to start", async (t) => {
  const page = await newTab(t, {}, /CORS|ERR_FAILED/);
  await page.goto(pathToFileURL(`${PACKAGE}/site/index.html`).href);
  assert.match(await page.getByRole("alert").innerText(), /Double-click the program Pliant/);
});

test("a new version comes whole, once the old one's tabs have closed", {
  timeout: PATIENCE,
}, async (t) => {
  const site = scratch("host/site");
  cpSync(`${PACKAGE}/site`, site, { recursive: true, filter: (file) => !file.endsWith("/model") });
  const own = await startPlainHost(scratch("host"));
  t.after(own.stop);
  const page = await newTab(t);
  await visitStartPage(page, own.address);
  await page.getByText("Works offline.").waitFor();

  appendFileSync(`${site}/index.html`, '<meta name="newer">');
  const worker = readFileSync(`${site}/service-worker.js`, "utf8");
  writeFileSync(`${site}/service-worker.js`, worker.replace('"version":"', '"version":"2'));
  const isNewer = async () => (await page.locator("meta[name=newer]").count()) > 0;
  await until(t, () =>
    page.evaluate(async () =>
      Boolean((await (await navigator.serviceWorker.ready).update()).waiting),
    ),
  );
  await own.stop();
  await visitStartPage(page, own.address);
  assert.equal(await isNewer(), false);

  await until(t, async () => {
    await page.goto("about:blank");
    await page.waitForTimeout(500);
    await visitStartPage(page, own.address);
    return isNewer();
  });
  const siteCaches = async () =>
    (await caches.keys()).filter((name) => name.includes("pliant-site"));
  assert.equal((await page.evaluate(siteCaches)).length, 1);
});
