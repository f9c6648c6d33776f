#include <pliant/bake.hpp>

#include <pliant/error.hpp>

#include <set>

#include "character/atlas.hpp"
#include "character/bake/draft.hpp"
#include "character/bake/motion.hpp"
#include "character/bake/numbering.hpp"
#include "character/bake/skin.hpp"
#include "character/check.hpp"
#include "character/names.hpp"

namespace pliant {
namespace {

// The art that meshes use, and where it lies on the pages.
struct PackedArt {
  std::vector<const Art*> art;
  IndexOf index_of;
  Atlas atlas;
};

PackedArt pack_used_art(const Character& character, int max_page_size) {
  std::set<std::string_view> used;
  for (const Mesh& mesh : character.meshes) {
    used.insert(mesh.art);
  }
  PackedArt packed;
  for (const Art& art : character.art) {
    if (used.contains(art.id)) {
      packed.index_of[art.id] = next_row(packed.art);
      packed.art.push_back(&art);
    }
  }
  packed.atlas = pack_atlas(packed.art, max_page_size);
  return packed;
}

void bake_mesh(const Mesh& mesh, const Character& character, const Numbering& numbering,
               const PackedArt& packed, RigDraft& draft) {
  const std::uint32_t geometry = numbering.geometries.at(mesh.geometry);
  const std::uint32_t art_index = packed.index_of.at(mesh.art);
  const Art& art = *packed.art[art_index];
  const auto& [page_index, region] = packed.atlas.regions[art_index];
  const Image& page = packed.atlas.pages[page_index];
  draft.meshes.push_back({geometry, static_cast<std::uint32_t>(page_index), next_row(draft.uvs)});

  const std::vector<Vec2>& vertices = character.geometries[geometry].vertices;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Vec2 in_art = mesh.uvs.empty() ? vertices[i] - art.origin : mesh.uvs[i];
    const double x = region.x + double{in_art.x} * region.width / art.image.width;
    const double y = region.y + double{in_art.y} * region.height / art.image.height;
    draft.uvs.push_back({static_cast<float>(x / page.width), static_cast<float>(y / page.height)});
  }
}

// Bones, parts and controls, with their rest values in the order of ChannelLayout.
void bake_channel_owners(const Character& character, const Numbering& numbering, RigDraft& draft) {
  const Skeleton& skeleton = numbering.skeleton;
  for (std::size_t i = 0; i < skeleton.bones.size(); ++i) {
    draft.bones.push_back({add_name(draft, name_of(*skeleton.bones[i])), skeleton.parents[i]});
    append(draft.rest_values, as_channels(skeleton.bones[i]->rest));
  }
  Range meshes;
  for (const Part& part : character.parts) {
    meshes = {meshes.end(), next_row(numbering.part_meshes[draft.parts.size()])};
    draft.parts.push_back({add_name(draft, name_of(part)), meshes});
    const auto& [red, green, blue, opacity] = part.color;
    const float variant = variant_value(numbering, part.id, part.variant);
    append(draft.rest_values, as_channels(PartValues{red, green, blue, opacity, 0, variant}));
  }
  for (const Control& control : character.controls) {
    draft.controls.push_back({add_name(draft, control.id), control.min, control.max});
    draft.rest_values.push_back(control.rest);
  }
  draft.rest_values.resize(draft.rest_values.size() + numbering.deforms.size());
}

}  // namespace

Baked bake(const Character& character, const BakeOptions& options) {
  if (options.max_page_size < 1) {
    throw Error("the largest page size is not positive", "use a size such as 4096");
  }
  require_sound(character);
  const Numbering numbering = number(character);
  PackedArt packed = pack_used_art(character, options.max_page_size);

  RigDraft draft = {character.canvas};
  bake_channel_owners(character, numbering, draft);
  for (const Geometry& geometry : character.geometries) {
    bake_geometry(geometry, numbering, draft);
  }
  for (const Mesh* mesh : numbering.part_meshes | std::views::join) {
    bake_mesh(*mesh, character, numbering, packed, draft);
  }
  for (const Clip& clip : character.clips) {
    bake_clip(clip, numbering, draft);
  }
  for (const Grid& grid : character.grids) {
    bake_grid(grid, numbering, draft);
  }
  for (const Image& page : packed.atlas.pages) {
    draft.pages.push_back(
        {static_cast<std::uint32_t>(page.width), static_cast<std::uint32_t>(page.height)});
  }

  std::string fault;
  std::optional<Rig> rig = Rig::load(write_rig(draft), &fault);
  if (!rig) {
    throw Error(fault);
  }
  return {std::move(*rig), std::move(packed.atlas.pages), std::move(packed.atlas.notices)};
}

}  // namespace pliant
