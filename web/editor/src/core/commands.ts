// The commands of src/edit/general. Each mode adds its own to these two interfaces, with
// `declare module`.

import type { Box, Channel, Character, Delta, Kind, Matrix, Point, Scene } from "./document.ts";

/** Keys and indices of the file format, from the top level: ["clips", 2, "cues"]. */
export type Path = readonly [string, ...(string | number)[]];

/** Each is written as a function from its arguments to its result. */
export interface Operations {
  /** Lays values over an object's; null restores a default. */
  set(request: { path: Path; values: Record<string, unknown> }): null;
  put(request: { path: Path; value: unknown }): null;
  /** Gives the item's index; without one, it goes last. */
  insert(request: { path: Path; item: unknown; index?: number }): number;
  erase(request: { path: Path; index: number }): null;
  reorder(request: { path: Path; from: number; to: number }): null;
  /** Changes an id, and all that refers to it. */
  rename(request: { kind: Kind; id: string; to: string }): null;
  /** With all that means nothing without it. Not for bones. */
  remove(request: { kind: Kind; id: string }): null;
}

/** How the character is shown: see src/edit/view.hpp. */
export interface View {
  clip?: string;
  speed?: number;
  /** The state machines are in charge. */
  animator?: boolean;
  /** True by default. */
  constraints?: boolean;
  /** True by default. Without them, controls move nothing. */
  grids?: boolean;
  springs?: boolean;
  alive?: boolean;
  outfits?: Record<string, boolean>;
  props?: Record<string, boolean>;
  expressions?: Record<string, boolean>;
  /** Each value as a key would have it, in place of the clip's. */
  held?: readonly Delta[];
  controls?: Record<string, number>;
  /** Their weights in the end, whatever grids add. */
  deforms?: Record<string, number>;
  /** The weights of named poses. */
  poses?: Record<string, number>;
  parameters?: Record<string, number>;
  /** Of constraints. */
  targets?: Record<string, Point>;
  /** If there are any, all other parts are faint. */
  focus?: readonly string[];
}

export interface PosedBone {
  id: string;
  parent: string;
  head: Point;
  tip: Point;
  matrix: Matrix;
}

export interface Finding {
  severity: "error" | "warning";
  code: string;
  subject: string;
  cause: string;
  remedy: string;
}

interface PreviewEvent {
  name: string;
  sound: string;
  volume: number;
  ambient: boolean;
}

export type DragTool = "rotate" | "move" | "scale";

export type Nothing = Record<string, never>;

interface Size {
  width: number;
  height: number;
}

export interface Queries {
  document(request: Nothing): { character: Character; scene: Scene | null };
  /** The text; the assets are the data. */
  parcel(request: { assets: boolean }): string;
  free_id(request: { kind: Kind; wanted: string }): string;
  /** Straight RGBA is the data. */
  art(request: { id: string }): Size;
  /** Its file is the data. */
  sound(request: { id: string }): null;
  findings(request: Nothing): Finding[];

  show(request: View & { playing: boolean }): null;
  seek(request: { time: number }): null;
  step(request: { seconds: number }): { time: number; finished: boolean; events: PreviewEvent[] };
  ghost(request: { time: number; opacity: number }): null;
  page(request: { index: number }): Size | null;
  bones(request: Nothing): PosedBone[];
  bounds(request: { part?: string; prop?: string }): Box | null;
  /** The frontmost part or prop with paint there; the other is empty. */
  pick(request: { at: Point }): { part: string; prop: string };
  /** Its index among the meshes. */
  shown_mesh(request: { part: string }): number | null;
  value(request: Channel): number;
  /** `pose`, changed so that the bone follows one small move of the pointer. */
  drag_bone(request: {
    bone: string;
    tool: DragTool;
    from: Point;
    to: Point;
    pose: readonly Delta[];
  }): Delta[];
}

export type RequestOf<Command> = Command extends (request: infer Request) => unknown
  ? Request
  : never;
export type ResultOf<Command> = Command extends (request: never) => infer Result ? Result : never;
