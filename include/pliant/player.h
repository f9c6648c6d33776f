// The player, for C and for any language that can call C. It mirrors Rig, Actor, Crowd and Voice of
// the C++ interface, whose headers say what each call does; docs/runtime.md is the guide.
//
// A null handle or an index out of range is harmless: a setter does nothing, and a getter returns
// zeros, with "" for a name and -1 for an index. Units are pixels with y down, degrees clockwise
// and seconds. Flags are ints, 0 or 1. A call that needs memory returns a status.
#ifndef PLIANT_PLAYER_H
#define PLIANT_PLAYER_H

// NOLINTBEGIN(modernize-use-using, modernize-deprecated-headers): this is C
#include <stddef.h>
#include <stdint.h>

#include <pliant/player_types.h>

#if !defined(PLIANT_BUILDING_PLAYER)
#define PLIANT_API
#elif defined(_WIN32)
#define PLIANT_API __declspec(dllexport)
#else
#define PLIANT_API __attribute__((used, visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

// A baked character. It never changes, so any number of threads may share one.
typedef struct PliantRig PliantRig;

// One playing instance of a rig, for one thread at a time.
typedef struct PliantActor PliantActor;

// Updates and draws many actors at once, for one thread at a time.
typedef struct PliantCrowd PliantCrowd;

// Lip sync for one speaker, for one thread at a time.
typedef struct PliantVoice PliantVoice;

// One line for the user.
PLIANT_API const char* pliant_status_message(PliantStatus status);

// Rigs

// Copies and validates the bytes of a .pliant file. On failure *rig is null, and `message`, if not
// null, gets the cause and remedy, cut to fit and always terminated.
PLIANT_API PliantStatus pliant_rig_load(const void* file, size_t file_size, PliantRig** rig,
                                        char* message, size_t message_size);

// Makes a new rig with the clips of `other` too. `message` gets a line for each track left out.
PLIANT_API PliantStatus pliant_rig_with_clips_of(const PliantRig* rig, const PliantRig* other,
                                                 PliantRig** result, char* message,
                                                 size_t message_size);

// Ends the life of the names, pages and sounds that the rig handed out. Its actors play on.
PLIANT_API void pliant_rig_destroy(PliantRig* rig);

PLIANT_API int pliant_rig_count(const PliantRig* rig, PliantKind kind);
PLIANT_API const char* pliant_rig_name(const PliantRig* rig, PliantKind kind, int index);
PLIANT_API int pliant_rig_find(const PliantRig* rig, PliantKind kind, const char* name);

PLIANT_API PliantBox pliant_rig_canvas(const PliantRig* rig);
PLIANT_API int pliant_rig_page_count(const PliantRig* rig);
PLIANT_API PliantPage pliant_rig_page(const PliantRig* rig, int page);
PLIANT_API PliantSound pliant_rig_sound(const PliantRig* rig, int sound);
PLIANT_API PliantBone pliant_rig_bone(const PliantRig* rig, int bone);
PLIANT_API PliantClip pliant_rig_clip(const PliantRig* rig, int clip);
PLIANT_API PliantControl pliant_rig_control(const PliantRig* rig, int control);
PLIANT_API PliantParameter pliant_rig_parameter(const PliantRig* rig, int parameter);

// Actors. Setters take effect at the next update.

// Null if the rig is, or if memory ran out.
PLIANT_API PliantActor* pliant_actor_create(const PliantRig* rig);
PLIANT_API void pliant_actor_destroy(PliantActor* actor);

// It belongs to the actor.
PLIANT_API const PliantRig* pliant_actor_rig(const PliantActor* actor);

PLIANT_API PliantStatus pliant_actor_update(PliantActor* actor, float seconds);

// Plays on for that long in steps of 1/60 s and a remainder, as the command line's --time does.
// The events on the way are passed over, but ambient sounds still come with the first update.
PLIANT_API PliantStatus pliant_actor_advance(PliantActor* actor, double seconds);

// Clips

// Layer 0, no fade, full speed, and the clip's own loop mode. Null options mean the same.
PLIANT_API PliantPlayOptions pliant_default_play_options(void);

PLIANT_API PliantStatus pliant_actor_play(PliantActor* actor, int clip,
                                          const PliantPlayOptions* options);
PLIANT_API PliantStatus pliant_actor_queue(PliantActor* actor, int clip,
                                           const PliantPlayOptions* options);
PLIANT_API PliantStatus pliant_actor_stop(PliantActor* actor, int layer, float fade);
PLIANT_API void pliant_actor_seek(PliantActor* actor, int layer, float seconds);
PLIANT_API void pliant_actor_set_speed(PliantActor* actor, int layer, float speed);
PLIANT_API PliantStatus pliant_actor_set_layer_weight(PliantActor* actor, int layer, float weight);

// Returns the new layer's index, or -1 if memory ran out.
PLIANT_API int pliant_actor_add_layer(PliantActor* actor, int additive, float weight,
                                      const int* bones, int bone_count);
PLIANT_API PliantLayerStatus pliant_actor_status(const PliantActor* actor, int layer);

PLIANT_API void pliant_actor_set_parameter(PliantActor* actor, int parameter, float value);
PLIANT_API PliantStatus pliant_actor_set_state(PliantActor* actor, int state, float fade);
PLIANT_API void pliant_actor_set_pose(PliantActor* actor, int pose, float weight);

