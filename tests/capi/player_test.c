// Each function of player.h gives the right result.
#include <string.h>

#include "capi/expect.h"

enum { ARM = 0, SLEEVE = 0 };

// Applies the setters, and gives where the arm then starts.
static PliantVec2 shoulder(PliantActor* actor) {
  EXPECT(pliant_actor_update(actor, 0) == PLIANT_OK);
  return pliant_actor_bone_world(actor, ARM).origin;
}

static PliantVec2 far_corner(PliantActor* actor) {
  pliant_actor_update(actor, 0);
  return pliant_actor_bounds(actor).max;
}

static int is_turned(PliantActor* actor, float degrees) {
  pliant_actor_update(actor, 0);
  return is_near(pliant_actor_value(actor, PLIANT_PROPERTY_ROTATION, ARM), degrees);
}

static void a_rig_names_everything(void) {
  static const char* const first_names[] = {"arm",   "sleeve", "bulge", "reach",  "aim",
                                            "glove", "torch",  "eager", "lifted", "raise",
                                            "base",  "calm",   "go",    "beep"};
  static const int counts[] = {3, 2, 1, 2, 2, 1, 1, 1, 1, 2, 2, 2, 1, 1};
  PliantRig* rig = load("arm");
  for (PliantKind kind = PLIANT_BONE; kind <= PLIANT_SOUND; ++kind) {
    EXPECT(pliant_rig_count(rig, kind) == counts[kind]);
    EXPECT(is_text(pliant_rig_name(rig, kind, 0), first_names[kind]));
    for (int i = 0; i < counts[kind]; ++i) {
      EXPECT(pliant_rig_find(rig, kind, pliant_rig_name(rig, kind, i)) == i);
    }
  }
  pliant_rig_destroy(rig);
}

static void a_rig_describes_itself(void) {
  PliantRig* rig = load("arm");
  EXPECT(is_at(pliant_rig_canvas(rig).min, -2, 0) && is_at(pliant_rig_canvas(rig).max, 38, 20));

  const PliantPage page = pliant_rig_page(rig, 0);
  EXPECT(pliant_rig_page_count(rig) == 1 && page.width >= 20 && page.height >= 4);
  EXPECT(page.png_size > 8 && memcmp(page.png, "\x89PNG", 4) == 0);
  const PliantSound sound = pliant_rig_sound(rig, 0);
  EXPECT(sound.file_size == 52 && memcmp(sound.file, "RIFF", 4) == 0);

  const PliantClip clip = pliant_rig_clip(rig, 0);
  EXPECT(is_text(clip.name, "raise") && clip.duration == 2 && clip.loop == PLIANT_LOOP_ONCE);
  EXPECT(pliant_rig_clip(rig, 1).loop == PLIANT_LOOP_REPEAT);
  const PliantControl control = pliant_rig_control(rig, 0);
  EXPECT(is_text(control.name, "reach"));
  EXPECT(control.min == -1 && control.max == 1 && control.rest == 0);
  const PliantParameter go = pliant_rig_parameter(rig, 0);
  EXPECT(is_text(go.name, "go") && go.type == PLIANT_PARAMETER_TRIGGER);
  EXPECT(go.value == 0 && go.min == 0 && go.max == 1);
  const PliantBone bone = pliant_rig_bone(rig, ARM);
  EXPECT(is_text(bone.name, "arm") && bone.parent == -1 && is_at(bone.tip, 20, 0));
  EXPECT(pliant_rig_bone(rig, pliant_rig_find(rig, PLIANT_BONE, "tail")).parent == ARM);
  pliant_rig_destroy(rig);
}

