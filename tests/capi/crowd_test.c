#include <stddef.h>

#include "capi/expect.h"

enum { crowd_size = 40 };

// Counts its calls, and runs the tasks backwards.
static void schedule(void* host, int count, PliantTask task, const void* work) {
  ++*(int*)host;
  while (count-- > 0) {
    task(work, count);
  }
}

static void test_a_crowd_moves_and_merges(PliantCrowd* crowd) {
  PliantRig* rig = load("arm");
  PliantActor* actors[crowd_size];
  for (int i = 0; i < crowd_size; ++i) {
    actors[i] = pliant_actor_create(rig);
    EXPECT(pliant_actor_play(actors[i], find(actors[i], PLIANT_CLIP, "slide"), NULL) == PLIANT_OK);
  }
  EXPECT(pliant_crowd_update(crowd, actors, crowd_size, 0.5F) == PLIANT_OK);
  PliantDrawList list;
  EXPECT(pliant_crowd_merge(crowd, actors, crowd_size, &list) == PLIANT_OK);
  EXPECT(list.index_count == crowd_size * pliant_actor_draw_list(actors[0]).index_count);
  for (int i = 0; i < crowd_size; ++i) {
    EXPECT(is_at(pliant_actor_bone_world(actors[i], 0).origin, 10, 15));
    pliant_actor_destroy(actors[i]);
  }
  pliant_crowd_destroy(crowd);
  pliant_rig_destroy(rig);
}

static void test_no_crowd_is_harmless(void) {
  PliantActor* nobody = NULL;
  PliantDrawList list;
  EXPECT(pliant_crowd_create_on(NULL, NULL) == NULL);
  EXPECT(pliant_crowd_update(NULL, &nobody, 1, 1) == PLIANT_NULL_ARGUMENT);
  EXPECT(pliant_crowd_merge(NULL, &nobody, 1, &list) == PLIANT_NULL_ARGUMENT);
  pliant_crowd_destroy(NULL);

  PliantCrowd* crowd = pliant_crowd_create(-3);
  EXPECT(pliant_crowd_update(crowd, NULL, 5, 1) == PLIANT_OK);
  EXPECT(pliant_crowd_update(crowd, &nobody, -1, 1) == PLIANT_OK);
  EXPECT(pliant_crowd_merge(crowd, &nobody, 1, NULL) == PLIANT_NULL_ARGUMENT);
  EXPECT(pliant_crowd_merge(crowd, &nobody, 1, &list) == PLIANT_OK && list.vertex_count == 0);
  pliant_crowd_destroy(crowd);
}

void test_crowd(void) {
  int calls = 0;
  test_a_crowd_moves_and_merges(pliant_crowd_create(3));
  test_a_crowd_moves_and_merges(pliant_crowd_create_on(schedule, &calls));
  EXPECT(calls == 2);
  test_no_crowd_is_harmless();
}
