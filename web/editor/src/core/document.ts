// The open document, as src/character/json/sections.hpp sums it up: the keys of the file format, with
// every default written out. It is a copy to read; only operations change the document.

import type { BlendMode, Kind, Property as PlayerProperty } from "@pliant/player";

export type { Box } from "@pliant/player";
export type { BlendMode, Kind };

/** The player's "scaleX" is "scale_x" in files. */
type AsInFiles<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `_${Lowercase<First>}`}${AsInFiles<Rest>}`
  : Name;

export type Property = AsInFiles<PlayerProperty>;
export type LoopMode = "once" | "loop" | "ping_pong";

export type Point = readonly [x: number, y: number];
export type Matrix = readonly [
  xx: number,
  xy: number,
  yx: number,
  yy: number,
  x: number,
  y: number,
];

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Transform {
  x: number;
  y: number;
  rotation: number;
  scale_x: number;
  scale_y: number;
  shear_x: number;
  shear_y: number;
}

interface Tint {
  red: number;
  green: number;
  blue: number;
  opacity: number;
}

export const WAYS_TO_INHERIT = [
  "all",
  "only_position",
  "no_rotation",
  "no_scale",
  "no_scale_or_reflection",
];

export interface Bone extends Transform {
  id: string;
  name: string;
  parent: string;
  length: number | null;
  inherit: string;
}

export interface Constraint {
  id: string;
  type: string;
  bones: string[];
  target: string;
  mix: number;
  outfits: string[];
  /** Those of its type. */
  [key: string]: unknown;
}

export interface Part extends Tint {
  id: string;
  name: string;
  dark_red: number;
  dark_green: number;
  dark_blue: number;
  variant: string;
  blend: BlendMode;
  mask: string;
}

export interface Mesh extends Tint {
  part: string;
  variant: string;
  outfit: string;
  extra: boolean;
  depth: number;
  geometry: string;
  art: string;
  clips_until: string;
}

export interface Art {
  id: string;
  origin: Point;
  width: number;
  height: number;
}

export interface Geometry {
  id: string;
  vertex_count: number;
  /** Those that it is weighted to. */
  bones: string[];
  deforms: { id: string; local: boolean }[];
}

export interface Channel {
  target: string;
  property: Property;
}

export type Value = number | string | boolean | null;

export interface Delta extends Channel {
  value: Value;
}

export interface NamedPose {
  id: string;
  event: string;
  sound: string;
  deltas: Delta[];
}

export interface Key {
  time: number;
  value: Value;
  ease: string;
  leave: Point;
  arrive: Point;
}

export interface Track extends Channel {
  keys: Key[];
}

export interface Step {
  pose: string;
  duration: number;
  ease: string;
  changes: Delta[];
}

export interface Sequence {
  name: string;
  weight: number;
  muted: boolean;
  steps: Step[];
}

export interface Cue {
  time: number;
  event: string;
  value: number;
  text: string;
  sound: string;
  volume: number;
}

export interface Clip {
  name: string;
  duration: number;
  loop: LoopMode;
  cues: Cue[];
  sequences: Sequence[];
  tracks: Track[];
}

export interface Control {
  id: string;
  min: number;
  max: number;
  rest: number;
}

export interface Grid {
  id: string;
  axes: { control: string; stops: number[] }[];
  poses: Delta[][];
}

export interface Parameter {
  id: string;
  type: "number" | "flag" | "trigger";
  value: number;
}

export interface Blend {
  name: string;
  x: string;
  y: string;
  points: { clip: string; x: number; y: number }[];
}

export interface State {
  id: string;
  clip: string;
  speed: number;
}

export interface Transition {
  from: string;
  to: string;
  exit_time: number | null;
  fade: number;
  conditions: { parameter: string; test: string; value: number }[];
}

export interface Layer {
  id: string;
  additive: boolean;
  weight: number;
  bones: string[];
  states: State[];
  transitions: Transition[];
}

export interface Outfit {
  id: string;
  group: string;
  worn: boolean;
}

export interface Expression {
  id: string;
  group: string;
  locks: string[];
  values: Delta[];
}

/** How a prop or a scene's item starts, in the ids of its own rig. */
export interface Start {
  clip: string;
  pose: string;
  outfits: string[];
  expressions: string[];
  props: string[];
  aims: { constraint: string; at: string; bone: string }[];
}

export interface Prop extends Transform, Start {
  id: string;
  rig: string;
  bone: string;
  inherit_rotation: boolean;
  inherit_scale: boolean;
  skin: boolean;
  group: string;
  attached: boolean;
  over: string;
  places: { part: string; over: string }[];
}

export interface Ambience {
  sound: string;
  volume: number;
  loop: boolean;
}

export interface Character {
  id: string;
  canvas: Rect;
  outline: { width: number; color: string };
  bones: Bone[];
  constraints: Constraint[];
  strength: number;
  parts: Part[];
  meshes: Mesh[];
  art: Art[];
  outfits: Outfit[];
  expressions: Expression[];
  props: Prop[];
  sounds: { id: string }[];
  ambient: Ambience[];
  life: { blinks: number; breaths: number; glance: number; sway: number };
  parameters: Parameter[];
  blends: Blend[];
  layers: Layer[];
  controls: Control[];
  grids: Grid[];
  poses: NamedPose[];
  clips: Clip[];
  geometries: Geometry[];
  rigs: Character[];
}

export interface SceneItem extends Transform, Start {
  id: string;
  source: string;
  layer: string;
  z: number;
  anchor: Point;
  /** The item that it hangs on, in whose space or whose bone's it is then placed. */
  on: string;
  bone: string;
  skin: boolean;
}

export interface Scene {
  canvas: Rect;
  background: { color: string; source: string; origin: Point; scale: number };
  layers: { id: string; z: number }[];
  items: SceneItem[];
  sounds: { id: string }[];
  ambient: Ambience[];
}

/** What people call a bone or a part. */
export function nameOf(thing: { id: string; name: string }): string {
  return thing.name || thing.id;
}
