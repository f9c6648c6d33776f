// One playing instance of a rig.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <pliant/draw_list.hpp>
#include <pliant/math.hpp>
#include <pliant/rig.hpp>

namespace pliant {

// A visible part as it is posed now.
struct PartView {
  int part = 0;  // its index in the rig
  float opacity = 1;
  std::span<const Vec2> vertices;
};

struct ActorState;

// Only the constructor allocates. Setters take effect at the next update(), and ignore an index
// that the rig lacks or a value that is not finite.
class Actor {
 public:
  // Starts in the rest pose, ready to draw.
  explicit Actor(Rig rig);
  Actor(Actor&& other) noexcept;
  Actor& operator=(Actor&& other) noexcept;
  ~Actor();

  const Rig& rig() const;

  // Plays a clip from its start. One that doesn't loop holds its last pose.
  void play(int clip);
  void stop();

  // Holds a control at a value within its range, whatever the clip says, until released.
  void set_control(int control, float value);
  void release_control(int control);

  // Holds a bone at a place in its parent, whatever the clip says, until released. Controls still
  // add to it.
  void set_bone(int bone, const Transform& local);
  void release_bone(int bone);

  // Moves time on and poses the character. update(0) only applies the setters.
  void update(float seconds);

  DrawList draw_list() const;
  Bounds bounds() const;  // of every visible vertex

  Transform bone_local(int bone) const;
  Affine bone_world(int bone) const;

  // Visible parts, back to front.
  int visible_part_count() const;
  PartView visible_part(int index) const;

 private:
  std::unique_ptr<ActorState> state_;
};

}  // namespace pliant