static void the_draw_list_follows_a_clip(PliantActor* actor) {
  pliant_actor_play(actor, find(actor, PLIANT_CLIP, "raise"), NULL);
  pliant_actor_update(actor, 0.5F);
  EXPECT(pliant_actor_advance(actor, 1.5) == PLIANT_OK);
  const PliantDrawList list = pliant_actor_draw_list(actor);
  EXPECT(list.vertex_count >= 4 && list.index_count == 6);
  EXPECT(list.command_count == 1 && list.group_count == 0);
  EXPECT(list.commands[0].index_count == 6 && list.commands[0].blend == PLIANT_BLEND_NORMAL);
  EXPECT(list.colors[list.indices[0]].a == 255);
  EXPECT(is_at(list.positions[list.indices[1]], 12, 30));
  EXPECT(list.uvs[list.indices[1]].x > list.uvs[list.indices[0]].x);
  EXPECT(is_at(pliant_actor_bounds(actor).min, 8, 10));
  EXPECT(is_at(pliant_actor_bone_world(actor, ARM).x_axis, 0, 1));
  EXPECT(is_at(pliant_actor_bone_world(actor, ARM).y_axis, -1, 0));

  pliant_actor_hold(actor, PLIANT_PROPERTY_GREEN, SLEEVE, 0);
  pliant_actor_update(actor, 0);
  const PliantDrawList tinted = pliant_actor_draw_list(actor);
  const PliantRgba color = tinted.colors[tinted.indices[0]];
  EXPECT(tinted.revision != list.revision && color.r == 255 && color.g == 0 && color.b == 255);
}

static void options_and_the_transport_steer_a_clip(PliantActor* actor) {
  PliantPlayOptions options = pliant_default_play_options();
  EXPECT(options.layer == 0 && options.fade == 0 && options.speed == 1);
  EXPECT(options.loop == PLIANT_LOOP_OF_CLIP);
  options.speed = -1;
  options.loop = PLIANT_LOOP_REPEAT;
  pliant_actor_play(actor, find(actor, PLIANT_CLIP, "raise"), &options);
  pliant_actor_update(actor, 2.5F);
  EXPECT(is_turned(actor, 67.5F));

  pliant_actor_seek(actor, 0, 0.5F);
  pliant_actor_set_speed(actor, 0, 2);
  pliant_actor_update(actor, 0.25F);
  const PliantLayerStatus status = pliant_actor_status(actor, 0);
  EXPECT(status.clip == 0 && status.state == -1 && is_near(status.time, 1) && !status.finished);

  pliant_actor_set_speed(actor, 0, 0);
  pliant_actor_stop(actor, 0, 1);
  pliant_actor_update(actor, 0.5F);
  EXPECT(is_turned(actor, 22.5F));
  pliant_actor_update(actor, 0.5F);
  EXPECT(is_turned(actor, 0) && pliant_actor_status(actor, 0).clip == -1);
}

static void events_come_in_order_and_the_queue_goes_on(PliantActor* actor) {
  pliant_actor_play(actor, find(actor, PLIANT_CLIP, "raise"), NULL);
  EXPECT(pliant_actor_queue(actor, find(actor, PLIANT_CLIP, "slide"), NULL) == PLIANT_OK);
  pliant_actor_update(actor, 2.25F);
  EXPECT(pliant_actor_event_count(actor) == 2);
  const PliantEvent cue = pliant_actor_event(actor, 0);
  EXPECT(cue.kind == PLIANT_EVENT_CUE && is_text(cue.name, "whoosh") && is_text(cue.text, "hop"));
  EXPECT(cue.value == 3 && cue.sound == 0 && cue.volume == 0.25F && is_near(cue.time, 0.5F));
  EXPECT(cue.layer == 0 && cue.prop == -1);
  const PliantEvent end = pliant_actor_event(actor, 1);
  EXPECT(end.kind == PLIANT_EVENT_FINISHED && is_text(end.name, "raise") && is_text(end.text, ""));
  EXPECT(end.sound == -1 && is_near(end.time, 2));
  EXPECT(is_at(shoulder(actor), 10, 12.5F) && pliant_actor_event_count(actor) == 0);
}

