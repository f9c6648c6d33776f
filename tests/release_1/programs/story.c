// story_c HERO.pliant
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <pliant/player.h>

static PliantRig* rig;
static PliantActor* actor;

static void require(int holds) {
  if (!holds) {
    abort();
  }
}

static int find(PliantKind kind, const char* name) { return pliant_rig_find(rig, kind, name); }

static void report(const char* label, float seconds) {
  require(pliant_actor_update(actor, seconds) == PLIANT_OK);
  const PliantVec2 hand = pliant_actor_bone_world(actor, find(PLIANT_BONE, "forearm/tip")).origin;
  const PliantBox box = pliant_actor_bounds(actor);
  printf("%s %f %f %f %f %d\n", label, hand.x, hand.y, box.min.x, box.max.y,
         pliant_actor_visible_part_count(actor));
}

// A program that was compiled against these headers keeps working with a later library.
static void require_layout(void) {
  require(PLIANT_SOUND == 13 && PLIANT_PROPERTY_VALUE == 18 && PLIANT_PROPERTY_STRENGTH == 38);
  require(PLIANT_OUT_OF_MEMORY == 3 && PLIANT_LOOP_PING_PONG == 2 && PLIANT_BLEND_SCREEN == 3);
  require(PLIANT_PARAMETER_TRIGGER == 2 && PLIANT_EVENT_FINISHED == 2 && PLIANT_MAX_MIP_LEVEL == 4);
  require(sizeof(PliantPlayOptions) == 16 && sizeof(PliantLayerStatus) == 16);
  require(sizeof(PliantDrawCommand) == 20 && sizeof(PliantDrawGroup) == 20);
  require(sizeof(PliantPage) == 24 && sizeof(PliantSound) == 16 && sizeof(PliantBone) == 24);
  require(sizeof(PliantClip) == 16 && sizeof(PliantControl) == 24 && sizeof(PliantParameter) == 24);
  require(sizeof(PliantEvent) == 48 && sizeof(PliantPart) == 40 && sizeof(PliantDrawList) == 72);
}

static void load(const char* path) {
  static char bytes[1 << 20];
  char message[200];
  FILE* file = fopen(path, "rb");
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  const PliantStatus refusal = pliant_rig_load(bytes, 9, &rig, message, sizeof message);
  require(refusal == PLIANT_BAD_FILE && *message != 0 && *pliant_status_message(refusal) != 0);
  require(pliant_rig_load(bytes, size, &rig, NULL, 0) == PLIANT_OK);
  printf("rig %d %s %f %d %d\n", pliant_rig_count(rig, PLIANT_BONE),
         pliant_rig_name(rig, PLIANT_BONE, pliant_rig_bone(rig, 2).parent),
         pliant_rig_canvas(rig).max.x, pliant_rig_page_count(rig),
         (int)pliant_rig_page(rig, 0).png_size);
  printf("things %f %f %f %d\n", pliant_rig_clip(rig, find(PLIANT_CLIP, "walk")).duration,
         pliant_rig_control(rig, 0).max, pliant_rig_parameter(rig, 0).max,
         (int)pliant_rig_sound(rig, 0).file_size);
}

static void play(void) {
  pliant_actor_set_parameter(actor, find(PLIANT_PARAMETER, "speed"), 1.5F);
  pliant_actor_advance(actor, 0.3);
  pliant_actor_set_state(actor, find(PLIANT_STATE, "hurt"), 0.2F);
  report("states", 0.1F);

  PliantPlayOptions options = pliant_default_play_options();
  options.fade = 0.2F;
  options.loop = PLIANT_LOOP_ONCE;
  pliant_actor_play(actor, find(PLIANT_CLIP, "walk"), &options);
  pliant_actor_queue(actor, find(PLIANT_CLIP, "run"), NULL);
  pliant_actor_set_speed(actor, 0, 1.5F);
  pliant_actor_seek(actor, 0, 0.1F);
  report("clips", 0.7F);
  printf("status %f %d %s\n", pliant_actor_status(actor, 0).time, pliant_actor_event_count(actor),
         pliant_actor_event(actor, 0).name);

  const int arm = find(PLIANT_BONE, "arm");
  options = pliant_default_play_options();
  options.layer = pliant_actor_add_layer(actor, 0, 1, &arm, 1);
  pliant_actor_play(actor, find(PLIANT_CLIP, "wave"), &options);
  pliant_actor_set_layer_weight(actor, options.layer, 0.5F);
  pliant_actor_set_pose(actor, find(PLIANT_POSE, "crouch"), 0.5F);
  report("layers", 0.2F);
  pliant_actor_stop(actor, options.layer, 0);
}

