#include "character/bake/numbering.hpp"

#include <algorithm>

#include "character/names.hpp"

namespace pliant {
namespace {

template <typename Thing>
void add_ids(const std::vector<Thing>& things, IndexOf& index_of) {
  for (const Thing& thing : things) {
    index_of.try_emplace(thing.id, static_cast<std::uint32_t>(index_of.size()));
  }
}

// Properties are listed in the order of the fields of Transform and PartValues.
constexpr std::uint32_t offset_from(Property first, Property property) {
  return static_cast<std::uint32_t>(property) - static_cast<std::uint32_t>(first);
}
static_assert(offset_from(Property::x, Property::red) == channels_in<Transform>);
static_assert(offset_from(Property::red, Property::weight) == channels_in<PartValues>);

}  // namespace

Numbering number(const Character& character) {
  Numbering numbering = {make_skeleton(character.bones)};
  add_ids(character.parts, numbering.parts);
  add_ids(character.controls, numbering.controls);
  add_ids(character.geometries, numbering.geometries);
  for (const Geometry& geometry : character.geometries) {
    add_ids(geometry.deforms, numbering.deforms);
  }
  numbering.part_meshes.resize(character.parts.size());
  for (const Mesh& mesh : character.meshes) {
    numbering.part_meshes[numbering.parts.at(mesh.part)].push_back(&mesh);
  }
  numbering.layout = {static_cast<std::uint32_t>(character.bones.size()),
                      static_cast<std::uint32_t>(character.parts.size()),
                      static_cast<std::uint32_t>(character.controls.size())};
  return numbering;
}

std::uint32_t channel_index(const Numbering& numbering, const Channel& channel) {
  switch (owner_of(channel.property)) {
    case Owner::bone:
      return ChannelLayout::bone(numbering.skeleton.index_of.at(channel.target)) +
             offset_from(Property::x, channel.property);
    case Owner::part:
      return numbering.layout.part(numbering.parts.at(channel.target)) +
             offset_from(Property::red, channel.property);
    case Owner::control:
      return numbering.layout.control(numbering.controls.at(channel.target));
    case Owner::deform:
      break;
  }
  return numbering.layout.deform(numbering.deforms.at(channel.target));
}

float variant_value(const Numbering& numbering, std::string_view part, std::string_view variant) {
  const std::vector<const Mesh*>& meshes = numbering.part_meshes[numbering.parts.at(part)];
  const auto found = std::ranges::find(meshes, variant, &Mesh::variant);
  return found == meshes.end() ? -1 : static_cast<float>(found - meshes.begin());
}

}  // namespace pliant
