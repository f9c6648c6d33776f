// Sends one tick for each message, at the time that keeps the ticks that many milliseconds apart.

let due = 0;

addEventListener("message", ({ data: interval }: MessageEvent<number>) => {
  const now = performance.now();
  due = Math.max(due + interval, now);
  setTimeout(() => postMessage(undefined), due - now);
});
