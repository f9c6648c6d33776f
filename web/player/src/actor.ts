// One playing instance of a rig. It mirrors Actor of include/pliant/actor.hpp, by name.

import type {
  ActorEvent,
  LayerOptions,
  LayerStatus,
  PlayOptions,
  VisiblePart,
} from "./actor-types.ts";
import type { Core } from "./core.ts";
import { type DrawList, emptyDrawList, refill } from "./draw-list.ts";
import type { Exports, Pointer } from "./exports.ts";
import type { Box, Matrix, Point } from "./geometry.ts";
import { check, requireMemory } from "./memory.ts";
import {
  BONE_PROPERTIES,
  type BoneProperty,
  EVENT_KINDS,
  indexAmong,
  KINDS,
  LOOP_MODES,
  listOf,
  OWNERS,
  PROPERTIES,
  type Property,
} from "./names.ts";
import { Rig } from "./rig.ts";

const NO_EVENTS: readonly ActorEvent[] = Object.freeze([]);
const LOOP_OF_CLIP = -1;

/** Turns "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa" into 0xRRGGBBAA. */
function parseColor(color: string): number {
  if (!/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(color)) {
    throw new Error(`"${color}" is not a colour; write it as #rrggbb or #rrggbbaa`);
  }
  const digits = color.length > 5 ? color.slice(1) : color.slice(1).replace(/./g, "$&$&");
  return Number.parseInt(digits.padEnd(8, "f"), 16);
}

/**
 * Setters take effect at the next update, and ignore a number that is not finite. A name that the
 * rig lacks throws an Error that lists the right ones. Points are in the draw list's space.
 */
export class Actor {
  readonly rig: Rig;
  /** @internal Called by each setter, a prop's too, so that a player at rest can wake. */
  onChange: (() => void) | undefined;
  readonly #core: Core;
  readonly #api: Exports;
  readonly #layers: string[];
  readonly #props = new Map<number, Actor>();
  readonly #drawList = emptyDrawList();
  readonly #isProp: boolean;
  #handle: Pointer;

