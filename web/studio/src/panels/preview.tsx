// The stream's picture, which is framed by dragging and zooming it.

import type { Point } from "@pliant/player";
import { messageOf } from "@pliant/ui/errors.ts";
import { effect, signal } from "@preact/signals";
import { character, characterProblem } from "../live/character.ts";
import { calibrationStep } from "../session/inputs.ts";
import { newestPose } from "../session/performance.ts";
import { preferences } from "../session/preferences.ts";
import { change, settings } from "../session/state.ts";
import { backdropStyle } from "../view/backdrop.ts";
import { currentFraming, zoomed } from "../view/framing.ts";
import { Screen } from "../view/screen.ts";

const SLOW_RATE = 15;
const ZOOM_PER_WHEEL_PIXEL = 0.0012;
const PIXELS_PER_WHEEL_LINE = 33;
const KEY_ZOOM = 1.1;
/** In heights of the view. */
const KEY_SHIFT = 0.02;
const MIDDLE = { x: 0, y: 0 };

const graphicsProblem = signal<string | undefined>(undefined);

function show(canvas: HTMLCanvasElement): (() => void) | undefined {
  if (!character.value) {
    return undefined;
  }
  const screen = new Screen(canvas, character.value, {
    pose: () => newestPose,
    slowRate: SLOW_RATE,
    onContext(isLost) {
      const message =
        "Graphics were interrupted here. The stream goes on, and this will come back.";
      graphicsProblem.value = isLost ? message : undefined;
    },
  });
  const stopFollowing = effect(() => {
    screen.configure(settings.value);
    screen.speaker.muted = !preferences.value.playsSounds;
  });
  return () => {
    stopFollowing();
    screen.destroy();
  };
}

function attach(canvas: HTMLCanvasElement | null) {
  return effect(() => {
    try {
      return canvas ? show(canvas) : undefined;
    } catch (error) {
      graphicsProblem.value = messageOf(error);
      return undefined;
    }
  });
}

/** `anchor` and `shift` are in heights of the view. */
export function reframe(zoom: number, anchor: Point = MIDDLE, shift: Point = MIDDLE): void {
  const rig = character.peek()?.rig;
  if (rig) {
    const { x, y, height } = zoomed(rig, currentFraming(rig, settings.peek()), zoom, anchor);
    change({ framing: { x: x - shift.x * height, y: y - shift.y * height, height } });
  }
}

function placeOf(event: MouseEvent): Point {
  const { x, y, width, height } = (event.currentTarget as Element).getBoundingClientRect();
  return { x: (event.clientX - x - width / 2) / height, y: (event.clientY - y) / height - 0.5 };
}

let grabbed: Point | undefined;

function onPointerDown(event: PointerEvent): void {
  if (event.isPrimary && event.button === 0) {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    grabbed = placeOf(event);
  }
}

function onPointerMove(event: PointerEvent): void {
  if (grabbed && event.isPrimary) {
    const place = placeOf(event);
    reframe(1, MIDDLE, { x: place.x - grabbed.x, y: place.y - grabbed.y });
    grabbed = place;
  }
}

function onLostPointerCapture(): void {
  grabbed = undefined;
}

function onWheel(event: WheelEvent): void {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_PER_WHEEL_LINE);
  reframe(Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), placeOf(event));
}

function onKeyDown(event: KeyboardEvent): void {
  const x = { ArrowLeft: -KEY_SHIFT, ArrowRight: KEY_SHIFT }[event.key] ?? 0;
  const y = { ArrowUp: -KEY_SHIFT, ArrowDown: KEY_SHIFT }[event.key] ?? 0;
  const zoom = { "+": KEY_ZOOM, "=": KEY_ZOOM, "-": 1 / KEY_ZOOM }[event.key];
  if ((x || y || zoom) && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    reframe(zoom ?? 1, MIDDLE, { x, y });
  }
}

export function Preview() {
  const { size, background } = settings.value;
  const loading = character.value ? undefined : (characterProblem.value ?? "Loading…");
  const message = calibrationStep.value ?? graphicsProblem.value ?? loading;
  return (
    <div class="desk">
      <div class="preview" style={{ "--shape": size.width / size.height }}>
        <canvas
          ref={attach}
          tabIndex={0}
          aria-label="The stream's picture. Drag it or use the arrow keys; scroll or press + and - to zoom."
          style={{ background: backdropStyle(background) }}
          {...{ onPointerDown, onPointerMove, onLostPointerCapture, onWheel, onKeyDown }}
        />
        {message && <p role="status">{message}</p>}
      </div>
    </div>
  );
}
