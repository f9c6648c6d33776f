// A hidden tab gets no animation frames, and its timers run once a second. A Worker's timers, and
// its messages, go on as before.

/**
 * Calls `tick` with the seconds since the last call, until the result is called. Ticks never queue
 * up behind a slow one.
 */
export function startMetronome(rate: () => number, tick: (seconds: number) => void): () => void {
  const worker = new Worker(new URL("./metronome-worker.ts", import.meta.url));
  const askForNext = () => worker.postMessage(1000 / rate());
  let last = performance.now();
  worker.addEventListener("message", () => {
    askForNext();
    const now = performance.now();
    const seconds = (now - last) / 1000;
    last = now;
    tick(seconds);
  });
  askForNext();
  return () => worker.terminate();
}
