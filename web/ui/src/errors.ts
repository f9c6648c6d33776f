// Apart from notices.ts, so that a Worker or the viewer can use it without Preact.

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
