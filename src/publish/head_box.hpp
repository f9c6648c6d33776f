// Finds the head of any character, by the names of its parts and bones.
#pragma once

#include <pliant/actor.hpp>

namespace pliant {

// As it is posed now, with its hair or hat and some room around. Empty if there is no head to find.
Bounds head_box(const Actor& actor);

}  // namespace pliant
