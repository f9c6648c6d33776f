// Keeps the static site in the browser, and gives its pages the headers that a plain host doesn't.
// The vision model is not among its files: the editor keeps that, once the user has asked for it.

/** site.ts puts this before the script. */
declare const SITE: { version: string; files: string[] };

interface WorkerEvent {
  request: Request;
  source: { postMessage(message: unknown): void };
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = worker.registration;
/** A host may have several copies of the site. */
const OWN_CACHES = `pliant-site ${scope} `;
const CACHE = OWN_CACHES + SITE.version;
/** It is stored last. Until then the cache goes unused, so that no page is of two versions. */
const SEAL = `${scope}sealed`;

const HEADERS = {
  // These two allow threads, which the vision model runs on.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Content-Security-Policy": "connect-src 'self' blob: data:; img-src 'self' blob: data:",
};

/** Goes on where an earlier try ended. */
async function fill(): Promise<void> {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  for (const address of SITE.files.map((file) => new URL(file, scope).href)) {
    if (!kept.has(address)) {
      await cache.add(new Request(address, { cache: "no-cache" }));
    }
  }
  await cache.put(SEAL, new Response());
}

async function dropOtherVersions(): Promise<void> {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(OWN_CACHES) && name !== CACHE,
  );
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function keptResponse(address: string): Promise<Response | undefined> {
  const cache = await caches.open(CACHE);
  const file = address.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  return (await cache.match(SEAL)) && cache.match(file, { ignoreVary: true });
}

async function answer(request: Request): Promise<Response> {
  const kept = await keptResponse(request.url).catch(() => undefined);
  const response = kept ?? (await fetch(request));
  // Data needs no headers, and a browser keeps a module's machine code only with the very response
  // that it has stored.
  if (response.type === "opaqueredirect" || request.destination === "") {
    return response;
  }
  const headers = { ...Object.fromEntries(response.headers), ...HEADERS };
  return new Response(response.body, { status: response.status, headers });
}

// The first version takes over at once. A later one gets its files, and waits for tabs to close.
worker.addEventListener("install", (event) => {
  if (worker.registration.active) {
    event.waitUntil(fill());
  }
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([dropOtherVersions(), worker.clients.claim()]));
});

worker.addEventListener("message", (event) => {
  const tell = (isFilled: boolean) => () => event.source.postMessage(isFilled);
  event.waitUntil(fill().then(tell(true), tell(false)));
});

worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope) && !url.startsWith(`${scope}model/`)) {
    event.respondWith(answer(event.request));
  }
});
