#include "character/bake/numbering.hpp"

#include <algorithm>

#include "character/lookup.hpp"
#include "character/names.hpp"

namespace pliant {
namespace {

template <typename Thing>
void add_ids(const std::vector<Thing>& things, IndexOf& index_of,
             std::string Thing::* key = &Thing::id) {
  for (const Thing& thing : things) {
    index_of.try_emplace(thing.*key, static_cast<std::uint32_t>(index_of.size()));
  }
}

void sort_into_variants(const Character& character, Numbering& numbering) {
  numbering.variants.resize(character.parts.size());
  std::map<std::pair<std::uint32_t, std::string_view>, std::size_t> places;
  for (const Mesh& mesh : character.meshes) {
    const std::uint32_t part = numbering.index(Kind::part, mesh.part);
    std::vector<VariantMeshes>& variants = numbering.variants[part];
    const auto [place, is_new] = places.try_emplace({part, mesh.variant}, variants.size());
    if (is_new) {
      variants.push_back({mesh.variant});
    }
    VariantMeshes& variant = variants[place->second];
    variant.meshes.push_back(&mesh);
    variant.own = is_parts_own(mesh) ? &mesh : variant.own;
  }
}

// Sounds are numbered in the order of all_sounds().
Numbering number_from(const Character& character, std::uint32_t& next_sound) {
  Numbering numbering = {&character, make_skeleton(character.bones)};
  const auto ids = [&](Kind kind) -> IndexOf& {
    return numbering.ids[static_cast<std::size_t>(kind)];
  };
  for (const Bone* bone : numbering.skeleton.bones) {
    ids(Kind::bone).emplace(bone->id, static_cast<std::uint32_t>(ids(Kind::bone).size()));
  }
  add_ids(character.parts, ids(Kind::part));
  for (const Geometry& geometry : character.geometries) {
    add_ids(geometry.deforms, ids(Kind::deform));
  }
  add_ids(character.controls, ids(Kind::control));
  add_ids(character.constraints, ids(Kind::constraint));
  add_ids(character.outfits, ids(Kind::outfit));
  add_ids(character.props, ids(Kind::prop));
  add_ids(character.expressions, ids(Kind::expression));
  add_ids(character.poses, ids(Kind::pose));
  add_ids(character.clips, ids(Kind::clip), &Clip::name);
  add_ids(character.blends, ids(Kind::clip), &Blend::name);
  for (const Layer& layer : character.layers) {
    add_ids(layer.states, ids(Kind::state));
  }
  add_ids(character.parameters, ids(Kind::parameter));
  for (const Sound& sound : character.sounds) {
    ids(Kind::sound).emplace(sound.id, next_sound++);
  }
  add_ids(character.geometries, numbering.geometries);
  sort_into_variants(character, numbering);
  numbering.layout =
      ChannelLayout::of([&](Kind kind) { return static_cast<std::uint32_t>(ids(kind).size()); });

  add_ids(character.rigs, numbering.rig_ids);
  for (const Character& rig : character.rigs) {
    numbering.rigs.push_back(number_from(rig, next_sound));
  }
  return numbering;
}

}  // namespace

Numbering number(const Character& character) {
  std::uint32_t next_sound = 0;
  return number_from(character, next_sound);
}

Range add_list(RigDraft& draft, const Numbering& numbering, Kind kind,
               std::span<const std::string> ids) {
  const std::uint32_t first = next_row(draft.lists);
  for (const std::string& id : ids) {
    draft.lists.push_back(numbering.index(kind, id));
  }
  return rows_since(draft.lists, first);
}

std::uint32_t channel_index(const Numbering& numbering, const Channel& channel) {
  const std::optional<Kind> owner = owner_of(channel.property);
  return numbering.layout.channel(channel.property,
                                  owner ? numbering.index(*owner, channel.target) : 0);
}

float named_value(const Numbering& numbering, const Channel& channel, std::string_view name,
                  float value) {
  if (channel.property == Property::variant) {
    const auto& variants = numbering.variants[numbering.index(Kind::part, channel.target)];
    const auto found = std::ranges::find(variants, name, &VariantMeshes::name);
    return found == variants.end() ? -1 : static_cast<float>(found - variants.begin());
  }
  if (channel.property == Property::inherit) {
    return static_cast<float>(std::ranges::find(inherit_names, name) - inherit_names.begin());
  }
  if (channel.property == Property::clip || channel.property == Property::pose) {
    const Kind kind = channel.property == Property::clip ? Kind::clip : Kind::pose;
    return static_cast<float>(numbering.rig_of_prop(channel.target).optional_index(kind, name));
  }
  return value;
}

}  // namespace pliant
