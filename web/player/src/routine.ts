// What an actor's bottom layer plays: it idles, and comes back from a gesture to what it was doing.

import type { Actor } from "./actor.ts";
import type { LayerStatus, PlayOptions } from "./actor-types.ts";
import type { LoopMode } from "./names.ts";

/** In seconds. */
export const CROSSFADE = 0.25;

export class Routine {
  readonly #actor: Actor;
  readonly #firstState: string | undefined;
  /** The clip that `play` started, and what to return to when it ends. */
  #detour: { clip: string; from: Pick<LayerStatus, "clip" | "state"> } | undefined;

  /** Starts a new actor idling. */
  constructor(actor: Actor) {
    this.#actor = actor;
    this.#firstState = actor.status().state;
    if (this.#firstState === undefined) {
      this.playIdle(0);
    }
  }

  play(clip: string, options: Omit<PlayOptions, "layer"> = {}): void {
    const status = this.#actor.status();
    const from = this.#detour && this.#detour.clip === status.clip ? this.#detour.from : status;
    this.#actor.play(clip, { fade: CROSSFADE, ...options });
    this.#detour = (options.loop ?? this.#loopOf(clip)) === "once" ? { clip, from } : undefined;
  }

  playIdle(fade = CROSSFADE): void {
    this.#detour = undefined;
    if (this.#firstState !== undefined) {
      this.#actor.setState(this.#firstState, fade);
    } else if (this.#actor.rig.names("clip").includes("idle")) {
      this.#actor.play("idle", { fade });
    } else {
      this.#actor.stop({ fade });
    }
  }

  /** Call it after each update. */
  returnFromDetour(): void {
    if (!this.#detour) {
      return;
    }
    const { clip, from } = this.#detour;
    const status = this.#actor.status();
    if (status.clip === clip && !status.finished) {
      return;
    }
    this.#detour = undefined;
    if (status.clip !== clip) {
      return; // the host has played something else
    }
    if (from.state !== undefined) {
      this.#actor.setState(from.state, CROSSFADE);
    } else if (from.clip !== undefined && this.#loopOf(from.clip) !== "once") {
      this.#actor.play(from.clip, { fade: CROSSFADE });
    } else {
      this.playIdle();
    }
  }

  #loopOf(clip: string): LoopMode | undefined {
    return this.#actor.rig.clips.find(({ name }) => name === clip)?.loop;
  }
}
