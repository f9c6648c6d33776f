#include <math.h>
#include <stdio.h>
#include <string.h>

#include "capi/baked_file.h"
#include "capi/expect.h"

static int failures = 0;

void expect(int holds, const char* claim, const char* file, int line) {
  if (!holds) {
    fprintf(stderr, "%s:%d: expected %s\n", file, line, claim);
    ++failures;
  }
}

int is_near(float number, float wanted) { return fabsf(number - wanted) < 1e-3F; }

int is_at(PliantVec2 point, float x, float y) { return is_near(point.x, x) && is_near(point.y, y); }

int is_text(const char* text, const char* wanted) {
  return text != NULL && strcmp(text, wanted) == 0;
}

PliantRig* load(const char* name) {
  size_t size = 0;
  const void* file = baked_file(name, &size);
  PliantRig* rig = NULL;
  char message[16] = "stale";
  EXPECT(pliant_rig_load(file, size, &rig, message, sizeof message) == PLIANT_OK);
  EXPECT(is_text(message, ""));
  return rig;
}

// So every test also shows that an actor outlives its rig.
PliantActor* create(const char* name) {
  PliantRig* rig = load(name);
  PliantActor* actor = pliant_actor_create(rig);
  pliant_rig_destroy(rig);
  return actor;
}

int find(const PliantActor* actor, PliantKind kind, const char* name) {
  const int index = pliant_rig_find(pliant_actor_rig(actor), kind, name);
  EXPECT(index >= 0);
  return index;
}

int main(void) {
  test_results();
  test_bad_input();
  test_crowd();
  test_voice();
  return failures == 0 ? 0 : 1;
}