static void a_layer_has_a_weight_and_a_mask(PliantActor* actor) {
  const int tail = find(actor, PLIANT_BONE, "tail");
  PliantPlayOptions options = pliant_default_play_options();
  pliant_actor_play(actor, 0, NULL);
  options.layer = pliant_actor_add_layer(actor, 1, 0.5F, NULL, 0);
  EXPECT(options.layer == 2);
  pliant_actor_play(actor, 0, &options);
  options.layer = pliant_actor_add_layer(actor, 1, 1, &tail, 1);
  pliant_actor_play(actor, 0, &options);
  pliant_actor_update(actor, 3);
  EXPECT(is_turned(actor, 135) && pliant_actor_status(actor, 3).finished == 1);
  pliant_actor_set_layer_weight(actor, 2, 0.1F);
  EXPECT(is_turned(actor, 99));
}

static void parameters_states_and_poses_move_it(PliantActor* actor) {
  const int moods = find(actor, PLIANT_LAYER, "moods");
  pliant_actor_set_parameter(actor, find(actor, PLIANT_PARAMETER, "go"), 1);
  pliant_actor_update(actor, 0);
  pliant_actor_update(actor, 0.5F);
  EXPECT(pliant_actor_status(actor, moods).state == find(actor, PLIANT_STATE, "busy"));
  EXPECT(is_at(shoulder(actor), 10, 15));
  pliant_actor_set_state(actor, find(actor, PLIANT_STATE, "calm"), 0);
  pliant_actor_set_pose(actor, find(actor, PLIANT_POSE, "lifted"), 0.5F);
  EXPECT(is_at(shoulder(actor), 10, 8));
  pliant_actor_reset_to_rest(actor);
  EXPECT(is_at(shoulder(actor), 10, 10));
}

static void the_host_holds_and_releases_channels(PliantActor* actor) {
  pliant_actor_hold(actor, PLIANT_PROPERTY_VALUE, find(actor, PLIANT_CONTROL, "reach"), 1);
  pliant_actor_hold(actor, PLIANT_PROPERTY_WEIGHT, find(actor, PLIANT_DEFORM, "bulge"), 0.5F);
  EXPECT(is_at(far_corner(actor), 36, 12));
  EXPECT(pliant_actor_value(actor, PLIANT_PROPERTY_WEIGHT, 0) == 0.5F);
  pliant_actor_release(actor, PLIANT_PROPERTY_VALUE, 0);
  EXPECT(is_at(far_corner(actor), 31, 12));

  pliant_actor_set_variant(actor, SLEEVE, "short");
  EXPECT(is_at(far_corner(actor), 20, 12));
  pliant_actor_set_variant(actor, SLEEVE, "none such");
  EXPECT(is_at(far_corner(actor), 0, 0) && pliant_actor_visible_part_count(actor) == 0);
  pliant_actor_release(actor, PLIANT_PROPERTY_VARIANT, SLEEVE);
  pliant_actor_hold(actor, PLIANT_PROPERTY_FLIP_X, 0, 1);
  EXPECT(is_at(shoulder(actor), 26, 10));
}

static void placement_and_targets_are_in_the_world(PliantActor* actor) {
  const PliantAffine placement = {{2, 0}, {0, 2}, {100, 50}};
  const int aim = find(actor, PLIANT_CONSTRAINT, "aim");
  const int eye = find(actor, PLIANT_BONE, "eye");
  pliant_actor_set_placement(actor, &placement);
  pliant_actor_set_target(actor, aim, 100, 90, 0);
  EXPECT(is_at(shoulder(actor), 120, 70));
  EXPECT(is_at(pliant_actor_bone_world(actor, eye).x_axis, 0, 2));
  pliant_actor_release_target(actor, aim);
  pliant_actor_update(actor, 0);
  EXPECT(is_at(pliant_actor_bone_world(actor, eye).x_axis, 2, 0));
}

