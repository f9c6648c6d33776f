// A pose and targets that are only tried. None of it is saved until it is kept.

import { notify } from "@pliant/ui/notices.ts";
import { batch, computed, signal } from "@preact/signals";
import type { View } from "../../core/commands.ts";
import type { Delta, Point } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { addThing, selected } from "../../core/selection.ts";
import "./commands.ts";

/** How long springs go on after the last touch. */
const SWING_MILLISECONDS = 5000;
const SHAKE_MILLISECONDS = 1200;
const SHAKES = 2;

export const triedPose = signal<readonly Delta[]>([]);
/** Of constraints that have no target bone. */
export const triedTargets = signal<Record<string, Point>>({});
/** How far the whole character is carried from its place. */
export const carried = signal<Point | undefined>(undefined);
const isSwinging = signal(false);
let swingTimer: ReturnType<typeof setTimeout> | undefined;

export const isTrying = computed(
  () => triedPose.value.length > 0 || Object.keys(triedTargets.value).length > 0,
);

export const selectedConstraint = computed(() =>
  editor.character.value.constraints.find(({ id }) => id === selected("constraint")),
);

export const constraintMarks = computed(() =>
  editor.fault.value ? [] : editor.look("constraint_marks", {}),
);

export const hasSprings = computed(() =>
  editor.character.value.constraints.some(({ type }) => type === "spring"),
);

export function stirSprings(): void {
  isSwinging.value = hasSprings.peek();
  clearTimeout(swingTimer);
  swingTimer = setTimeout(() => (isSwinging.value = false), SWING_MILLISECONDS);
}

export function shake(): void {
  const reach = editor.character.peek().canvas.width / 8;
  const start = performance.now();
  const tick = () => {
    const done = (performance.now() - start) / SHAKE_MILLISECONDS;
    carried.value = done < 1 ? [reach * Math.sin(2 * Math.PI * SHAKES * done), 0] : undefined;
    if (done < 1) {
      requestAnimationFrame(tick);
    }
  };
  stirSprings();
  tick();
}

export function endTryOut(): void {
  batch(() => {
    triedPose.value = [];
    triedTargets.value = {};
  });
}

/** The constraints whose targets were moved. */
export const movedTargets = computed(() =>
  editor.character.value.constraints.filter(
    ({ id, type, target }) =>
      Object.hasOwn(triedTargets.value, id) ||
      (type !== "path" &&
        triedPose.value.some((delta) => delta.target === target && delta.property === "x")),
  ),
);

export function keepTargets(): void {
  const places = constraintMarks.peek();
  for (const { id } of movedTargets.peek()) {
    const at = places.find((marks) => marks.id === id)?.target;
    if (at && editor.apply("Keep targets", "place_target", { id, at }, { live: true }) !== null) {
      return;
    }
  }
  editor.commit();
  endTryOut();
}

export function keepAsPose(): void {
  const id = addThing("pose", "pose", { deltas: triedPose.peek() });
  if (id) {
    notify(`it is kept as “${id}” among the poses in Animate`);
  }
}

function carriedRoots(): Delta[] {
  const by = carried.value;
  const roots = editor.character.value.bones.filter(({ parent }) => !parent);
  return (by ? roots : []).flatMap(({ id: target }) =>
    (["x", "y"] as const).map((property, axis) => {
      const own = triedPose.value.find(
        (each) => each.target === target && each.property === property,
      );
      return { target, property, value: Number(own?.value ?? 0) + (by?.[axis] ?? 0) };
    }),
  );
}

export function tryOutView(): View {
  const chosen = selectedConstraint.value;
  // One that waits for a game to turn it on is tried at full strength.
  const woken = editor.character.value.constraints
    .filter(({ id, mix }) => mix === 0 && Object.hasOwn(triedTargets.value, id))
    .map(({ id }): Delta => ({ target: id, property: "mix", value: 1 }));
  return {
    springs: isSwinging.value,
    held: [...triedPose.value, ...carriedRoots(), ...woken],
    targets: triedTargets.value,
    outfits: Object.fromEntries(chosen?.outfits.slice(0, 1).map((id) => [id, true]) ?? []),
  };
}
