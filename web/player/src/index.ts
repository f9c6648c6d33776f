export { Actor } from "./actor.ts";
export type {
  ActorEvent,
  LayerOptions,
  LayerStatus,
  PlayOptions,
  VisiblePart,
} from "./actor-types.ts";
export { Core } from "./core.ts";
export { Crowd } from "./crowd.ts";
export type { DrawCommand, DrawGroup, DrawList } from "./draw-list.ts";
export type { FileSource } from "./files.ts";
export type { Fit } from "./framing.ts";
/** @internal The element is a bundle of its own, and takes this from the player's. */
export { frameOf } from "./framing.ts";
export type { Box, Matrix, Point } from "./geometry.ts";
export { decodePage, Renderer } from "./gl/renderer.ts";
export type { Target } from "./gl/target.ts";
export type { BlendMode, BoneProperty, Kind, LoopMode, Property } from "./names.ts";
export { Player, type PlayerEventMap, type PlayerOptions } from "./player.ts";
export {
  type Bone,
  type Clip,
  type Control,
  type LoadOptions,
  type Parameter,
  Rig,
} from "./rig.ts";
export { Voice } from "./voice.ts";