static void wind_bends_a_spring(PliantActor* actor) {
  const int tail = find(actor, PLIANT_BONE, "tail");
  pliant_actor_set_wind(actor, 500, 0);
  pliant_actor_advance(actor, 2);
  EXPECT(pliant_actor_bone_world(actor, tail).x_axis.x > 0.1F);
  pliant_actor_set_springs(actor, 0);
  pliant_actor_advance(actor, 1);
  EXPECT(is_at(pliant_actor_bone_world(actor, tail).x_axis, 0, 1));

  const PliantAffine far_away = {{1, 0}, {0, 1}, {900, 0}};
  pliant_actor_set_springs(actor, 1);
  pliant_actor_set_wind(actor, 0, 0);
  pliant_actor_advance(actor, 1);
  pliant_actor_set_placement(actor, &far_away);
  pliant_actor_reset_springs(actor);
  pliant_actor_update(actor, 0.1F);
  EXPECT(is_at(pliant_actor_bone_world(actor, tail).x_axis, 0, 1));
}

static void life_breathes(PliantActor* actor) {
  const int breath = find(actor, PLIANT_CONTROL, "breath");
  pliant_actor_advance(actor, 1.5);
  EXPECT(pliant_actor_value(actor, PLIANT_PROPERTY_VALUE, breath) == 0);
  pliant_actor_set_alive(actor, 1, 7);
  pliant_actor_advance(actor, 1.5);
  EXPECT(pliant_actor_value(actor, PLIANT_PROPERTY_VALUE, breath) > 0);
}

static void outfits_and_expressions_go_on_and_off(PliantActor* actor) {
  for (int on = 1; on >= 0; --on) {
    pliant_actor_set_outfit(actor, 0, on);
    EXPECT(is_at(far_corner(actor), on ? 20 : 30, 12));
    EXPECT(pliant_actor_is_on(actor, PLIANT_OUTFIT, 0) == on);
  }
  for (int on = 1; on >= 0; --on) {
    pliant_actor_set_expression(actor, 0, on, 0);
    EXPECT(is_at(shoulder(actor), on ? 15 : 10, 10));
    EXPECT(pliant_actor_is_on(actor, PLIANT_EXPRESSION, 0) == on);
  }
}

static void a_prop_has_an_actor_that_belongs_to_its_host(PliantActor* actor) {
  PliantActor* torch = pliant_actor_prop(actor, 0);
  EXPECT(pliant_actor_is_on(actor, PLIANT_PROP, 0) == 0);
  pliant_actor_set_prop(actor, 0, 1);
  EXPECT(is_at(far_corner(actor), 34, 14) && pliant_actor_is_on(actor, PLIANT_PROP, 0) == 1);
  EXPECT(pliant_actor_prop(actor, 0) == torch);

  pliant_actor_destroy(torch);
  pliant_actor_play(torch, find(torch, PLIANT_CLIP, "flare"), NULL);
  pliant_actor_update(actor, 0.5F);
  EXPECT(is_text(pliant_actor_event(actor, 0).name, "spark"));
  EXPECT(pliant_actor_event(actor, 0).prop == 0);
  EXPECT(is_at(pliant_actor_bone_world(torch, 0).origin, 35, 10));
  EXPECT(pliant_actor_draw_list(torch).index_count == 0);

  const PliantPart flame = pliant_actor_hit_test(actor, 36, 11);
  EXPECT(is_text(flame.name, "flame") && flame.prop == 0 && flame.part == 0);
}

static void a_skin_follows_its_body(PliantActor* actor) {
  PliantActor* coat = create("coat");
  int unmatched[] = {-7, -7};
  EXPECT(pliant_actor_bind(coat, actor, unmatched, 0) == 1 && unmatched[0] == -7);
  EXPECT(pliant_actor_bind(coat, actor, unmatched, 2) == 1);
  EXPECT(unmatched[0] == find(coat, PLIANT_BONE, "cuff") && unmatched[1] == -7);
  pliant_actor_hold(actor, PLIANT_PROPERTY_X, ARM, 25);
  EXPECT(is_at(shoulder(actor), 25, 10) && is_at(shoulder(coat), 25, 10));
  EXPECT(pliant_actor_bind(coat, NULL, NULL, 0) == 0 && is_at(shoulder(coat), 10, 10));

  PliantActor* gone = create("arm");
  pliant_actor_bind(coat, gone, NULL, 0);
  pliant_actor_destroy(gone);
  EXPECT(is_at(shoulder(coat), 10, 10));
  pliant_actor_destroy(coat);
}

