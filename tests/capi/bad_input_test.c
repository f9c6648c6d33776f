// Null handles, wild numbers and bad files do no harm.
#include <limits.h>
#include <math.h>
#include <string.h>

#include "capi/baked_file.h"
#include "capi/expect.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

// 256 and 65536 would pass for 0 if they were cut to a narrower type.
static const int wild[] = {INT_MIN, -2, -1, 50, 256, 65536, INT_MAX};

// An arm in the middle of a clip, with every kind of state for a bad call to spoil.
static PliantActor* busy_arm(void) {
  PliantActor* actor = create("arm");
  pliant_actor_play(actor, find(actor, PLIANT_CLIP, "raise"), NULL);
  pliant_actor_set_prop(actor, 0, 1);
  pliant_actor_set_wind(actor, 300, 0);
  pliant_actor_set_target(actor, find(actor, PLIANT_CONSTRAINT, "aim"), 5, 5, 0);
  pliant_actor_hold(actor, PLIANT_PROPERTY_X, 0, 12);
  pliant_actor_update(actor, 0.25F);
  return actor;
}

// The actor goes on as a busy arm that was left alone does. Destroys it.
static void expect_unharmed(PliantActor* actor) {
  PliantActor* twin = busy_arm();
  for (int frame = 0; frame < 3; ++frame) {
    pliant_actor_update(actor, 1);
    pliant_actor_update(twin, 1);
    const PliantDrawList a = pliant_actor_draw_list(actor);
    const PliantDrawList b = pliant_actor_draw_list(twin);
    EXPECT(a.index_count == b.index_count && a.group_count == b.group_count);
    EXPECT(a.vertex_count == b.vertex_count && a.vertex_count > 0 &&
           memcmp(a.positions, b.positions, a.vertex_count * sizeof *a.positions) == 0);
    EXPECT(pliant_actor_event_count(actor) == pliant_actor_event_count(twin));
    for (int bone = 0; bone < pliant_rig_count(pliant_actor_rig(twin), PLIANT_BONE); ++bone) {
      const PliantVec2 axis = pliant_actor_bone_world(twin, bone).x_axis;
      EXPECT(is_at(pliant_actor_bone_world(actor, bone).x_axis, axis.x, axis.y));
    }
  }
  pliant_actor_destroy(twin);
  pliant_actor_destroy(actor);
}

static void expect_rig_has_nothing_at(const PliantRig* rig, int index) {
  for (PliantKind kind = PLIANT_BONE; kind <= PLIANT_SOUND; ++kind) {
    EXPECT(is_text(pliant_rig_name(rig, kind, index), ""));
    EXPECT(pliant_rig_find(rig, kind, "none such") == -1 && pliant_rig_find(rig, kind, NULL) == -1);
  }
  EXPECT(pliant_rig_page(rig, index).png == NULL && pliant_rig_page(rig, index).width == 0);
  EXPECT(pliant_rig_sound(rig, index).file == NULL && pliant_rig_sound(rig, index).file_size == 0);
  EXPECT(is_text(pliant_rig_bone(rig, index).name, "") && pliant_rig_bone(rig, index).parent == -1);
  EXPECT(is_text(pliant_rig_clip(rig, index).name, ""));
  EXPECT(is_text(pliant_rig_parameter(rig, index).name, ""));
  EXPECT(is_text(pliant_rig_control(rig, index).name, ""));
}

static void expect_actor_has_nothing_at(PliantActor* actor, int index) {
  const PliantLayerStatus status = pliant_actor_status(actor, index);
  EXPECT(status.clip == -1 && status.state == -1 && status.time == 0 && status.finished == 0);
  const PliantEvent event = pliant_actor_event(actor, index);
  EXPECT(is_text(event.name, "") && is_text(event.text, ""));
  EXPECT(event.sound == -1 && event.layer == -1 && event.prop == -1);
  const PliantPart part = pliant_actor_visible_part(actor, index);
  EXPECT(is_text(part.name, "") && part.part == -1 && part.prop == -1 && part.vertex_count == 0);
  EXPECT(is_at(pliant_actor_bone_world(actor, index).x_axis, 0, 0));
  EXPECT(pliant_actor_prop(actor, index) == NULL);
  EXPECT(pliant_actor_part_contains(actor, index, 15, 10) == 0);
  for (PliantKind kind = PLIANT_BONE; kind <= PLIANT_SOUND; ++kind) {
    EXPECT(pliant_actor_is_on(actor, kind, index) == 0);
  }
  for (PliantProperty property = 0; property <= PLIANT_PROPERTY_STRENGTH; ++property) {
    EXPECT(pliant_actor_value(actor, property, index) == 0);
  }
}

