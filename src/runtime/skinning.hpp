// Linear blend skinning, with deforms.
#pragma once

#include <span>

#include "runtime/rig_data.hpp"

namespace pliant {

struct SkinPose {
  std::span<const Affine> bones;
  std::span<const float> channels;  // for the deforms' weights
};

// Writes every block of the geometry, padding included, to `positions`.
void skin(const RigData& rig, const GeometryRow& geometry, const SkinPose& pose, Vec2* positions);

// The same one vertex at a time. Tests hold skin() to its bits.
void skin_reference(const RigData& rig, const GeometryRow& geometry, const SkinPose& pose,
                    Vec2* positions);

}  // namespace pliant