static void a_rig_borrows_clips(PliantActor* actor) {
  PliantRig* coat = load("coat");
  PliantRig* both = NULL;
  char message[200];
  EXPECT(pliant_rig_with_clips_of(pliant_actor_rig(actor), coat, &both, message, sizeof message) ==
         PLIANT_OK);
  pliant_rig_destroy(coat);
  EXPECT(strstr(message, "cuff") != NULL && pliant_rig_count(both, PLIANT_CLIP) == 3);
  EXPECT(pliant_rig_page(both, 0).png_size == pliant_rig_page(pliant_actor_rig(actor), 0).png_size);

  PliantActor* borrower = pliant_actor_create(both);
  pliant_rig_destroy(both);
  pliant_actor_play(borrower, find(borrower, PLIANT_CLIP, "lower"), NULL);
  EXPECT(is_turned(borrower, -30));
  pliant_actor_destroy(borrower);
}

static void opacity_and_an_outline_make_a_group(PliantActor* actor) {
  pliant_actor_set_opacity(actor, 0.5F);
  pliant_actor_set_outline(actor, 2, 0x10203040);
  EXPECT(is_at(far_corner(actor), 32, 14));
  const PliantDrawList list = pliant_actor_draw_list(actor);
  EXPECT(list.group_count == 1);
  const PliantDrawGroup group = list.groups[0];
  EXPECT(group.first_command == 0 && group.command_count == 1);
  EXPECT(group.opacity == 0.5F && group.outline_width == 2);
  EXPECT(memcmp(&group.outline_color, "\x10\x20\x30\x40", 4) == 0);
}

static void parts_are_listed_and_hit(PliantActor* actor) {
  EXPECT(pliant_actor_visible_part_count(actor) == 1);
  const PliantPart part = pliant_actor_visible_part(actor, 0);
  EXPECT(is_text(part.name, "sleeve") && part.prop == -1 && part.part == SLEEVE);
  EXPECT(part.opacity == 1 && part.vertex_count == 4 && is_at(part.vertices[2], 30, 12));
  EXPECT(pliant_actor_hit_test(actor, 20, 9).part == SLEEVE);
  EXPECT(pliant_actor_hit_test(actor, 1, 1).part == -1);
  const int zone = find(actor, PLIANT_PART, "zone");
  EXPECT(pliant_actor_part_contains(actor, zone, 1, 1) == 1);
  EXPECT(pliant_actor_part_contains(actor, zone, 20, 9) == 0);
}

void test_results(void) {
  a_rig_names_everything();
  a_rig_describes_itself();

  static void (*const of_an_arm[])(PliantActor*) = {
      the_draw_list_follows_a_clip,
      options_and_the_transport_steer_a_clip,
      events_come_in_order_and_the_queue_goes_on,
      a_layer_has_a_weight_and_a_mask,
      parameters_states_and_poses_move_it,
      the_host_holds_and_releases_channels,
      placement_and_targets_are_in_the_world,
      wind_bends_a_spring,
      life_breathes,
      outfits_and_expressions_go_on_and_off,
      a_prop_has_an_actor_that_belongs_to_its_host,
      a_skin_follows_its_body,
      a_rig_borrows_clips,
      opacity_and_an_outline_make_a_group,
      parts_are_listed_and_hit,
  };
  for (size_t i = 0; i < sizeof of_an_arm / sizeof *of_an_arm; ++i) {
    PliantActor* actor = create("arm");
    of_an_arm[i](actor);
    pliant_actor_destroy(actor);
  }
}