static void set_everything_at(PliantActor* actor, int index) {
  PliantPlayOptions on_that_layer = pliant_default_play_options();
  on_that_layer.layer = index;
  pliant_actor_play(actor, index, NULL);
  pliant_actor_play(actor, 1, &on_that_layer);
  pliant_actor_queue(actor, index, NULL);
  pliant_actor_queue(actor, 1, &on_that_layer);
  pliant_actor_stop(actor, index, 0);
  pliant_actor_seek(actor, index, 1);
  pliant_actor_set_speed(actor, index, 3);
  pliant_actor_set_layer_weight(actor, index, 0.5F);
  pliant_actor_set_parameter(actor, index, 1);
  pliant_actor_set_state(actor, index, 0);
  pliant_actor_set_pose(actor, index, 1);
  for (PliantProperty property = 0; property <= PLIANT_PROPERTY_STRENGTH; ++property) {
    pliant_actor_release(actor, property, index);
    pliant_actor_hold(actor, property, index, 0.75F);
  }
  pliant_actor_set_variant(actor, index, "short");
  pliant_actor_release_target(actor, index);
  pliant_actor_set_target(actor, index, -9, 9, 0);
  pliant_actor_set_outfit(actor, index, 1);
  pliant_actor_set_prop(actor, index, 0);
  pliant_actor_set_expression(actor, index, 1, 0);
}

static void wild_indices_change_nothing(void) {
  for (size_t i = 0; i < COUNT(wild); ++i) {
    PliantActor* actor = busy_arm();
    expect_rig_has_nothing_at(pliant_actor_rig(actor), wild[i]);
    expect_actor_has_nothing_at(actor, wild[i]);
    set_everything_at(actor, wild[i]);
    EXPECT(pliant_actor_add_layer(actor, 0, 1, &wild[i], 1) == 2);
    expect_unharmed(actor);
  }
}

static void wild_enumerations_change_nothing(void) {
  for (size_t i = 0; i < COUNT(wild); ++i) {
    PliantActor* actor = busy_arm();
    const PliantRig* rig = pliant_actor_rig(actor);
    EXPECT(pliant_rig_count(rig, wild[i]) == 0 && pliant_rig_find(rig, wild[i], "arm") == -1);
    EXPECT(is_text(pliant_rig_name(rig, wild[i], 0), ""));
    EXPECT(pliant_actor_is_on(actor, wild[i], 0) == 0);
    EXPECT(pliant_actor_value(actor, wild[i], 0) == 0);
    EXPECT(strlen(pliant_status_message(wild[i])) > 0);
    pliant_actor_release(actor, wild[i], 0);
    pliant_actor_hold(actor, wild[i], 0, 99);
    expect_unharmed(actor);

    // A clip plays in its own loop mode or not at all.
    actor = busy_arm();
    PliantPlayOptions options = pliant_default_play_options();
    options.loop = wild[i];
    pliant_actor_play(actor, 0, &options);
    pliant_actor_update(actor, 3);
    EXPECT(pliant_actor_status(actor, 0).finished == 1);
    pliant_actor_destroy(actor);
  }
}

