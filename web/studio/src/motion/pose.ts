// One moment of a performance: all that travels to OBS for a frame.

import type { Actor } from "@pliant/player";
import { CROSSFADE } from "@pliant/player/internal/routine.ts";
import type { Values } from "./values.ts";

export interface LayerPose {
  /** Changes each time that the layer starts on something, even on the same clip again. */
  serial: number;
  clip?: string;
  state?: string;
  /** Seconds into the clip; on a ping-pong clip's way back, more than its duration. */
  time: number;
}

export interface Pose {
  /** Which director it is from. */
  source: string;
  /** Seconds on that director's clock. */
  time: number;
  controls: Values;
  /** In the rig's order. */
  layers: LayerPose[];
  /** How often each trigger has been pulled. */
  triggers: Values;
}

/** Makes an actor's layer start on what `pose` plays. Names that its rig lacks stop the layer. */
export function startLayer(actor: Actor, layer: string | undefined, pose: LayerPose): void {
  const { clip = "", state = "" } = pose;
  if (actor.rig.names("state").includes(state)) {
    // Its own state machine may have got there first.
    if (actor.status(layer).state !== state) {
      actor.setState(state, CROSSFADE);
    }
  } else if (actor.rig.names("clip").includes(clip)) {
    actor.play(clip, { layer, fade: CROSSFADE });
  } else {
    actor.stop({ layer, fade: CROSSFADE });
  }
}
