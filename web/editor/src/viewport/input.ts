// Turns the pointer's events into pans, zooms and the tool's drags.

import { reportError } from "@pliant/ui/notices.ts";
import { signal } from "@preact/signals";
import type { Point } from "../core/document.ts";
import { editor } from "../core/editor.ts";
import { pointIn } from "../widgets/follow-pointer.ts";
import { camera, panBy, toWorld, zoomBy } from "./camera.ts";
import { distance, minus } from "./points.ts";
import type { Drag, Pointer, Tool } from "./tool.ts";

/** Screen pixels that a click may wander. */
export const TREMBLE = 3;

/** On the screen. */
export const hover = signal<Point | undefined>(undefined);
export const isDragging = signal(false);

interface Grip {
  pointerId: number;
  /** None for a pan. */
  drag: Drag | undefined;
  start: Point;
  last: Point;
  startOnScreen: Point;
  hasMoved: boolean;
}

let grip: Grip | undefined;

function letGo(): Grip | undefined {
  const held = grip;
  grip = undefined;
  isDragging.value = false;
  return held;
}

/** Whether there was a drag to cancel. */
export function cancelDrag(): boolean {
  const held = letGo();
  if (held?.drag) {
    held.drag.cancel?.();
    editor.revert();
  }
  return held !== undefined;
}

/** During a drag it passes over any other pointer, such as a palm beside a pen. */
function guarded<Event extends MouseEvent>(handle: (event: Event) => void): (event: Event) => void {
  return (event) => {
    if (grip && event instanceof PointerEvent && event.pointerId !== grip.pointerId) {
      return;
    }
    try {
      handle(event);
    } catch (error) {
      cancelDrag();
      reportError(error);
    }
  };
}

export function listenToPointer(element: HTMLElement, tool: () => Tool, onPress: () => void): void {
  const onScreen = (event: MouseEvent) => pointIn(element, event);
  const pointerOf = (event: MouseEvent): Pointer => {
    const at = toWorld(onScreen(event));
    const isPen = event instanceof PointerEvent && event.pointerType === "pen";
    return {
      at,
      last: grip?.last ?? at,
      start: grip?.start ?? at,
      shift: event.shiftKey,
      ctrl: event.ctrlKey || event.metaKey,
      pressure: isPen ? event.pressure : 1,
      pixel: 1 / camera.peek().zoom,
    };
  };

  element.onpointerdown = guarded((event: PointerEvent) => {
    if (grip) {
      return;
    }
    element.focus();
    element.setPointerCapture(event.pointerId);
    const isForTool = event.button === 0 && !event.altKey && !editor.fault.peek();
    if (isForTool) {
      onPress();
    }
    const pointer = pointerOf(event);
    const drag = isForTool ? tool().press?.(pointer) : undefined;
    const startOnScreen = onScreen(event);
    grip = {
      pointerId: event.pointerId,
      drag,
      start: pointer.at,
      last: pointer.at,
      startOnScreen,
      hasMoved: false,
    };
    hover.value = startOnScreen;
    isDragging.value = true;
  });

  element.onpointermove = guarded((event: PointerEvent) => {
    const before = hover.peek();
    const now = onScreen(event);
    hover.value = now;
    if (!grip || (!grip.hasMoved && distance(now, grip.startOnScreen) < TREMBLE)) {
      return;
    }
    grip.hasMoved = true;
    if (grip.drag) {
      const pointer = pointerOf(event);
      grip.last = pointer.at;
      grip.drag.move?.(pointer);
    } else {
      panBy(minus(now, before ?? now));
    }
  });

  element.onpointerup = guarded((event: PointerEvent) => {
    const pointer = pointerOf(event);
    const held = letGo();
    held?.drag?.end?.(pointer, held.hasMoved);
    editor.commit();
  });

  element.onpointercancel = guarded(cancelDrag);
  element.onpointerleave = () => {
    hover.value = undefined;
  };
  element.ondblclick = guarded((event: MouseEvent) => tool().doubleClick?.(pointerOf(event)));
  element.oncontextmenu = (event) => event.preventDefault();
  element.onwheel = (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small steps with Ctrl held.
    const pixels =
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    zoomBy(2 ** (-pixels / (event.ctrlKey ? 120 : 400)), onScreen(event));
  };
}