static void set_every_number_to(PliantActor* actor, float number) {
  const PliantAffine placement = {{1, 0}, {0, number}, {0, 0}};
  const PliantPlayOptions slow_fade = {0, number, 1, PLIANT_LOOP_OF_CLIP};
  const PliantPlayOptions fast = {0, 0, number, PLIANT_LOOP_OF_CLIP};
  pliant_actor_play(actor, 1, &slow_fade);
  pliant_actor_play(actor, 1, &fast);
  pliant_actor_queue(actor, 1, &slow_fade);
  pliant_actor_queue(actor, 1, &fast);
  pliant_actor_stop(actor, 0, number);
  pliant_actor_seek(actor, 0, number);
  pliant_actor_set_speed(actor, 0, number);
  pliant_actor_set_layer_weight(actor, 0, number);
  pliant_actor_set_parameter(actor, 0, number);
  pliant_actor_set_state(actor, 1, number);
  pliant_actor_set_pose(actor, 0, number);
  for (PliantProperty property = 0; property <= PLIANT_PROPERTY_STRENGTH; ++property) {
    pliant_actor_hold(actor, property, 0, number);
  }
  pliant_actor_set_placement(actor, &placement);
  pliant_actor_set_target(actor, 0, number, 0, 0);
  pliant_actor_set_target(actor, 0, 0, 9, number);
  pliant_actor_set_wind(actor, 0, number);
  pliant_actor_set_expression(actor, 0, 1, number);
  pliant_actor_set_opacity(actor, number);
  pliant_actor_set_outline(actor, number, 0xFF);
}

static void numbers_that_are_not_finite_change_nothing(void) {
  const float numbers[] = {NAN, INFINITY, -INFINITY};
  for (size_t i = 0; i < COUNT(numbers); ++i) {
    PliantActor* actor = busy_arm();
    set_every_number_to(actor, numbers[i]);
    pliant_actor_update(actor, numbers[i]);
    pliant_actor_advance(actor, numbers[i]);
    EXPECT(pliant_actor_hit_test(actor, numbers[i], 10).part == -1);
    EXPECT(pliant_actor_part_contains(actor, 0, 15, numbers[i]) == 0);
    expect_unharmed(actor);
  }
}

static void an_actor_recovers_from_huge_numbers(void) {
  const float numbers[] = {3e38F, -3e38F, 1e-42F};
  const PliantAffine home = {{1, 0}, {0, 1}, {0, 0}};
  for (size_t i = 0; i < COUNT(numbers); ++i) {
    PliantActor* actor = busy_arm();
    set_every_number_to(actor, numbers[i]);
    EXPECT(pliant_actor_update(actor, 0.1F) == PLIANT_OK);
    EXPECT(pliant_actor_update(actor, numbers[i]) == PLIANT_OK);
    pliant_actor_set_placement(actor, &home);
    pliant_actor_set_wind(actor, 0, 0);
    pliant_actor_set_expression(actor, 0, 0, 0);
    pliant_actor_reset_to_rest(actor);
    pliant_actor_update(actor, 0.1F);
    const PliantAffine tail = pliant_actor_bone_world(actor, find(actor, PLIANT_BONE, "tail"));
    EXPECT(is_at(tail.origin, 10, 10) && is_at(tail.x_axis, 0, 1));
    pliant_actor_destroy(actor);
  }
}

static void null_handles_are_harmless(void) {
  expect_rig_has_nothing_at(NULL, 0);
  EXPECT(pliant_rig_count(NULL, PLIANT_BONE) == 0 && pliant_rig_page_count(NULL) == 0);
  EXPECT(is_at(pliant_rig_canvas(NULL).max, 0, 0));
  pliant_rig_destroy(NULL);

  expect_actor_has_nothing_at(NULL, 0);
  set_everything_at(NULL, 0);
  set_every_number_to(NULL, 1);
  pliant_actor_reset_to_rest(NULL);
  pliant_actor_reset_springs(NULL);
  pliant_actor_set_springs(NULL, 1);
  pliant_actor_set_alive(NULL, 1, 0);
  EXPECT(pliant_actor_create(NULL) == NULL && pliant_actor_rig(NULL) == NULL);
  EXPECT(pliant_actor_update(NULL, 1) == PLIANT_NULL_ARGUMENT);
  EXPECT(pliant_actor_advance(NULL, 1) == PLIANT_NULL_ARGUMENT);
  EXPECT(pliant_actor_add_layer(NULL, 0, 1, NULL, 0) == -1);
  EXPECT(pliant_actor_bind(NULL, NULL, NULL, 0) == 0);
  EXPECT(pliant_actor_event_count(NULL) == 0 && pliant_actor_visible_part_count(NULL) == 0);
  EXPECT(pliant_actor_draw_list(NULL).index_count == 0);
  EXPECT(is_at(pliant_actor_bounds(NULL).min, 0, 0));
  EXPECT(pliant_actor_hit_test(NULL, 0, 0).part == -1);
  pliant_actor_destroy(NULL);
}

