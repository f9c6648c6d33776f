// An actor's bones while they are being posed.
//
// All of that happens in the character's own space, before its placement and flips. So a flipped
// character is exactly the mirror of an unflipped one.
#pragma once

#include <bit>
#include <span>

#include "runtime/bones/batch.hpp"
#include "runtime/bones/lag.hpp"
#include "runtime/bones/matrices.hpp"
#include "runtime/rig_data.hpp"

namespace pliant {

// What an inherit channel's value stands for.
constexpr Inherit as_inherit(float value) {
  constexpr auto last = static_cast<float>(Inherit::no_scale_or_reflection);
  return static_cast<Inherit>(static_cast<int>(confine(value, 0, last)));
}

// Each pointer is to a row with an entry for every bone.
struct Armature {
  const RigData& rig;
  std::span<float> channels;
  Affine* matrices = nullptr;  // the one before the first is the identity, for roots' parent
  Axes* axes = nullptr;        // of the local transform, so that placing takes no trigonometry
  Lag* lags = nullptr;
  // For a bound skin: the matrices of the body, and each bone's namesake there, or -1.
  const Affine* body = nullptr;
  const std::int32_t* namesakes = nullptr;

  const BoneRow* bones = rig.bones.data();
  float* positions = &channels[rig.layout.channel<Property::x>()];
  const float* inherits = &channels[rig.layout.channel<Property::inherit>()];

  Transform local(std::size_t bone) const {
    catch_up(bone);
    return rig.layout.read_bone(channels, bone);
  }
  Vec2 position(std::size_t bone) const { return {positions[2 * bone], positions[2 * bone + 1]}; }
  Affine local_matrix(std::size_t bone) const {
    return {axes[bone].x_axis, axes[bone].y_axis, position(bone)};
  }
  float rotation(std::size_t bone) const {
    catch_up(bone);
    return channels[rig.layout.channel<Property::rotation>(bone)];
  }
  // True for nearly every bone, and quick to tell. False doesn't rule it out.
  bool inherits_all(std::size_t bone) const {
    return std::bit_cast<std::uint32_t>(inherits[bone]) == 0;
  }
  Inherit inherit(std::size_t bone) const {
    return inherits_all(bone) ? Inherit::all : as_inherit(inherits[bone]);
  }
  const Affine& parent_matrix(std::size_t bone) const { return matrices[bones[bone].parent]; }
  Vec2 tip(std::size_t bone) const { return matrices[bone] * bones[bone].tip; }

  // These leave the bone to be placed.
  void set_local(std::size_t bone, const Transform& transform) const;
  void set_rotation(std::size_t bone, float rotation) const;
  void set_position(std::size_t bone, Vec2 position) const {
    positions[2 * bone] = position.x;
    positions[2 * bone + 1] = position.y;
  }
  // Adds the angle of a direction() to its rotation.
  void turn(std::size_t bone, Vec2 by) const {
    Axes& own = axes[bone];
    if (!inherits_all(bone) || (own.x_axis.x == 0 && own.x_axis.y == 0)) [[unlikely]] {
      set_rotation(bone, rotation(bone) + angle_of(by));  // its matrix won't tell the angle
      return;
    }
    own = {rotated(own.x_axis, by), rotated(own.y_axis, by)};
    lags[bone] = std::max(lags[bone], Lag::rotation);
  }

  void catch_up(std::size_t bone) const {
    if (lags[bone] != Lag::none) {
      write_axes_to_channels(bone);
    }
  }
  void write_axes_to_channels(std::size_t bone) const;
};

// Brings a bone's matrix up to date with its local transform and its parent's matrix.
void place_bone(const Armature& armature, std::size_t bone);

void place_bones(const Armature& armature, std::span<const std::uint32_t> bones);

inline void place_bones(const Armature& armature, Range list) {
  if (list.count > 0) {
    place_bones(armature, rows(armature.rig.lists, list));
  }
}

// Sets a bone's matrix, and its local transform to match.
void set_bone_matrix(const Armature& armature, std::size_t bone, const Affine& matrix);

// For a link whose matrix a constraint has just written.
inline void adopt_matrix(const Armature& armature, const LinkRow& link) {
  if (link.is_final != 0) {
    armature.lags[link.bone] = Lag::all;
  } else {
    set_bone_matrix(armature, link.bone, armature.matrices[link.bone]);
  }
}

// The direction() to turn a bone by, for a vector that it carries to point another way.
Vec2 turn_needed(const Armature& armature, std::size_t bone, Vec2 from, Vec2 to);

}  // namespace pliant
