// The indices that a character's ids become in its rig.
#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include <pliant/character.hpp>

#include "character/skeleton.hpp"
#include "runtime/channels.hpp"

namespace pliant {

using IndexOf = std::map<std::string_view, std::uint32_t>;

// Points into the character.
struct Numbering {
  Skeleton skeleton;
  IndexOf parts;
  IndexOf controls;
  IndexOf deforms;
  IndexOf geometries;
  std::vector<std::vector<const Mesh*>> part_meshes;
  ChannelLayout layout;
};

Numbering number(const Character& character);

std::uint32_t channel_index(const Numbering& numbering, const Channel& channel);

// The value of a part's variant channel that shows this variant: -1 if it has no such mesh.
float variant_value(const Numbering& numbering, std::string_view part, std::string_view variant);

}  // namespace pliant
