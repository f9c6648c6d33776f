#include <math.h>
#include <stdio.h>
#include <string.h>

#include <pliant/player.h>

#include "capi/arm_file.h"

static int failures = 0;

static void expect(int holds, const char* claim, int line) {
  if (!holds) {
    fprintf(stderr, "%s:%d: expected %s\n", __FILE__, line, claim);
    ++failures;
  }
}

#define EXPECT(claim) expect(claim, #claim, __LINE__)

static int is_at(PliantVec2 point, float x, float y) {
  return fabsf(point.x - x) < 1e-3F && fabsf(point.y - y) < 1e-3F;
}

static PliantRig* load_arm(void) {
  size_t size = 0;
  const void* file = arm_file(&size);
  PliantRig* rig = NULL;
  char message[16] = "stale";
  EXPECT(pliant_rig_load(file, size, &rig, message, sizeof message) == PLIANT_OK);
  EXPECT(message[0] == '\0');
  return rig;
}

static void a_rig_describes_itself(void) {
  PliantRig* rig = load_arm();
  EXPECT(is_at(pliant_rig_canvas(rig).max, 40, 20));

  const PliantPage page = pliant_rig_page(rig, 0);
  EXPECT(pliant_rig_page_count(rig) == 1 && page.width >= 20 && page.height >= 4);
  EXPECT(page.png_size == 3 && memcmp(page.png, "png", 3) == 0);

  const PliantClip clip = pliant_rig_clip(rig, pliant_rig_find_clip(rig, "raise"));
  EXPECT(pliant_rig_clip_count(rig) == 1 && strcmp(clip.name, "raise") == 0);
  EXPECT(clip.duration == 2 && clip.loop == PLIANT_LOOP_ONCE);

  const PliantControl control = pliant_rig_control(rig, pliant_rig_find_control(rig, "reach"));
  EXPECT(pliant_rig_control_count(rig) == 1 && strcmp(control.name, "reach") == 0);
  EXPECT(control.min == 0 && control.max == 1 && control.rest == 0);

  EXPECT(pliant_rig_bone_count(rig) == 1 && pliant_rig_find_bone(rig, "arm") == 0);
  EXPECT(strcmp(pliant_rig_bone_name(rig, 0), "arm") == 0);
  pliant_rig_destroy(rig);
}

static void an_actor_outlives_its_rig_and_moves(void) {
  PliantRig* rig = load_arm();
  PliantActor* actor = pliant_actor_create(rig);
  pliant_rig_destroy(rig);

  pliant_actor_play(actor, 0);
  pliant_actor_update(actor, 0.5F);
  pliant_actor_advance(actor, 1.5);
  const PliantDrawList list = pliant_actor_draw_list(actor);
  EXPECT(list.vertex_count >= 4 && list.index_count == 6 && list.command_count == 1);
  EXPECT(list.commands[0].index_count == 6 && list.colors[0].a == 255);
  EXPECT(is_at(list.positions[list.indices[1]], 12, 30));
  EXPECT(list.uvs[list.indices[1]].x > list.uvs[list.indices[0]].x);
  EXPECT(is_at(pliant_actor_bounds(actor).min, 8, 10));
  EXPECT(is_at(pliant_actor_bone_world(actor, 0).x_axis, 0, 1));

  pliant_actor_stop(actor);
  pliant_actor_set_control(actor, 0, 1);
  pliant_actor_update(actor, 0);
  EXPECT(is_at(pliant_actor_bounds(actor).max, 35, 12));
  pliant_actor_release_control(actor, 0);
  pliant_actor_update(actor, 0);
  EXPECT(is_at(pliant_actor_bone_world(actor, 0).origin, 10, 10));
  pliant_actor_destroy(actor);
}

static void a_bad_file_gives_a_message_that_fits(void) {
  size_t size = 0;
  const void* file = arm_file(&size);
  PliantRig* old = load_arm();
  PliantRig* rig = old;
  char message[] = "..........";
  EXPECT(pliant_rig_load(file, size / 2, &rig, message, 8) == PLIANT_BAD_FILE);
  EXPECT(rig == NULL && strlen(message) == 7 && message[8] == '.');
  EXPECT(pliant_rig_load(NULL, 0, &rig, NULL, 0) == PLIANT_BAD_FILE);
  EXPECT(pliant_rig_load(NULL, size, &rig, message, 0) == PLIANT_NULL_ARGUMENT);
  EXPECT(pliant_rig_load(file, size, NULL, NULL, 8) == PLIANT_NULL_ARGUMENT);
  pliant_rig_destroy(old);
}

static void expect_nothing_at(const PliantRig* rig, PliantActor* actor, int index) {
  EXPECT(pliant_rig_page(rig, index).png == NULL);
  EXPECT(pliant_rig_clip(rig, index).name[0] == '\0');
  EXPECT(pliant_rig_control(rig, index).name[0] == '\0');
  EXPECT(pliant_rig_bone_name(rig, index)[0] == '\0');
  EXPECT(pliant_rig_find_clip(rig, "walk") == -1 && pliant_rig_find_clip(rig, NULL) == -1);
  EXPECT(pliant_rig_find_control(rig, "walk") == -1 && pliant_rig_find_control(rig, NULL) == -1);
  EXPECT(pliant_rig_find_bone(rig, "walk") == -1 && pliant_rig_find_bone(rig, NULL) == -1);
  pliant_actor_stop(actor);
  pliant_actor_play(actor, index);
  pliant_actor_release_control(actor, index);
  pliant_actor_set_control(actor, index, 1);
  pliant_actor_advance(actor, INFINITY);
  pliant_actor_update(actor, 1);
  EXPECT(is_at(pliant_actor_bone_world(actor, index).origin, 0, 0));
}

static void bad_indices_and_null_handles_are_harmless(void) {
  PliantRig* rig = load_arm();
  PliantActor* actor = pliant_actor_create(rig);
  expect_nothing_at(rig, actor, -1);
  expect_nothing_at(rig, actor, 1);
  EXPECT(is_at(pliant_actor_bounds(actor).max, 30, 12));
  pliant_actor_destroy(actor);
  pliant_rig_destroy(rig);

  expect_nothing_at(NULL, NULL, 0);
  EXPECT(pliant_actor_create(NULL) == NULL && pliant_actor_draw_list(NULL).index_count == 0);
  EXPECT(is_at(pliant_rig_canvas(NULL).max, 0, 0) && is_at(pliant_actor_bounds(NULL).min, 0, 0));
  pliant_actor_destroy(NULL);
  pliant_rig_destroy(NULL);
}

int main(void) {
  a_rig_describes_itself();
  an_actor_outlives_its_rig_and_moves();
  a_bad_file_gives_a_message_that_fits();
  bad_indices_and_null_handles_are_harmless();
  return failures == 0 ? 0 : 1;
}