// What happened in the last update, in order of time.
PLIANT_API int pliant_actor_event_count(const PliantActor* actor);
PLIANT_API PliantEvent pliant_actor_event(const PliantActor* actor, int index);

// Channels

PLIANT_API PliantStatus pliant_actor_hold(PliantActor* actor, PliantProperty property, int index,
                                          float value);
PLIANT_API void pliant_actor_release(PliantActor* actor, PliantProperty property, int index);
PLIANT_API float pliant_actor_value(const PliantActor* actor, PliantProperty property, int index);
PLIANT_API PliantStatus pliant_actor_set_variant(PliantActor* actor, int part, const char* variant);
PLIANT_API void pliant_actor_reset_to_rest(PliantActor* actor);

// The world

PLIANT_API void pliant_actor_set_placement(PliantActor* actor, const PliantAffine* placement);
PLIANT_API PliantStatus pliant_actor_set_target(PliantActor* actor, int constraint, float x,
                                                float y, float rotation);
PLIANT_API void pliant_actor_release_target(PliantActor* actor, int constraint);
PLIANT_API void pliant_actor_set_wind(PliantActor* actor, float x, float y);
PLIANT_API void pliant_actor_reset_springs(PliantActor* actor);
PLIANT_API void pliant_actor_set_springs(PliantActor* actor, int enabled);
PLIANT_API void pliant_actor_set_alive(PliantActor* actor, int alive, uint32_t seed);

// Dress

PLIANT_API void pliant_actor_set_outfit(PliantActor* actor, int outfit, int worn);
PLIANT_API void pliant_actor_set_prop(PliantActor* actor, int prop, int attached);
PLIANT_API void pliant_actor_set_expression(PliantActor* actor, int expression, int shown,
                                            float fade);
PLIANT_API int pliant_actor_is_on(const PliantActor* actor, PliantKind kind, int index);

// The prop's own actor. It belongs to its host, and destroying it does nothing.
PLIANT_API PliantActor* pliant_actor_prop(PliantActor* actor, int prop);

// Makes `actor` a skin of `body`, or frees it if that is null. Returns how many of its bones have
// no namesake, and writes as many of them as `room` allows to `unmatched`; -1 if memory ran out.
PLIANT_API int pliant_actor_bind(PliantActor* actor, const PliantActor* body, int* unmatched,
                                 int room);

PLIANT_API void pliant_actor_set_opacity(PliantActor* actor, float opacity);
// The colour is 0xRRGGBBAA, and not premultiplied.
PLIANT_API void pliant_actor_set_outline(PliantActor* actor, float width, uint32_t color);

// Results. What they point to holds until the actor's next update.

PLIANT_API PliantDrawList pliant_actor_draw_list(const PliantActor* actor);

// Zeros if nothing is visible.
PLIANT_API PliantBox pliant_actor_bounds(const PliantActor* actor);
PLIANT_API PliantAffine pliant_actor_bone_world(const PliantActor* actor, int bone);

PLIANT_API int pliant_actor_visible_part_count(const PliantActor* actor);
PLIANT_API PliantPart pliant_actor_visible_part(const PliantActor* actor, int index);

// Its `part` is -1 if the point hits nothing.
PLIANT_API PliantPart pliant_actor_hit_test(const PliantActor* actor, float x, float y);
PLIANT_API int pliant_actor_part_contains(const PliantActor* actor, int part, float x, float y);

// Crowds. Each call names the actors, each at most once.

// A scheduler calls task(work, index) once for each index under `count`, on any threads, and
// returns when all are done.
typedef void (*PliantTask)(const void* work, int index);
typedef void (*PliantScheduler)(void* host, int count, PliantTask task, const void* work);

// With its own threads, of which the caller's is one; 0 is one for each core. Null if memory ran
// out.
PLIANT_API PliantCrowd* pliant_crowd_create(int threads);
// On the host's threads. `host` is handed to the scheduler.
PLIANT_API PliantCrowd* pliant_crowd_create_on(PliantScheduler scheduler, void* host);
PLIANT_API void pliant_crowd_destroy(PliantCrowd* crowd);

PLIANT_API PliantStatus pliant_crowd_update(PliantCrowd* crowd, PliantActor* const* actors,
                                            int count, float seconds);

// The actors must share their pages. What the list points to holds until the next merge.
PLIANT_API PliantStatus pliant_crowd_merge(PliantCrowd* crowd, PliantActor* const* actors,
                                           int count, PliantDrawList* list);

// Voices: sound in, the controls mouth_open and mouth_shape out. docs/voice.md is the guide.

// Null unless the rate is 1000 to 768000 and there are 1 to 64 channels, or if memory ran out.
PLIANT_API PliantVoice* pliant_voice_create(int sample_rate, int channel_count);
PLIANT_API void pliant_voice_destroy(PliantVoice* voice);
PLIANT_API void pliant_voice_set_sensitivity(PliantVoice* voice, float sensitivity);

// The channels are interleaved, and the count is of all their samples together.
PLIANT_API void pliant_voice_hear(PliantVoice* voice, const float* samples, size_t sample_count);

PLIANT_API float pliant_voice_mouth_open(const PliantVoice* voice);
PLIANT_API float pliant_voice_mouth_shape(const PliantVoice* voice);
PLIANT_API float pliant_voice_level(const PliantVoice* voice, int channel);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, modernize-deprecated-headers)

#endif  // PLIANT_PLAYER_H
