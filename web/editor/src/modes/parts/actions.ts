// What the Parts mode's buttons and keys do.

import { clamp } from "@pliant/ui/clamp.ts";
import type { Part } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { select } from "../../core/selection.ts";
import { frameAll } from "../../viewport/camera.ts";
import type { Placing } from "./commands.ts";
import { carriesChildren, chosenPart, indexOfPart, showsOrder, variantsOf } from "./state.ts";

/** The variant that each part showed before it was hidden. */
const lastShown = new Map<string, string>();

/** An action that does nothing unless a part is selected. */
export function onChosenPart(act: (part: string) => void): () => void {
  return () => {
    const part = chosenPart.peek();
    if (part) {
      act(part.id);
    }
  };
}

export function splitPart(part: string): void {
  if (editor.apply("Split by transparency", "split_part", { part })) {
    select("part", undefined);
  }
}

export function duplicatePart(part: string): void {
  select("part", editor.apply("Duplicate part", "duplicate_part", { part }) ?? part);
}

export function removePart(part: string): void {
  editor.apply("Remove part", "remove_part", { part });
}

export function renamePart(part: string, name: string): void {
  editor.apply("Rename part", "rename_part", { part, name });
}

export function placePart(label: string, part: string, values: Placing, live = false): void {
  const alone = !carriesChildren.peek();
  editor.apply(label, "place_part", { part, values, alone }, { live, restart: editor.isLive });
}

export function showVariant(part: string, variant: string, label = "Show variant"): void {
  editor.apply(label, "set", { path: ["parts", indexOfPart(part)], values: { variant } });
}

export function isShown({ id, variant }: Part): boolean {
  return variantsOf(id).includes(variant);
}

export function toggleShown(id: string): void {
  const part = editor.character.peek().parts[indexOfPart(id)];
  if (part && isShown(part)) {
    lastShown.set(id, part.variant);
    showVariant(id, "", "Hide part");
  } else {
    const variants = variantsOf(id);
    const usual = variants.find((variant) => variant === lastShown.get(id)) ?? variants[0];
    showVariant(id, usual ?? "default", "Show part");
  }
}

/** `place` counts from the back, and may lie beyond either end. */
export function putInOrder(part: string, place: number): void {
  const to = clamp(place, 0, editor.character.peek().parts.length - 1);
  editor.apply("Change draw order", "reorder", { path: ["parts"], from: indexOfPart(part), to });
}

export function bringForward(part: string, places: number): void {
  putInOrder(part, indexOfPart(part) + places);
}

export function suggestOrder(): void {
  editor.apply("Suggest draw order", "suggest_order", {});
  showsOrder.value = true;
}

export function fitCanvas(): void {
  editor.apply("Fit canvas", "fit_canvas", {});
  frameAll();
}
