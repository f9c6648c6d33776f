// The player, for C and for any language that can call C. It mirrors Rig and Actor of the C++
// interface.
//
// A null handle or an index out of range is harmless: a setter does nothing, and a getter returns
// zeros, with "" for a name. Units are pixels with y down, degrees clockwise and seconds.
#ifndef PLIANT_PLAYER_H
#define PLIANT_PLAYER_H

// NOLINTBEGIN(modernize-use-using, modernize-deprecated-headers): this is C
#include <stddef.h>
#include <stdint.h>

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

typedef enum PliantStatus {
  PLIANT_OK,
  PLIANT_NULL_ARGUMENT,
  PLIANT_BAD_FILE,
  PLIANT_OUT_OF_MEMORY,
} PliantStatus;

typedef enum PliantLoop {
  PLIANT_LOOP_ONCE,
  PLIANT_LOOP_REPEAT,
  PLIANT_LOOP_PING_PONG,
} PliantLoop;

typedef struct PliantVec2 {
  float x, y;
} PliantVec2;

typedef struct PliantRgba {
  uint8_t r, g, b, a;
} PliantRgba;

typedef struct PliantBox {
  PliantVec2 min, max;
} PliantBox;

// Takes (x, y) to origin + x * x_axis + y * y_axis.
typedef struct PliantAffine {
  PliantVec2 x_axis, y_axis, origin;
} PliantAffine;

typedef struct PliantPage {
  int width, height;
  const void* png;  // for the host to decode
  size_t png_size;
} PliantPage;

typedef struct PliantClip {
  const char* name;
  float duration;  // a ping-pong clip takes twice this to come back
  PliantLoop loop;
} PliantClip;

typedef struct PliantControl {
  const char* name;
  float min, max, rest;
} PliantControl;

// A run of triangles that share an atlas page.
typedef struct PliantDrawCommand {
  uint32_t page, first_index, index_count;
} PliantDrawCommand;

// Draw the commands in order, with no culling. Premultiply the pages before filtering them,
// multiply by the vertex colour, and blend with (ONE, ONE_MINUS_SRC_ALPHA).
typedef struct PliantDrawList {
  const PliantVec2* positions;
  const PliantVec2* uvs;     // 0 to 1 across the page, from its top left corner
  const PliantRgba* colors;  // premultiplied
  const uint32_t* indices;
  const PliantDrawCommand* commands;
  uint32_t vertex_count, index_count, command_count;
  uint32_t revision;  // changes whenever anything but the positions does
} PliantDrawList;

// Atlas regions have gutters wide enough for mipmaps down to this level.
enum { PLIANT_MAX_MIP_LEVEL = 4 };

// Copies and validates the bytes of a .pliant file. On failure *rig is null, and `message`, if not
// null, gets one line for the user, cut to fit and always terminated.
PLIANT_API PliantStatus pliant_rig_load(const void* file, size_t file_size, PliantRig** rig,
                                        char* message, size_t message_size);

// Ends the life of the names and pages that the rig handed out. Its actors play on.
PLIANT_API void pliant_rig_destroy(PliantRig* rig);

// The area that the character was drawn on.
PLIANT_API PliantBox pliant_rig_canvas(const PliantRig* rig);

PLIANT_API int pliant_rig_page_count(const PliantRig* rig);
PLIANT_API PliantPage pliant_rig_page(const PliantRig* rig, int page);

// Each find function returns -1 for a name that the rig lacks.

PLIANT_API int pliant_rig_clip_count(const PliantRig* rig);
PLIANT_API PliantClip pliant_rig_clip(const PliantRig* rig, int clip);
PLIANT_API int pliant_rig_find_clip(const PliantRig* rig, const char* name);

PLIANT_API int pliant_rig_control_count(const PliantRig* rig);
PLIANT_API PliantControl pliant_rig_control(const PliantRig* rig, int control);
PLIANT_API int pliant_rig_find_control(const PliantRig* rig, const char* name);

PLIANT_API int pliant_rig_bone_count(const PliantRig* rig);
PLIANT_API const char* pliant_rig_bone_name(const PliantRig* rig, int bone);
PLIANT_API int pliant_rig_find_bone(const PliantRig* rig, const char* name);

// Starts in the rest pose, ready to draw. Null if the rig is, or if memory ran out. No other actor
// function allocates, and setters take effect at the next update.
PLIANT_API PliantActor* pliant_actor_create(const PliantRig* rig);
PLIANT_API void pliant_actor_destroy(PliantActor* actor);

// Plays a clip from its start. One that doesn't loop holds its last pose.
PLIANT_API void pliant_actor_play(PliantActor* actor, int clip);
PLIANT_API void pliant_actor_stop(PliantActor* actor);

// Holds a control at a value within its range, whatever the clip says, until released.
PLIANT_API void pliant_actor_set_control(PliantActor* actor, int control, float value);
PLIANT_API void pliant_actor_release_control(PliantActor* actor, int control);

// Moves time on and poses the character. An update of 0 only applies the setters.
PLIANT_API void pliant_actor_update(PliantActor* actor, float seconds);

// Plays on for that long in steps of 1/60 s and a remainder, as the command line's --time does.
PLIANT_API void pliant_actor_advance(PliantActor* actor, double seconds);

// The arrays point into the actor, and hold until its next update.
PLIANT_API PliantDrawList pliant_actor_draw_list(const PliantActor* actor);

// The box around every visible vertex; zeros if nothing is visible.
PLIANT_API PliantBox pliant_actor_bounds(const PliantActor* actor);

PLIANT_API PliantAffine pliant_actor_bone_world(const PliantActor* actor, int bone);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, modernize-deprecated-headers)

#endif  // PLIANT_PLAYER_H
