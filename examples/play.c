// Plays a baked character from C, through the shared library: Pip reaches for a point.
//
//     build/examples/play_c build/examples/pip.pliant
#include <stdio.h>
#include <stdlib.h>

#include <pliant/player.h>

// Says why, if it returns null.
static PliantRig* load_rig(const char* path) {
  char message[256] = "the file can't be read; give the path of pip.pliant";
  PliantRig* rig = NULL;
  FILE* file = fopen(path, "rb");
  if (file != NULL) {
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    void* bytes = size > 0 ? malloc((size_t)size) : NULL;
    rewind(file);
    if (bytes != NULL && fread(bytes, (size_t)size, 1, file) == 1) {
      pliant_rig_load(bytes, (size_t)size, &rig, message, sizeof message);
    }
    free(bytes);  // the rig has its own copy
    fclose(file);
  }
  if (rig == NULL) {
    fprintf(stderr, "%s\n", message);
  }
  return rig;
}

int main(int argc, char** argv) {
  PliantRig* rig = load_rig(argc == 2 ? argv[1] : "");
  if (rig == NULL) {
    return 1;
  }
  PliantActor* pip = pliant_actor_create(rig);
  pliant_actor_play(pip, pliant_rig_find(rig, PLIANT_CLIP, "walk"), NULL);

  const int aim = pliant_rig_find(rig, PLIANT_CONSTRAINT, "aim");
  pliant_actor_set_target(pip, aim, 250, 300, 0);
  pliant_actor_hold(pip, PLIANT_PROPERTY_MIX, aim, 1);

  PliantStatus status = PLIANT_OK;
  for (int frame = 0; frame < 60 && status == PLIANT_OK; ++frame) {
    status = pliant_actor_update(pip, 1.0F / 60);
  }
  if (status == PLIANT_OK) {
    const int hand = pliant_rig_find(rig, PLIANT_BONE, "hand_near");
    const PliantVec2 wrist = pliant_actor_bone_world(pip, hand).origin;
    printf("the wrist is at (%.0f, %.0f)\n", wrist.x, wrist.y);
    printf("(160, 150) hits the %s\n", pliant_actor_hit_test(pip, 160, 150).name);
  } else {
    fprintf(stderr, "%s\n", pliant_status_message(status));
  }

  pliant_actor_destroy(pip);
  pliant_rig_destroy(rig);
  return status == PLIANT_OK ? 0 : 1;
}
