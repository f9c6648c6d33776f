// The keyboard.

import { reportError } from "@pliant/ui/notices.ts";
import { signal } from "@preact/signals";
import type { Point } from "../core/document.ts";
import { editor } from "../core/editor.ts";
import { togglePlaying } from "../core/playback.ts";
import { frameAll, zoomBy } from "../viewport/camera.ts";
import { cancelDrag, isDragging } from "../viewport/input.ts";
import { times } from "../viewport/points.ts";
import type { Shortcut } from "./mode.ts";
import { mode, toggleMark } from "./stage.ts";

export const areKeysShown = signal(false);

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Held down, these would remove one thing after another, or flicker. */
const ONCE_A_PRESS = /^(Delete|Backspace|Space|[A-Z]|Ctrl\+[^YZ])$/;

export function commonShortcuts(save: () => void): Shortcut[] {
  return [
    { keys: ["Ctrl+S"], does: "Save", run: save },
    { keys: ["Ctrl+Z"], does: "Undo", run: () => editor.undo() },
    { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], does: "Redo", run: () => editor.redo() },
    { keys: ["Space"], does: "Play or pause", run: togglePlaying },
    { keys: ["Arrows"], does: "Nudge by 1 px, or 10 with Shift" },
    { keys: ["J"], does: "Show or hide joints", run: () => toggleMark("joints") },
    { keys: ["B"], does: "Show or hide bones", run: () => toggleMark("bones") },
    { keys: ["P"], does: "Show or hide pivots", run: () => toggleMark("pivots") },
    { keys: ["F"], does: "Fit the view", run: frameAll },
    { keys: ["+", "="], does: "Zoom in", run: () => zoomBy(Math.SQRT2) },
    { keys: ["-"], does: "Zoom out", run: () => zoomBy(Math.SQRT1_2) },
    { keys: ["Wheel"], does: "Zoom at the pointer" },
    { keys: ["Alt+drag"], does: "Pan, as the middle and right buttons do" },
    { keys: ["Escape"], does: "Cancel a drag" },
    { keys: ["?"], does: "List the keys", run: () => (areKeysShown.value = true) },
  ];
}

function keysOf(event: KeyboardEvent): string {
  const isLetter = /^\p{L}$/u.test(event.key);
  // On a keyboard of another script, a letter goes by its place.
  const latin = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
  const key = isLetter ? latin : event.key === " " ? "Space" : event.key;
  // A sign says by itself whether it took Shift, or AltGr.
  const isSign = !isLetter && key.length === 1;
  const ctrl = (event.ctrlKey && !event.altKey) || event.metaKey ? "Ctrl+" : "";
  return `${ctrl}${event.shiftKey && !isSign ? "Shift+" : ""}${key}`;
}

/** Since the last click. `:focus-visible` can't tell, as any key turns that on. */
let hasTabbed = false;

/** Whether the element that has the focus makes its own use of the key. */
function isTaken(target: EventTarget | null, keys: string): boolean {
  if (!(target instanceof HTMLElement) || keys === "Ctrl+S") {
    return false;
  }
  const isText = target.matches("textarea, input:not([type=range], [type=checkbox], [type=color])");
  const isPressed = keys === "Space" || keys === "Enter";
  return (
    isText ||
    (keys.includes("Arrow") && target.matches(hasTabbed ? "select, input" : "input[type=range]")) ||
    (isPressed && target.matches("button, input, select") && hasTabbed)
  );
}

function actionFor(event: KeyboardEvent, common: Shortcut[]): (() => void) | undefined {
  const keys = keysOf(event);
  const isPaused = isDragging.peek() || document.querySelector(":modal") !== null;
  if (isPaused && keys === "Ctrl+S") {
    return () => {}; // and not the browser's own
  }
  if (isDragging.peek()) {
    return keys === "Escape" ? cancelDrag : undefined;
  }
  if (event.defaultPrevented || isPaused || isTaken(event.target, keys)) {
    return undefined;
  }
  const all = [...(mode.peek().shortcuts ?? []), ...common];
  const found = all.find((shortcut) => shortcut.run && shortcut.keys.includes(keys));
  if (found && event.repeat && ONCE_A_PRESS.test(keys)) {
    return () => {};
  }
  const arrow = ARROWS[event.key];
  if (found || !arrow || editor.fault.peek()) {
    return found?.run;
  }
  const tool = mode.peek().tool?.();
  return () => tool?.nudge?.(times(arrow, event.shiftKey ? 10 : 1));
}

/** Gives a way to stop. */
export function listenToKeys(common: Shortcut[]): () => void {
  const onKey = (event: KeyboardEvent) => {
    hasTabbed ||= event.key === "Tab";
    const action = actionFor(event, common);
    if (action) {
      event.preventDefault();
      // What is typed in a field counts before a save, and Space must not also press a button.
      if (event.target instanceof HTMLElement && event.target.matches("input, button, select")) {
        event.target.blur();
      }
      try {
        action();
      } catch (error) {
        reportError(error);
      }
    }
  };
  const listening = new AbortController();
  addEventListener("keydown", onKey, { signal: listening.signal });
  addEventListener("pointerdown", () => (hasTabbed = false), { signal: listening.signal });
  return () => listening.abort();
}
