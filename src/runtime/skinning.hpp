// Linear blend skinning, with deforms.
#pragma once

#include <span>

#include "runtime/draw/mesh_slot.hpp"
#include "runtime/rig_data.hpp"

namespace pliant {

struct SkinPose {
  std::span<const Affine> bones;
  std::span<const float> channels;  // for the deforms' weights
};

// Writes every block of the geometry, padding included, to `positions`.
void skin(const RigData& rig, const GeometryRow& geometry, const SkinPose& pose, Vec2* positions);

// Skins the first slot, and those after it for as long as they have the same actor, each to its own
// place among `positions`. Returns how many that was.
std::size_t skin_meshes(const RigData& rig, std::span<const MeshSlot> slots, const SkinPose& pose,
                        Vec2* positions);

// skin(), one vertex at a time. Tests hold the others to its bits.
void skin_reference(const RigData& rig, const GeometryRow& geometry, const SkinPose& pose,
                    Vec2* positions);

}  // namespace pliant
