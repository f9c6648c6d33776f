#include <pliant/bake.hpp>

#include <pliant/error.hpp>

#include <set>

#include "character/assets.hpp"
#include "character/bake/stages.hpp"
#include "character/bake/tables.hpp"
#include "character/check.hpp"
#include "character/rig_file.hpp"

namespace pliant {
namespace {

void list_used_art(const Character& character, std::vector<const Art*>& used) {
  std::set<std::string_view> ids;
  for (const Mesh& mesh : character.meshes) {
    ids.insert(mesh.art);
  }
  for (const Art& art : character.art) {
    if (ids.contains(art.id)) {
      used.push_back(&art);
    }
  }
  for (const Character& rig : character.rigs) {
    list_used_art(rig, used);
  }
}

RigDraft bake_tables(const Numbering& numbering, const PackedArt& packed, CurveCache& curves) {
  const Character& character = *numbering.character;
  RigDraft draft = {character.canvas, {{character.outline, character.life}}};
  // What no stage writes is an outfit's or a prop's.
  draft.rest_values.resize(numbering.layout.size(), as_dressed);
  set_rest(draft, numbering.layout.channel(Property::flip_x),
           CharacterValues{.strength = character.strength});

  bake_bones(numbering, draft);
  bake_drawing(numbering, packed, draft);
  bake_controls(numbering, draft);
  bake_clips(numbering, curves, draft);
  bake_animator(numbering, draft);
  bake_dress(numbering, draft);
  for (const Numbering& rig : numbering.rigs) {
    draft.rig_files.push_back(append(draft.rig_bytes, rig_file(bake_tables(rig, packed, curves))));
  }
  return draft;
}

}  // namespace

std::vector<const Art*> used_art(const Character& character) {
  std::vector<const Art*> used;
  list_used_art(character, used);
  return used;
}

Rig bake_rig(const Numbering& numbering, const Atlas& atlas, SoundFiles sound_files,
             CurveCache& curves) {
  const Character& character = *numbering.character;
  PackedArt packed = {.atlas = atlas};
  for (const Art* art : used_art(character)) {
    packed.index_of.emplace(art, packed.index_of.size());
  }
  curves.start_bake();
  RigDraft draft = bake_tables(numbering, packed, curves);
  for (const Image& page : atlas.pages) {
    draft.pages.push_back(
        {static_cast<std::uint32_t>(page.width), static_cast<std::uint32_t>(page.height)});
  }
  for (const auto& [id, sound] : all_sounds(character)) {
    const std::size_t size = sound_files == SoundFiles::kept ? sound->file.size() : 0;
    draft.sounds.push_back(
        {add_name(draft, id), append(draft.sound_bytes, std::span(sound->file).first(size))});
  }

  std::string fault;
  std::optional<Rig> rig = Rig::load(rig_file(draft), &fault);
  if (!rig) {
    throw Error(fault);
  }
  return std::move(*rig);
}

Baked bake(const Character& character, const BakeOptions& options) {
  if (options.max_page_size < 1) {
    throw Error("the largest page size is not positive", "use a size such as 4096");
  }
  require_sound(character);
  Atlas atlas = pack_atlas(used_art(character), options.max_page_size);
  CurveCache curves;
  Rig rig = bake_rig(number(character), atlas, SoundFiles::kept, curves);
  return {std::move(rig), std::move(atlas.pages), std::move(atlas.notices)};
}

}  // namespace pliant
