// What an actor's methods take and return.

import type { EVENT_KINDS, LoopMode } from "./names.ts";

export interface PlayOptions {
  /** By default, the bottom one. */
  layer?: string;
  /** Seconds of crossfade. */
  fade?: number;
  /** A negative one plays backwards, from the end. */
  speed?: number;
  /** In place of the clip's own. */
  loop?: LoopMode;
}

export interface LayerOptions {
  /** Adds its clips' departures from rest, in place of overriding. */
  additive?: boolean;
  weight?: number;
  /** The layer moves only these and their descendants; by default, all. */
  bones?: readonly string[];
}

export interface LayerStatus {
  clip: string | undefined;
  /** Only while the layer's state machine is in charge. */
  state: string | undefined;
  /** Seconds into the clip. */
  time: number;
  finished: boolean;
}

export interface ActorEvent {
  /**
   * A "cue" comes from a clip or a pose. "ambient" comes with the first update, and is a sound to
   * loop. "finished" is the end of a clip that plays once, and has that clip's name.
   */
  kind: (typeof EVENT_KINDS)[number];
  /** May be empty in a cue that has a sound. */
  name: string;
  text: string;
  value: number;
  /** A name for `Rig.sound`. */
  sound: string | undefined;
  volume: number;
  /** Seconds into the update. */
  time: number;
  /** Of the clip that sent it. */
  layer: string | undefined;
  /** The prop that it came from. */
  prop: string | undefined;
}

/** A visible part as it is posed now. */
export interface VisiblePart {
  name: string;
  /** The prop that it belongs to. */
  prop: string | undefined;
  opacity: number;
  /** x and y of each, before masks. */
  vertices: Float32Array;
}
