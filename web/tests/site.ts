// A plain web server, of the scratch and else of the checkout.

import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { after } from "node:test";
import type { Page } from "playwright-core";
import { ROOT, scratch } from "./program.ts";

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript" };

const server = createServer((request, response) => {
  const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
  const file = [scratch(pathname), path.join(ROOT, pathname)].find(existsSync);
  response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[path.extname(pathname)] ?? "" });
  response.end(file && readFileSync(file));
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close().closeAllConnections());

export const SITE = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

/** Opens a page of that body, which has the built element. */
export async function open(page: Page, body: string, script = "/build/web/pliant-character.js") {
  const head = `<link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;
  writeFileSync(scratch("page.html"), `<!doctype html>${head}<body style="margin: 0">${body}`);
  await page.goto(`${SITE}/page.html`);
}
