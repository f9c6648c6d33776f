// The page's side of web/site/src/service-worker.ts.

import { signal } from "@preact/signals";

const MILLISECONDS_TO_TAKE_OVER = 4000;

/** Whether the browser has the whole site. Undefined where it can't or needn't. */
export const isKeptOffline = signal<boolean | undefined>(undefined);

function takingOver(): Promise<boolean> {
  return new Promise((resolve) => {
    navigator.serviceWorker.addEventListener("controllerchange", () => resolve(true));
    setTimeout(resolve, MILLISECONDS_TO_TAKE_OVER, false);
  });
}

async function keepOffline(): Promise<void> {
  const { active } = await navigator.serviceWorker.ready;
  navigator.serviceWorker.onmessage = ({ data }: MessageEvent<boolean>) => {
    isKeptOffline.value = data || undefined;
  };
  isKeptOffline.value = false;
  active?.postMessage("fill");
}

/**
 * Only a page that came through the service worker has threads. So a first visit loads the page
 * again, before there is anything to see. Without a service worker, all else works.
 */
export async function startServiceWorker(): Promise<void> {
  if (!("serviceWorker" in navigator)) {
    return;
  }
  try {
    const hasTakenOver = takingOver();
    const { active } = await navigator.serviceWorker.register("service-worker.js");
    if (!active && !crossOriginIsolated && (await hasTakenOver)) {
      location.reload();
      await new Promise(() => {});
    }
    void keepOffline();
  } catch {
    // The browser or its user allows none.
  }
}
