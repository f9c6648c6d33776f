// The plan with its edits, as docs/plan.md describes its file.

import { labelOf } from "@pliant/ui/labels.ts";
import { computed, signal } from "@preact/signals";
import type { Point } from "../../core/document.ts";
import { editor } from "../../core/editor.ts";
import { build } from "./builds.ts";

export interface Plan {
  kind: string;
  landmarks: Record<string, Point>;
  doubtful?: string[];
  hidden?: string[];
  shut?: string[];
  parts?: { confidence: Record<string, number> } | null;
  axis?: Record<string, string | null>;
}

/** Without the edits. Empty if the character was not rigged from a picture. */
export const planFile = computed(() => new TextDecoder().decode(build.value["plan.json"]));

/** Undefined if there is none, or if its file was spoilt by hand. */
export const planText = computed(() => {
  try {
    return planFile.value ? editor.ask("plan_file", { file: planFile.value }) : undefined;
  } catch {
    return undefined;
  }
});

export const plan = computed((): Plan | undefined => planText.value && JSON.parse(planText.value));

export const FEATURES = ["eye_left", "eye_right", "brow_left", "brow_right", "mouth"];

const LIMB_JOINTS = ["shoulder", "elbow", "wrist", "hand", "hip", "knee", "ankle", "foot"];
const JOINTS = [
  ...["head_top", "chin", "neck"],
  ...LIMB_JOINTS.flatMap((joint) => [`${joint}_left`, `${joint}_right`]),
];

/** A feature stands for all of its points, and any other landmark for itself. */
export function subjectOf(landmark: string): string {
  const name = landmark.replace(/^iris_/, "eye_");
  return FEATURES.find((feature) => name.startsWith(feature)) ?? landmark;
}

export function pointsOf({ landmarks }: Plan, subject: string): string[] {
  return Object.keys(landmarks).filter((name) => subjectOf(name) === subject);
}

/** Those that it has, and those that it could have. */
export function subjectsOf({ kind, landmarks }: Plan): string[] {
  const usual = kind === "creature" ? FEATURES : [...FEATURES, ...JOINTS];
  return [...new Set([...usual, ...Object.keys(landmarks).map(subjectOf)])];
}

export function isDoubtful({ doubtful = [] }: Plan, subject: string): boolean {
  return doubtful.some((name) => subjectOf(name) === subject);
}

/** "eye_left" is "Left eye". */
export function titleOf(subject: string): string {
  return labelOf(subject.replace(/^(.*)_(left|right)$/, "$2 $1"));
}

export const step = signal<"landmarks" | "masks">("landmarks");
export const subject = signal<string | undefined>(undefined);
/** The next drag draws the selected feature, wherever it starts. */
export const isDrawingAnew = signal(false);
/** Control values, to judge the result by. */
export const tried = signal<Record<string, number>>({});
