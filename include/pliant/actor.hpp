// One playing instance of a rig. docs/runtime.md is the guide.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <pliant/draw_list.hpp>
#include <pliant/math.hpp>
#include <pliant/rig.hpp>

namespace pliant {

struct PlayOptions {
  int layer = 0;
  float fade = 0;                // seconds of crossfade
  float speed = 1;               // a negative one plays backwards, from the end
  std::optional<LoopMode> loop;  // in place of the clip's own
};

struct LayerOptions {
  bool additive = false;
  float weight = 1;
  // The layer moves only these bones and their descendants, or all if there are none.
  std::span<const int> bones;
};

struct LayerStatus {
  int clip = -1;
  int state = -1;  // -1 unless the layer's state machine is in charge
  float time = 0;  // within the clip
  bool finished = false;
};

enum class EventKind : std::uint32_t {
  cue,       // of a clip or a pose
  ambient,   // a sound to loop for as long as the character or prop is shown; comes once
  finished,  // a clip that plays once has ended; `name` is the clip's
};

struct Event {
  EventKind kind = EventKind::cue;
  std::string_view name;  // may be empty in a cue that has a sound
  std::string_view text;
  float value = 0;
  int sound = -1;  // of the outermost rig
  float volume = 1;
  float time = 0;  // seconds into the update
  int layer = -1;  // -1 if no clip sent it
  int prop = -1;   // the prop that it came from, or -1
};

// A visible part as it is posed now.
struct PartView {
  int prop = -1;  // the prop that it belongs to, or -1
  int part = -1;  // its index in its own rig
  std::string_view name;
  float opacity = 1;
  std::span<const Vec2> vertices;  // before masks
};

struct ActorState;

// Setters take effect at the next update(), and ignore an index that the rig lacks or a number that
// is not finite. Points are in the world: the space of the draw list.
//
// update() allocates nothing, unless it has more events or masked triangles than were foreseen. A
// setter may, the first time that it is used in some way.
class Actor {
 public:
  // Starts in the rest pose, or in its state machines' first states, ready to draw.
  explicit Actor(Rig rig);
  Actor(Actor&& other) noexcept;
  Actor& operator=(Actor&& other) noexcept;
  ~Actor();

  const Rig& rig() const;

  // Moves time on and poses the character and its props. update(0) only applies the setters.
  void update(float seconds);

  // Clips

  // Plays a clip from its start, empties the layer's queue, and takes the layer from its state
  // machine. A clip that doesn't loop holds its last pose.
  void play(int clip, const PlayOptions& options = {});
  // Plays a clip once those before it have ended, or come to the end of a loop.
  void queue(int clip, const PlayOptions& options = {});
  void stop(int layer = 0, float fade = 0);
  void seek(int layer, float seconds);  // passes over the events on the way
  void set_speed(int layer, float speed);
  void set_layer_weight(int layer, float weight);
  int add_layer(const LayerOptions& options = {});  // on top of the others; returns its index
  LayerStatus status(int layer = 0) const;

  // Sets a number, a flag (1 or 0), or a trigger (1), which stays set until a transition takes it.
  void set_parameter(int parameter, float value);
  // Enters a state, and puts its layer's state machine in charge.
  void set_state(int state, float fade = 0);

  // Adds that much of a pose to what the clips do.
  void set_pose(int pose, float weight);

  // What happened in the last update, in order of time. They hold until the next.
  std::span<const Event> events() const;

  // Channels

  // Holds any channel at a value, whatever clips and poses say, until released. Controls and
  // constraints still work on top. `index` is that of the bone, part or other owner of the
  // property, and 0 for the character itself.
  void hold(Property property, int index, float value);
  void release(Property property, int index);
  float value(Property property, int index) const;  // as of the last update

  // Short forms of hold() and release().
  void set_control(int control, float value);
  void release_control(int control);
  void set_bone(int bone, const Transform& local);
  void release_bone(int bone);
  void set_variant(int part, std::string_view variant);  // one that the part lacks hides it

  // Stops every layer, drops all poses, releases every channel and target, and resets the springs.
  void reset_to_rest();

  // The world

  // Where the character stands. Springs feel it move.
  void set_placement(const Affine& placement);
  // Gives a constraint a target in place of its bone.
  void set_target(int constraint, Vec2 point, float rotation = 0);
  void release_target(int constraint);

  // These four reach the props too.
  void set_wind(Vec2 wind);  // in pixels a second squared
  void reset_springs();      // after a teleport
  void set_springs(bool enabled);
  // Blinks, breath, glances and sway, on the standard controls. Off at first.
  void set_alive(bool alive, std::uint32_t seed = 0);

  // Dress

  // Putting one on takes off any other of its group.
  void set_outfit(int outfit, bool worn);
  void set_prop(int prop, bool attached);
  void set_expression(int expression, bool shown, float fade = 0);
  // For an outfit, prop or expression: what the host or the rig's defaults chose.
  bool is_on(Kind kind, int index) const;

  // The prop's own actor, or null. It is updated and drawn with this one, and has no draw list,
  // visible parts or events of its own. Its placement counts from where the prop hangs.
  Actor* prop(int prop);

  // Makes this actor a skin of `body`: it stands where that does, and its bones follow their
  // namesakes. Update it after the body. Returns the bones that have none; they follow their
  // parents.
  std::vector<int> bind(const Actor& body);
  void unbind();

  void set_opacity(float opacity);  // of the flattened character
  void set_outline(const Outline& outline);

  // Results

  DrawList draw_list() const;
  Bounds bounds() const;  // of every visible vertex, and the outline

  Transform bone_local(int bone) const;
  Affine bone_world(int bone) const;

  // Visible parts, back to front, with those of props among them.
  int visible_part_count() const;
  PartView visible_part(int index) const;

  // The frontmost visible part whose triangles hold the point.
  std::optional<PartView> hit_test(Vec2 point) const;
  // Whether a part holds the point, even if it is covered, or is a polygon that draws nothing.
  bool part_contains(int part, Vec2 point) const;

 private:
  friend struct ActorState;

  explicit Actor(std::shared_ptr<ActorState> state);

  std::shared_ptr<ActorState> state_;  // bound skins watch it
};

}  // namespace pliant
