// From bones' channels to their places in the world.
#pragma once

#include <span>

#include "runtime/rig_data.hpp"

namespace pliant {

// Parents come before their children, so one pass places every bone.
inline void place_bones(std::span<const BoneRow> bones, std::span<const float> channels,
                        std::span<Affine> world) {
  for (std::uint32_t i = 0; i < bones.size(); ++i) {
    const Affine local = to_affine(read_channels<Transform>(channels, ChannelLayout::bone(i)));
    world[i] = bones[i].parent < 0 ? local : world[bones[i].parent] * local;
  }
}

}  // namespace pliant
