// pose_hash RIG CLIP FRAMES prints the hash that `pliant bench` does for one instance of a looping
// clip, through the C interface. The tests build it for Windows.
#include <stdio.h>
#include <stdlib.h>

#include <pliant/player.h>

static uint64_t hash_of(const PliantActor* actor) {
  uint64_t hash = 0xCBF29CE484222325;
  for (int i = 0; i < pliant_actor_visible_part_count(actor); ++i) {
    const PliantPart part = pliant_actor_visible_part(actor, i);
    const unsigned char* bytes = (const unsigned char*)part.vertices;
    for (size_t at = 0; at < part.vertex_count * sizeof *part.vertices; ++at) {
      hash = (hash ^ bytes[at]) * 0x100000001B3;
    }
  }
  return hash;
}

int main(int count, char** arguments) {
  static char bytes[1 << 22];
  FILE* file = count == 4 ? fopen(arguments[1], "rb") : NULL;
  if (file == NULL) {
    return 2;
  }
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  PliantRig* rig = NULL;
  char message[256];
  if (pliant_rig_load(bytes, size, &rig, message, sizeof message) != PLIANT_OK) {
    fprintf(stderr, "%s\n", message);
    return 1;
  }
  PliantActor* actor = pliant_actor_create(rig);
  pliant_actor_play(actor, pliant_rig_find(rig, PLIANT_CLIP, arguments[2]), NULL);
  pliant_actor_update(actor, 0);
  for (long frame = strtol(arguments[3], NULL, 10); frame > 0; --frame) {
    pliant_actor_update(actor, 1.0F / 60);
  }
  printf("%016llx\n", (unsigned long long)hash_of(actor));
  pliant_actor_destroy(actor);
  pliant_rig_destroy(rig);
  return 0;
}
