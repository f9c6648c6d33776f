// Puts a foot where it should be, whatever the hips do.
#pragma once

#include <span>

#include "rigger/clips/stance.hpp"

namespace pliant {

// From the hip to the ankle. A biped has a foot beyond that; a creature's leg ends there.
std::vector<Vec2> leg_joints(const Body& body, const Limb& leg);

// Sets the changes of the leg's bones, given those of the bones above it. The footing is in the
// root's space, so moving the root carries the feet along.
void place_leg(const Body& body, std::span<const Bone> rest, const Limb& leg,
               const Footing& footing, std::span<Transform> changes);

}  // namespace pliant
