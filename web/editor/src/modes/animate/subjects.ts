// The things that have channels, and the one whose channels are on show.

import { labelOf } from "@pliant/ui/labels.ts";
import { batch, computed, signal } from "@preact/signals";
import { type Channel, nameOf, type Property } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { select, selected } from "../../core/selection.ts";

const PROPERTIES = {
  bone: ["rotation", "x", "y", "scale_x", "scale_y", "shear_x", "shear_y", "inherit"],
  part: [
    ...(["variant", "opacity", "red", "green", "blue"] as const),
    ...(["dark_red", "dark_green", "dark_blue", "depth"] as const),
  ],
  control: ["value"],
  deform: ["weight"],
  constraint: [
    ...(["mix", "mix_rotation", "mix_x", "mix_y", "mix_scale_x", "mix_scale_y"] as const),
    ...(["mix_shear", "softness", "bend", "stretch", "compress", "position", "spacing"] as const),
  ],
  outfit: ["worn"],
  prop: ["attached", "clip", "pose"],
  character: ["flip_x", "flip_y", "strength"],
} as const satisfies Record<string, readonly Property[]>;

export type SubjectKind = keyof typeof PROPERTIES;

export const SUBJECT_KINDS = Object.keys(PROPERTIES) as SubjectKind[];

/** Things of one channel each are listed together, as one subject with no id. */
export interface Subject {
  kind: SubjectKind;
  id: string;
}

export function isListedTogether(
  kind: SubjectKind,
): kind is "control" | "deform" | "outfit" | "character" {
  return PROPERTIES[kind].length === 1 || kind === "character";
}

const kindByProperty = new Map<Property, SubjectKind>(
  SUBJECT_KINDS.flatMap((kind) => PROPERTIES[kind].map((property) => [property, kind] as const)),
);

export function subjectOf({ target, property }: Channel): Subject {
  const kind = kindByProperty.get(property) as SubjectKind;
  return { kind, id: isListedTogether(kind) ? "" : target };
}

export function propertyOrder(property: Property): number {
  return [...kindByProperty.keys()].indexOf(property);
}

export function isSameSubject(a: Subject, b: Subject): boolean {
  return a.kind === b.kind && a.id === b.id;
}

export function kindTitle(kind: SubjectKind): string {
  return kind === "character" ? "Character" : `${labelOf(kind)}s`;
}

/** Those of a kind that are not listed together. */
export function thingsOf(kind: SubjectKind): { value: string; label: string }[] {
  const things = isListedTogether(kind) ? [] : editor.character.value[`${kind}s`];
  return things.map((thing) => ({
    value: thing.id,
    label: "name" in thing ? nameOf(thing as { id: string; name: string }) : thing.id,
  }));
}

export function propertyLabel(property: Property): string {
  return labelOf(property).replace(/ [xy]$/, (axis) => axis.toUpperCase());
}

export const subjectKind = signal<SubjectKind>("bone");

export const subject = computed((): Subject => {
  const kind = subjectKind.value;
  return { kind, id: isListedTogether(kind) ? "" : (selected(kind) ?? "") };
});

export function showSubject({ kind, id }: Subject): void {
  batch(() => {
    subjectKind.value = kind;
    if (!isListedTogether(kind)) {
      select(kind, id);
    }
  });
}