static void null_pointers_are_harmless(void) {
  PliantActor* actor = busy_arm();
  PliantActor* coat = create("coat");
  const int bone = 0;
  pliant_actor_set_placement(actor, NULL);
  pliant_actor_set_variant(coat, 0, NULL);  // hides the part, as "" does
  EXPECT(pliant_actor_add_layer(actor, 0, 1, NULL, 5) == 2);
  EXPECT(pliant_actor_add_layer(actor, 0, 1, &bone, -5) == 3);
  EXPECT(pliant_actor_bind(coat, actor, NULL, 5) == 1);
  int unmatched = -7;
  EXPECT(pliant_actor_bind(coat, actor, &unmatched, -5) == 1 && unmatched == -7);

  PliantRig* old = load("coat");
  PliantRig* result = old;
  EXPECT(pliant_rig_with_clips_of(old, NULL, &result, NULL, 9) == PLIANT_NULL_ARGUMENT);
  EXPECT(result == NULL);
  EXPECT(pliant_rig_with_clips_of(NULL, old, &result, NULL, 0) == PLIANT_NULL_ARGUMENT);
  EXPECT(pliant_rig_with_clips_of(old, old, NULL, NULL, 0) == PLIANT_NULL_ARGUMENT);
  pliant_rig_destroy(old);
  pliant_actor_destroy(coat);
  expect_unharmed(actor);
}

static void binding_in_a_circle_is_harmless(void) {
  PliantActor* first = create("arm");
  PliantActor* second = create("arm");
  pliant_actor_bind(first, first, NULL, 0);
  EXPECT(pliant_actor_update(first, 0.1F) == PLIANT_OK);
  pliant_actor_bind(first, second, NULL, 0);
  pliant_actor_bind(second, first, NULL, 0);
  pliant_actor_update(first, 0.1F);
  pliant_actor_update(second, 0.1F);
  EXPECT(is_at(pliant_actor_bounds(second).max, 30, 12));
  pliant_actor_destroy(first);
  pliant_actor_destroy(second);
}

static void a_bad_file_gives_a_message_that_fits(void) {
  size_t size = 0;
  const void* file = baked_file("arm", &size);
  PliantRig* old = load("arm");
  PliantRig* rig = old;
  char message[] = "..........";
  EXPECT(pliant_rig_load(file, size / 2, &rig, message, 8) == PLIANT_BAD_FILE);
  EXPECT(rig == NULL && strlen(message) == 7 && message[8] == '.');
  EXPECT(pliant_rig_load(NULL, 0, &rig, NULL, 0) == PLIANT_BAD_FILE);
  EXPECT(pliant_rig_load(NULL, size, &rig, message, 0) == PLIANT_NULL_ARGUMENT);
  EXPECT(pliant_rig_load(file, size, NULL, NULL, 8) == PLIANT_NULL_ARGUMENT);
  pliant_rig_destroy(old);

  for (PliantStatus status = PLIANT_NULL_ARGUMENT; status <= PLIANT_OUT_OF_MEMORY; ++status) {
    EXPECT(!is_text(pliant_status_message(status), pliant_status_message(status - 1)));
  }
}

void test_bad_input(void) {
  wild_indices_change_nothing();
  wild_enumerations_change_nothing();
  numbers_that_are_not_finite_change_nothing();
  an_actor_recovers_from_huge_numbers();
  null_handles_are_harmless();
  null_pointers_are_harmless();
  binding_in_a_circle_is_harmless();
  a_bad_file_gives_a_message_that_fits();
}
