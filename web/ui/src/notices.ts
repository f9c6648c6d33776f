// Short messages that show over the page for a while.

import { signal } from "@preact/signals";
import { messageOf } from "./errors.ts";

export interface Notice {
  text: string;
  tone: "note" | "error";
}

const MOST_SHOWN = 3;
const SECONDS_SHOWN = { note: 5, error: 12 };

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function notify(line: string, tone: Notice["tone"] = "note"): void {
  // A line may start with a path or an id, whose letters must stay as they are.
  const text = line.replace(/^[a-z](?=[a-z']* )/, (letter) => letter.toUpperCase());
  const notice = { text, tone };
  const others = notices.peek().filter((other) => other.text !== notice.text);
  notices.value = [...others, notice].slice(-MOST_SHOWN);
  setTimeout(() => dismiss(notice), 1000 * SECONDS_SHOWN[tone]);
}

/** Tells the user, unless it is only that they cancelled. */
export function reportError(error: unknown): void {
  if (!(error instanceof DOMException && error.name === "AbortError")) {
    notify(messageOf(error), "error");
  }
}
