// The actor that a page draws. It does only what the poses and the settings say.

import { Actor, type Rig } from "@pliant/player";
import { CROSSFADE } from "@pliant/player/internal/routine.ts";
import { dress, type Look, setParameters } from "./look.ts";
import { type LayerPose, type Pose, startLayer } from "./pose.ts";
import type { Values } from "./values.ts";

/** In seconds. A clip that is nearer than this to the director's plays on undisturbed. */
const TOLERATED_DRIFT = 0.08;

export class Puppet {
  readonly actor: Actor;
  #look: Look | undefined;
  #last: Pose | undefined;

  constructor(rig: Rig) {
    this.actor = new Actor(rig);
  }

  configure(look: Look, parameters: Values): void {
    if (look !== this.#look) {
      dress(this.actor, look, this.#look ? CROSSFADE : 0);
      this.#look = look;
    }
    setParameters(this.actor, parameters);
  }

  /** Moves time on. `controls` may differ from the pose's own, on their way to them. */
  step(pose: Pose, seconds: number, controls = pose.controls): void {
    const { actor } = this;
    for (const { name, rest } of actor.rig.controls) {
      actor.setControl(name, controls[name] ?? rest);
    }
    const isNew = pose !== this.#last;
    const last = pose.source === this.#last?.source ? this.#last : undefined;
    this.#last = pose;
    // Its own state machines go first, so that their transitions fade as they were made to.
    for (const { name } of actor.rig.parameters) {
      if (last && pose.triggers[name] !== last.triggers[name]) {
        actor.setParameter(name);
      }
    }
    actor.update(seconds);
    for (const [index, layer] of actor.rig.names("layer").entries()) {
      const now = pose.layers[index];
      if (now && isNew) {
        this.#catchUp(layer, now, last?.layers[index]);
      }
    }
  }

  destroy(): void {
    this.actor.destroy();
  }

  #catchUp(layer: string, now: LayerPose, last: LayerPose | undefined): void {
    const { actor } = this;
    const own = actor.status(layer);
    const differs = own.clip !== now.clip || own.state !== now.state;
    if (last ? now.serial !== last.serial : differs) {
      startLayer(actor, layer, now);
      if (differs || now.state === undefined) {
        actor.seek(now.time, layer);
      }
    } else if (!differs && this.#drift(own.time, now) > TOLERATED_DRIFT) {
      startLayer(actor, layer, now); // a clip that fades in over itself hides the jump
      actor.seek(now.time, layer);
    }
  }

  #drift(ownTime: number, { clip, time }: LayerPose): number {
    const info = this.actor.rig.clips.find(({ name }) => name === clip);
    if (info?.loop === "ping-pong") {
      return Math.abs(ownTime - Math.min(time, 2 * info.duration - time));
    }
    const apart = Math.abs(ownTime - time);
    return info?.loop === "loop" ? Math.min(apart, Math.abs(info.duration - apart)) : apart;
  }
}