  /** Starts in the rest pose, or in its state machines' first states, ready to draw. */
  constructor(rig: Rig);
  /** @internal */
  constructor(rig: Rig, prop: Pointer);
  constructor(rig: Rig, prop?: Pointer) {
    rig.requireAlive();
    this.rig = rig;
    this.#core = rig.core;
    this.#api = rig.core.api;
    this.#layers = [...rig.names("layer")];
    this.#isProp = prop !== undefined;
    this.#handle = prop ?? this.#api.pliant_actor_create(rig.handle);
    requireMemory(this.#handle !== 0);
  }

  /** @internal */
  get handle(): Pointer {
    return this.#handle;
  }

  /** Moves time on and poses the character and its props. An update of 0 only applies setters. */
  update(seconds: number): void {
    check(this.#api.pliant_actor_update(this.#handle, seconds));
  }

  /** Moves time on in the steps of the command line's `--time`, and passes over the events. */
  advance(seconds: number): void {
    check(this.#api.pliant_actor_advance(this.#edit(), seconds));
  }

  /** Frees its memory and its props'. After that, setters do nothing and nothing is drawn. */
  destroy(): void {
    if (!this.#isProp) {
      this.#api.pliant_actor_destroy(this.#handle);
      this.#forget();
    }
  }

  // Clips

  /**
   * Plays a clip from its start, empties the layer's queue, and takes the layer from its state
   * machine. A clip that doesn't loop holds its last pose.
   */
  play(clip: string, options: PlayOptions = {}): void {
    check(
      this.#api.pliant_actor_play(this.#edit(), this.rig.find("clip", clip), this.#pass(options)),
    );
  }

  /** Plays a clip once those before it have ended, or come to the end of a loop. */
  queue(clip: string, options: PlayOptions = {}): void {
    const index = this.rig.find("clip", clip);
    check(this.#api.pliant_actor_queue(this.#edit(), index, this.#pass(options)));
  }

  stop({ layer, fade = 0 }: Pick<PlayOptions, "layer" | "fade"> = {}): void {
    check(this.#api.pliant_actor_stop(this.#edit(), this.#layer(layer), fade));
  }

  /** Passes over the events on the way. */
  seek(seconds: number, layer?: string): void {
    this.#api.pliant_actor_seek(this.#edit(), this.#layer(layer), seconds);
  }

  setSpeed(speed: number, layer?: string): void {
    this.#api.pliant_actor_set_speed(this.#edit(), this.#layer(layer), speed);
  }

  setLayerWeight(layer: string, weight: number): void {
    check(this.#api.pliant_actor_set_layer_weight(this.#edit(), this.#layer(layer), weight));
  }

  /** Adds a layer on top of the others. */
  addLayer(name: string, { additive = false, weight = 1, bones = [] }: LayerOptions = {}): void {
    if (this.#layers.includes(name)) {
      throw new Error(`the character already has a layer "${name}"; choose another name`);
    }
    const indices = Int32Array.from(bones, (bone) => this.rig.find("bone", bone));
    const layer = this.#core.lend(indices, (copy) =>
      this.#api.pliant_actor_add_layer(this.#edit(), additive, weight, copy, indices.length),
    );
    requireMemory(layer >= 0 || this.#handle === 0);
    this.#layers.push(name);
  }

  status(layer?: string): LayerStatus {
    const core = this.#core;
    this.#api.pliant_actor_status(core.scratch, this.#handle, this.#layer(layer));
    return {
      clip: this.rig.names("clip")[core.integer(0)],
      state: this.rig.names("state")[core.integer(1)],
      time: core.float(2),
      finished: core.integer(3) !== 0,
    };
  }

  /** Sets a number or a flag, or a trigger, which stays set until a transition takes it. */
  setParameter(parameter: string, value: number | boolean = true): void {
    const index = this.rig.find("parameter", parameter);
    this.#api.pliant_actor_set_parameter(this.#edit(), index, Number(value));
  }

  /** Enters a state, and puts its layer's state machine in charge. */
  setState(state: string, fade = 0): void {
    check(this.#api.pliant_actor_set_state(this.#edit(), this.rig.find("state", state), fade));
  }

  /** Adds that much of a pose to what the clips do. */
  setPose(pose: string, weight = 1): void {
    this.#api.pliant_actor_set_pose(this.#edit(), this.rig.find("pose", pose), weight);
  }

  /** What happened in the last update, in order of time. */
  events(): readonly ActorEvent[] {
    const count = this.#api.pliant_actor_event_count(this.#handle);
    return count === 0 ? NO_EVENTS : listOf(count, (index) => this.#event(index));
  }

  // Channels

  /**
   * Holds a property of a bone, part or other owner at a value, whatever clips and poses say, until
   * released. The owner of `flipX`, `flipY` and `strength` is "".
   */
  hold(property: Property, owner: string, value: number): void {
    const index = this.#owner(property, owner);
    check(this.#api.pliant_actor_hold(this.#edit(), PROPERTIES.indexOf(property), index, value));
  }

  release(property: Property, owner: string): void {
    const index = this.#owner(property, owner);
    this.#api.pliant_actor_release(this.#edit(), PROPERTIES.indexOf(property), index);
  }

  /** As of the last update. */
  value(property: Property, owner: string): number {
    const index = this.#owner(property, owner);
    return this.#api.pliant_actor_value(this.#handle, PROPERTIES.indexOf(property), index);
  }

  setControl(control: string, value: number): void {
    this.hold("value", control, value);
  }

  releaseControl(control: string): void {
    this.release("value", control);
  }

  /** Holds the given properties of a bone, in its parent's space. The others move as before. */
  setBone(bone: string, local: Partial<Record<BoneProperty, number>>): void {
    for (const [property, value] of Object.entries(local)) {
      indexAmong(BONE_PROPERTIES, property, "bone property");
      this.hold(property as BoneProperty, bone, value);
    }
  }

  releaseBone(bone: string): void {
    for (const property of BONE_PROPERTIES) {
      this.release(property, bone);
    }
  }

  /** Holds a part's "variant". One that the part lacks hides it. */
  setVariant(part: string, variant: string): void {
    const index = this.rig.find("part", part);
    this.#core.lend(variant, (text) =>
      check(this.#api.pliant_actor_set_variant(this.#edit(), index, text)),
    );
  }

  /** Stops every layer, drops all poses, releases every channel and target, and resets springs. */
  resetToRest(): void {
    this.#api.pliant_actor_reset_to_rest(this.#edit());
  }

  // The world

  /** Where the character stands. Springs feel it move. */
  setPlacement(placement: Readonly<Matrix>): void {
    for (let field = 0; field < 6; field++) {
      this.#core.setFloat(field, placement[field] ?? Number.NaN);
    }
    this.#api.pliant_actor_set_placement(this.#edit(), this.#core.scratch);
  }

  /** Gives a constraint a target in place of its bone. */
  setTarget(constraint: string, { x, y }: Point, rotation = 0): void {
    const index = this.rig.find("constraint", constraint);
    check(this.#api.pliant_actor_set_target(this.#edit(), index, x, y, rotation));
  }

  releaseTarget(constraint: string): void {
    this.#api.pliant_actor_release_target(this.#edit(), this.rig.find("constraint", constraint));
  }

  /** In pixels a second squared. */
  setWind({ x, y }: Point): void {
    this.#api.pliant_actor_set_wind(this.#edit(), x, y);
  }

  /** For after a teleport. */
  resetSprings(): void {
    this.#api.pliant_actor_reset_springs(this.#edit());
  }

  setSprings(enabled: boolean): void {
    this.#api.pliant_actor_set_springs(this.#edit(), enabled);
  }

  /** Blinks, breath, glances and sway, on the standard controls. Off at first. */
  setAlive(alive: boolean, seed = 0): void {
    this.#api.pliant_actor_set_alive(this.#edit(), alive, seed);
  }

  // Dress. Putting one on takes off any other of its group.

  setOutfit(outfit: string, worn = true): void {
    this.#api.pliant_actor_set_outfit(this.#edit(), this.rig.find("outfit", outfit), worn);
  }

  setProp(prop: string, attached = true): void {
    this.#api.pliant_actor_set_prop(this.#edit(), this.rig.find("prop", prop), attached);
  }

  setExpression(expression: string, shown = true, fade = 0): void {
    const index = this.rig.find("expression", expression);
    this.#api.pliant_actor_set_expression(this.#edit(), index, shown, fade);
  }

  /** What the host or the rig's defaults chose, whatever a clip shows. */
  isOn(kind: "outfit" | "prop" | "expression", name: string): boolean {
    const index = this.rig.find(kind, name);
    return this.#api.pliant_actor_is_on(this.#handle, KINDS.indexOf(kind), index) !== 0;
  }

  /** The prop's own actor. It is updated, drawn and destroyed with this one. */
  prop(prop: string): Actor {
    return this.#prop(this.rig.find("prop", prop));
  }

  /**
   * Makes this actor a skin of `body`: it stands where that does, and its bones follow their
   * namesakes. Update it after the body. Returns the bones that have none.
   */
  bind(body: Actor): string[] {
    const core = this.#core;
    this.rig.requireCoreOf(body.rig);
    const bones = this.rig.names("bone");
    return core.lend(new Int32Array(bones.length), (unmatched) => {
      const count = this.#api.pliant_actor_bind(
        this.#edit(),
        body.#handle,
        unmatched,
        bones.length,
      );
      requireMemory(count >= 0 || this.#handle === 0);
      return listOf(count, (index) => bones[core.integer(index, unmatched)] ?? "");
    });
  }

  unbind(): void {
    this.#api.pliant_actor_bind(this.#edit(), 0, 0, 0);
  }

  /** Of the flattened character, so that no part shows through another. */
  setOpacity(opacity: number): void {
    this.#api.pliant_actor_set_opacity(this.#edit(), opacity);
  }

  /** A line around the whole silhouette, in a colour such as "#fff" or "#20304080". */
  setOutline(width: number, color = "#000"): void {
    this.#api.pliant_actor_set_outline(this.#edit(), width, parseColor(color));
  }

  // Results

  drawList(): DrawList {
    this.#api.pliant_actor_draw_list(this.#core.scratch, this.#handle);
    refill(this.#drawList, this.#core);
    return this.#drawList;
  }

  /** The box around every visible vertex and the outline; zeros if nothing is visible. */
  bounds(): Box {
    this.#api.pliant_actor_bounds(this.#core.scratch, this.#handle);
    return this.#core.box();
  }

  boneWorld(bone: string): Matrix {
    const core = this.#core;
    this.#api.pliant_actor_bone_world(core.scratch, this.#handle, this.rig.find("bone", bone));
    return listOf(6, (field) => core.float(field)) as Matrix;
  }

  /** Back to front, with those of props among them. */
  visibleParts(): VisiblePart[] {
    return listOf(this.#api.pliant_actor_visible_part_count(this.#handle), (index) => {
      this.#api.pliant_actor_visible_part(this.#core.scratch, this.#handle, index);
      return this.#part();
    });
  }

  /** The frontmost visible part whose triangles hold the point. */
  hitTest({ x, y }: Point): VisiblePart | undefined {
    this.#api.pliant_actor_hit_test(this.#core.scratch, this.#handle, x, y);
    return this.#core.integer(1) < 0 ? undefined : this.#part();
  }

  /** Whether a part holds the point, even if it is covered, or is a polygon that draws nothing. */
  partContains(part: string, { x, y }: Point): boolean {
    const index = this.rig.find("part", part);
    return this.#api.pliant_actor_part_contains(this.#handle, index, x, y) !== 0;
  }

  /** The handle, for a call that changes the actor. */
  #edit(): Pointer {
    this.onChange?.();
    return this.#handle;
  }

  #layer(name: string | undefined): number {
    return name === undefined ? 0 : indexAmong(this.#layers, name, "layer");
  }

  #owner(property: Property, name: string): number {
    indexAmong(PROPERTIES, property, "property");
    const kind = OWNERS[property];
    return kind === "character" ? 0 : this.rig.find(kind, name);
  }

  #pass({ layer, fade = 0, speed = 1, loop }: PlayOptions): Pointer {
    const core = this.#core;
    core.setInteger(0, this.#layer(layer));
    core.setFloat(1, fade);
    core.setFloat(2, speed);
    core.setInteger(
      3,
      loop === undefined ? LOOP_OF_CLIP : indexAmong(LOOP_MODES, loop, "loop mode"),
    );
    return core.scratch;
  }

  #prop(index: number): Actor {
    let prop = this.#props.get(index);
    if (!prop) {
      const handle = this.#api.pliant_actor_prop(this.#handle, index);
      if (handle === 0) {
        throw new Error("the actor was destroyed, and its props with it; make a new one");
      }
      prop = new Actor(Rig.of(this.#core, handle), handle);
      prop.onChange = () => this.onChange?.();
      this.#props.set(index, prop);
    }
    return prop;
  }

  #event(index: number): ActorEvent {
    const core = this.#core;
    this.#api.pliant_actor_event(core.scratch, this.#handle, index);
    const [layer, prop] = [core.integer(7), core.integer(8)];
    return {
      kind: EVENT_KINDS[core.integer(0)] ?? "cue",
      name: core.text(core.pointer(1)),
      text: core.text(core.pointer(2)),
      value: core.float(3),
      sound: this.rig.names("sound")[core.integer(4)],
      volume: core.float(5),
      time: core.float(6),
      prop: this.rig.names("prop")[prop],
      layer: (prop < 0 ? this : this.#prop(prop)).#layers[layer], // last: it may use the scratch
    };
  }

  #part(): VisiblePart {
    const core = this.#core;
    return {
      name: core.text(core.pointer(2)),
      prop: this.rig.names("prop")[core.integer(0)],
      opacity: core.float(3),
      vertices: new Float32Array(core.buffer, core.pointer(4), 2 * core.integer(5)).slice(),
    };
  }

  #forget(): void {
    this.#handle = 0;
    for (const prop of this.#props.values()) {
      prop.#forget();
      prop.rig.handle = 0;
    }
  }
}
