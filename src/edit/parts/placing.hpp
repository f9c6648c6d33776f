// Putting parts in their places at rest. Points are in the world.
#pragma once

#include <string>

#include <pliant/character.hpp>

#include "edit/bones/hierarchy.hpp"

namespace pliant::edit {

// About the part's pivot. The scale is along its art's axes.
struct PartMove {
  Vec2 shift;
  float turn = 0;
  Vec2 scale = {1, 1};
  bool alone = false;  // what hangs on it stays behind
};

// Its own bones go with it.
void move_part(Character& character, const std::string& part, const PartMove& move);

// The picture stays. A part without a bone of its own gets one.
void set_pivot(Character& character, const std::string& part, Vec2 pivot);

// The picture stays.
void hang_part(Character& character, const std::string& part, const std::string& bone,
               Notes& notes);

// The bone that carries `other` where that is nearest to the part's pivot.
std::string bone_to_hang_on(const Character& character, const std::string& part,
                            const std::string& other);

// Around all that is drawn, which `drawn` holds.
void fit_canvas(Character& character, const Bounds& drawn);

}  // namespace pliant::edit
