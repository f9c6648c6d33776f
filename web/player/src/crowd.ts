// Many actors at once. It mirrors Crowd of include/pliant/crowd.hpp, on one thread.

import type { Actor } from "./actor.ts";
import type { Core } from "./core.ts";
import { type DrawList, emptyDrawList, refill } from "./draw-list.ts";
import type { Pointer } from "./exports.ts";
import { check, FIELD_SIZE, requireMemory } from "./memory.ts";

/** Updates actors in one call, and draws them as one. Each call names the actors, each once. */
export class Crowd {
  readonly #core: Core;
  readonly #drawList = emptyDrawList();
  #handle: Pointer;
  /** Room for the actors' handles, in the core's memory. */
  #list: Pointer = 0;
  #room = 0;

  /** `core` is that of the actors' rig. */
  constructor(core: Core) {
    this.#core = core;
    this.#handle = core.api.pliant_crowd_create(1);
    requireMemory(this.#handle !== 0);
  }

  /** Does each actor's update. Bound skins go after their bodies. */
  update(actors: readonly Actor[], seconds: number): void {
    const list = this.#pass(actors);
    check(this.#core.api.pliant_crowd_update(this.#handle, list, actors.length, seconds));
  }

  /**
   * One list that draws the actors in this order, in as few commands as can be. They must share
   * their pages, as the actors of one rig do.
   */
  merge(actors: readonly Actor[]): DrawList {
    const core = this.#core;
    const list = this.#pass(actors);
    check(core.api.pliant_crowd_merge(this.#handle, list, actors.length, core.scratch));
    if (this.#handle === 0) {
      return emptyDrawList();
    }
    refill(this.#drawList, core);
    return this.#drawList;
  }

  /** Frees its memory, and leaves the actors as they are. After that it does nothing. */
  destroy(): void {
    this.#core.api.pliant_crowd_destroy(this.#handle);
    this.#core.api.free(this.#list);
    this.#handle = this.#list = this.#room = 0;
  }

  #pass(actors: readonly Actor[]): Pointer {
    if (this.#handle === 0) {
      return 0;
    }
    const core = this.#core;
    if (actors.length > this.#room) {
      const list = core.api.malloc(actors.length * FIELD_SIZE) >>> 0;
      requireMemory(list !== 0);
      core.api.free(this.#list);
      this.#list = list;
      this.#room = actors.length;
    }
    const { view } = core;
    for (let index = 0; index < actors.length; index++) {
      const actor = actors[index] as Actor;
      if (actor.rig.core !== core) {
        throw new Error("an actor belongs to another core; make the crowd with its rig's core");
      }
      view.setUint32(this.#list + index * FIELD_SIZE, actor.handle, true);
    }
    return this.#list;
  }
}
