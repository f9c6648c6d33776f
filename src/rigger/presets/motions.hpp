// A function for each preset. The character is sound, and the part is one of its own with a mesh.
#pragma once

#include <string>

#include "rigger/presets/presets.hpp"

namespace pliant::presets {

// Of the grid or the first spring that a preset adds, by which it is known to be there.
inline std::string motion_id(const Part& part, Preset preset) {
  return part.id + "_" + std::string(preset_names[static_cast<std::size_t>(preset)]);
}

void add_radial_blink(Character& character, const Part& part);
void add_bend(Character& character, const Part& part);
void add_face_grid(Character& character, const Part& part);

void add_soft_body(Character& character, const Part& part);
void add_soft_strip(Character& character, const Part& part);

}  // namespace pliant::presets
