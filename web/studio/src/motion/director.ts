// What the character does by itself: automatic life, clips and state machines. It runs actors that
// nobody draws, so that every page can be given the same values.

import { Actor, type Rig } from "@pliant/player";
import { CROSSFADE, Routine } from "@pliant/player/internal/routine.ts";
import { dress, type Look, setParameters } from "./look.ts";
import { type LayerPose, type Pose, startLayer } from "./pose.ts";
import { rounded, type Values } from "./values.ts";

export interface Direction {
  /** With the controls as they are when nothing else drives them. */
  pose: Pose;
  /** How far a clip that the user chose takes each control from rest, to add to tracked values. */
  gesture: Values;
}

export class Director {
  readonly #source = Math.random().toString(36).slice(2);
  readonly #lively: Actor;
  /** Plays the chosen clips and states alone, without life or idling. */
  readonly #plain: Actor;
  readonly #routine: Routine;
  /** Of each layer. */
  readonly #firstStates: (string | undefined)[];
  #layers: LayerPose[] = [];
  #triggers: Values = {};
  #time = 0;
  #restarted = false;
  /** Until then the plain actor may be away from rest. */
  #gestureEnd = 0;

  constructor(rig: Rig, seed = Math.floor(Math.random() * 2 ** 31)) {
    this.#lively = new Actor(rig);
    this.#lively.setSprings(false);
    this.#lively.setAlive(true, seed);
    this.#firstStates = rig.names("layer").map((layer) => this.#lively.status(layer).state);
    this.#routine = new Routine(this.#lively);
    this.#plain = new Actor(rig);
    this.#plain.setSprings(false);
    this.#plain.resetToRest();
  }

  configure(look: Look, parameters: Values): void {
    // Expressions bend the controls on each page, and must not do so twice.
    const poses = look.filter(({ kind }) => kind === "pose");
    dress(this.#lively, poses);
    setParameters(this.#lively, parameters);
    setParameters(this.#plain, parameters);
  }

  /** Goes on with the loop or state of a director before it, if this rig still has that. */
  resume(layer: LayerPose | undefined): void {
    const { rig } = this.#lively;
    if (layer?.state !== undefined && rig.names("state").includes(layer.state)) {
      this.#lively.setState(layer.state);
    } else if (layer?.clip && rig.clips.some((c) => c.name === layer.clip && c.loop !== "once")) {
      this.#routine.play(layer.clip, { fade: 0 });
    }
  }

  play(clip: string): void {
    this.#routine.play(clip);
    this.#restarted = true;
  }

  playIdle(): void {
    this.#routine.playIdle();
  }

  enter(state: string): void {
    this.#lively.setState(state, CROSSFADE);
  }

  trigger(parameter: string): void {
    this.#lively.setParameter(parameter);
    this.#triggers = { ...this.#triggers, [parameter]: (this.#triggers[parameter] ?? 0) + 1 };
  }

  step(seconds: number): Direction {
    const { rig } = this.#lively;
    this.#time += seconds;
    this.#routine.returnFromDetour();
    this.#lively.update(seconds);
    const before = this.#layers;
    this.#layers = rig.names("layer").map((name, index) => this.#layerPose(name, index));
    this.#restarted = false;

    const values = rig.controls.map(({ name }) => [name, this.#lively.value("value", name)]);
    const controls: Values = Object.fromEntries(values);
    return {
      pose: {
        source: this.#source,
        time: rounded(this.#time),
        controls,
        layers: this.#layers,
        triggers: this.#triggers,
      },
      gesture: this.#gesture(before, seconds),
    };
  }

  destroy(): void {
    this.#lively.destroy();
    this.#plain.destroy();
  }

  #layerPose(layer: string, index: number): LayerPose {
    const { clip, state, time } = this.#lively.status(layer);
    const last = this.#layers[index];
    const restarted = index === 0 && this.#restarted;
    if (!last || last.clip !== clip || last.state !== state || restarted) {
      return { serial: (last?.serial ?? 0) + 1, clip, state, time };
    }
    const info = this.#lively.rig.clips.find(({ name }) => name === clip);
    const cycle = 2 * (info?.duration ?? 0);
    const returns = info?.loop === "ping-pong" && time < Math.min(last.time, cycle - last.time);
    return { ...last, time: returns ? cycle - time : time };
  }

  #gesture(before: LayerPose[], seconds: number): Values {
    const names = this.#plain.rig.names("layer");
    for (const [index, { serial, clip, state }] of this.#layers.entries()) {
      const isUsual =
        clip === "idle" || (state !== undefined && state === this.#firstStates[index]);
      const chosen = isUsual ? undefined : clip;
      if (serial !== before[index]?.serial) {
        startLayer(this.#plain, names[index], { serial, clip: chosen, time: 0 });
      }
      if (chosen !== undefined) {
        this.#gestureEnd = this.#time + 4 * CROSSFADE;
      }
    }
    if (this.#time >= this.#gestureEnd) {
      return {};
    }
    const plain = this.#plain;
    plain.update(seconds);
    return Object.fromEntries(
      plain.rig.controls.map(({ name, rest }) => [name, plain.value("value", name) - rest]),
    );
  }
}
