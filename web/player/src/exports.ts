// What the WebAssembly modules export: the functions of include/pliant/player.h. One that returns a
// struct in C takes a place for it, `out`, as its first argument here.

export type Pointer = number;

type Rig = Pointer;
type Actor = Pointer;
type Crowd = Pointer;
type Voice = Pointer;
type Text = Pointer;
type Status = number;
/** JavaScript's booleans become 0 and 1 on the way in. */
type Flag = boolean;

export interface Heap {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(block: Pointer): void;
}

export interface Exports extends Heap {
  pliant_rig_load(file: Pointer, size: number, rig: Pointer, text: Text, room: number): Status;
  pliant_rig_with_clips_of(rig: Rig, other: Rig, result: Pointer, text: Text, room: number): Status;
  pliant_rig_destroy(rig: Rig): void;
  pliant_rig_count(rig: Rig, kind: number): number;
  pliant_rig_name(rig: Rig, kind: number, index: number): Text;
  pliant_rig_find(rig: Rig, kind: number, name: Text): number;
  pliant_rig_canvas(out: Pointer, rig: Rig): void;
  pliant_rig_page_count(rig: Rig): number;
  pliant_rig_page(out: Pointer, rig: Rig, page: number): void;
  pliant_rig_sound(out: Pointer, rig: Rig, sound: number): void;
  pliant_rig_bone(out: Pointer, rig: Rig, bone: number): void;
  pliant_rig_clip(out: Pointer, rig: Rig, clip: number): void;
  pliant_rig_control(out: Pointer, rig: Rig, control: number): void;
  pliant_rig_parameter(out: Pointer, rig: Rig, parameter: number): void;

  pliant_actor_create(rig: Rig): Actor;
  pliant_actor_destroy(actor: Actor): void;
  pliant_actor_rig(actor: Actor): Rig;
  pliant_actor_update(actor: Actor, seconds: number): Status;
  pliant_actor_advance(actor: Actor, seconds: number): Status;

  pliant_actor_play(actor: Actor, clip: number, options: Pointer): Status;
  pliant_actor_queue(actor: Actor, clip: number, options: Pointer): Status;
  pliant_actor_stop(actor: Actor, layer: number, fade: number): Status;
  pliant_actor_seek(actor: Actor, layer: number, seconds: number): void;
  pliant_actor_set_speed(actor: Actor, layer: number, speed: number): void;
  pliant_actor_set_layer_weight(actor: Actor, layer: number, weight: number): Status;
  pliant_actor_add_layer(
    actor: Actor,
    additive: Flag,
    weight: number,
    bones: Pointer,
    count: number,
  ): number;
  pliant_actor_status(out: Pointer, actor: Actor, layer: number): void;
  pliant_actor_set_parameter(actor: Actor, parameter: number, value: number): void;
  pliant_actor_set_state(actor: Actor, state: number, fade: number): Status;
  pliant_actor_set_pose(actor: Actor, pose: number, weight: number): void;
  pliant_actor_event_count(actor: Actor): number;
  pliant_actor_event(out: Pointer, actor: Actor, index: number): void;

  pliant_actor_hold(actor: Actor, property: number, index: number, value: number): Status;
  pliant_actor_release(actor: Actor, property: number, index: number): void;
  pliant_actor_value(actor: Actor, property: number, index: number): number;
  pliant_actor_set_variant(actor: Actor, part: number, variant: Text): Status;
  pliant_actor_reset_to_rest(actor: Actor): void;

  pliant_actor_set_placement(actor: Actor, placement: Pointer): void;
  pliant_actor_set_target(actor: Actor, index: number, x: number, y: number, angle: number): Status;
  pliant_actor_release_target(actor: Actor, constraint: number): void;
  pliant_actor_set_wind(actor: Actor, x: number, y: number): void;
  pliant_actor_reset_springs(actor: Actor): void;
  pliant_actor_set_springs(actor: Actor, enabled: Flag): void;
  pliant_actor_set_alive(actor: Actor, alive: Flag, seed: number): void;

  pliant_actor_set_outfit(actor: Actor, outfit: number, worn: Flag): void;
  pliant_actor_set_prop(actor: Actor, prop: number, attached: Flag): void;
  pliant_actor_set_expression(actor: Actor, expression: number, shown: Flag, fade: number): void;
  pliant_actor_is_on(actor: Actor, kind: number, index: number): number;
  pliant_actor_prop(actor: Actor, prop: number): Actor;
  pliant_actor_bind(actor: Actor, body: Actor, unmatched: Pointer, room: number): number;
  pliant_actor_set_opacity(actor: Actor, opacity: number): void;
  pliant_actor_set_outline(actor: Actor, width: number, color: number): void;

  pliant_actor_draw_list(out: Pointer, actor: Actor): void;
  pliant_actor_bounds(out: Pointer, actor: Actor): void;
  pliant_actor_bone_world(out: Pointer, actor: Actor, bone: number): void;
  pliant_actor_visible_part_count(actor: Actor): number;
  pliant_actor_visible_part(out: Pointer, actor: Actor, index: number): void;
  pliant_actor_hit_test(out: Pointer, actor: Actor, x: number, y: number): void;
  pliant_actor_part_contains(actor: Actor, part: number, x: number, y: number): number;

  pliant_crowd_create(threads: number): Crowd;
  pliant_crowd_destroy(crowd: Crowd): void;
  pliant_crowd_update(crowd: Crowd, actors: Pointer, count: number, seconds: number): Status;
  pliant_crowd_merge(crowd: Crowd, actors: Pointer, count: number, list: Pointer): Status;
}

/** Lip sync is a module of its own, which a page that only plays never fetches. */
export interface VoiceExports extends Heap {
  pliant_voice_create(sampleRate: number, channelCount: number): Voice;
  pliant_voice_destroy(voice: Voice): void;
  pliant_voice_set_sensitivity(voice: Voice, sensitivity: number): void;
  pliant_voice_hear(voice: Voice, samples: Pointer, count: number): void;
  pliant_voice_mouth_open(voice: Voice): number;
  pliant_voice_mouth_shape(voice: Voice): number;
  pliant_voice_level(voice: Voice, channel: number): number;
}