static void direct(void) {
  const int spine = find(PLIANT_BONE, "spine");
  pliant_actor_hold(actor, PLIANT_PROPERTY_ROTATION, spine, 10);
  pliant_actor_hold(actor, PLIANT_PROPERTY_VALUE, find(PLIANT_CONTROL, "head_yaw"), 20);
  pliant_actor_set_variant(actor, find(PLIANT_PART, "mouth"), "");
  report("held", 0);
  printf("value %f\n", pliant_actor_value(actor, PLIANT_PROPERTY_VALUE, 0));
  pliant_actor_release(actor, PLIANT_PROPERTY_ROTATION, spine);
  pliant_actor_reset_to_rest(actor);

  const PliantAffine placement = {{2, 0}, {0, 2}, {10, 0}};
  pliant_actor_set_placement(actor, &placement);
  pliant_actor_set_target(actor, find(PLIANT_CONSTRAINT, "reach"), 260, 120, 0);
  pliant_actor_set_wind(actor, 300, 0);
  pliant_actor_reset_springs(actor);
  pliant_actor_set_springs(actor, 1);
  pliant_actor_set_alive(actor, 1, 7);
  report("world", 0.25F);
  pliant_actor_release_target(actor, find(PLIANT_CONSTRAINT, "reach"));

  pliant_actor_set_outfit(actor, find(PLIANT_OUTFIT, "winter"), 1);
  pliant_actor_set_prop(actor, find(PLIANT_PROP, "lantern"), 1);
  pliant_actor_set_expression(actor, find(PLIANT_EXPRESSION, "happy"), 1, 0);
  pliant_actor_set_opacity(actor, 0.5F);
  pliant_actor_set_outline(actor, 2, 0x000000FF);
  report("dressed", 0);
  const PliantDrawList list = pliant_actor_draw_list(actor);
  const PliantRig* lantern = pliant_actor_rig(pliant_actor_prop(actor, 0));
  printf("drawn %d %d %f %s\n", pliant_actor_is_on(actor, PLIANT_OUTFIT, 0),
         pliant_rig_count(lantern, PLIANT_BONE), list.groups[0].opacity,
         pliant_actor_visible_part(actor, 0).name);
  printf("hit %s %d\n", pliant_actor_hit_test(actor, 210, 220).name,
         pliant_actor_part_contains(actor, find(PLIANT_PART, "body"), 210, 220));
}

static void run_in_turn(void* host, int count, PliantTask task, const void* work) {
  (void)host;
  for (int index = 0; index < count; ++index) {
    task(work, index);
  }
}

static void gather(void) {
  PliantRig* twin = NULL;
  pliant_rig_with_clips_of(rig, rig, &twin, NULL, 0);
  PliantActor* both[] = {actor, pliant_actor_create(twin)};
  const int unmatched = pliant_actor_bind(both[1], actor, NULL, 0);
  PliantCrowd* crowd = pliant_crowd_create(2);
  PliantCrowd* hosted = pliant_crowd_create_on(run_in_turn, NULL);
  PliantDrawList list;
  pliant_crowd_update(crowd, both, 2, 0.1F);
  pliant_crowd_merge(hosted, both, 2, &list);
  printf("crowd %d %d %f\n", unmatched, list.index_count > 0,
         pliant_actor_bone_world(both[1], 3).origin.x);
  pliant_crowd_destroy(crowd);
  pliant_crowd_destroy(hosted);
  pliant_actor_destroy(both[1]);
  pliant_rig_destroy(twin);
}

static void listen(void) {
  static float samples[8000];
  for (int i = 0; i < 8000; ++i) {
    samples[i] = (float)(i % 100) / 100 - 0.5F;
  }
  PliantVoice* voice = pliant_voice_create(16000, 1);
  pliant_voice_set_sensitivity(voice, 0.6F);
  pliant_voice_hear(voice, samples, 8000);
  printf("voice %d %d %d\n", pliant_voice_level(voice, 0) > 0.5F,
         pliant_voice_mouth_open(voice) <= 1, fabsf(pliant_voice_mouth_shape(voice)) <= 1);
  pliant_voice_destroy(voice);
}

int main(int argc, char** argv) {
  require(argc == 2);
  require_layout();
  load(argv[1]);
  actor = pliant_actor_create(rig);
  report("rest", 0);
  play();
  direct();
  gather();
  listen();
  pliant_actor_destroy(actor);
  pliant_rig_destroy(rig);
  return 0;
}
