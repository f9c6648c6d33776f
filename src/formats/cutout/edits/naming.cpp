// Calls what an editor has added by the names that it will have in the files.
#include <algorithm>
#include <ranges>

#include "character/names.hpp"
#include "formats/cutout/edits/terms.hpp"
#include "formats/cutout/write/writing.hpp"

namespace pliant::cutout {
namespace {

// Every mention of the bones, parts or outfits, in so far as the format can hold it.
std::vector<std::string*> mentions_of(Kind kind, Character& character) {
  std::vector<std::string*> ids;
  const auto add = [&](Kind mentioned, auto&& holders, auto member) {
    for (auto& holder : holders) {
      if (mentioned == kind) {
        ids.push_back(&(holder.*member));
      }
    }
  };
  const auto add_targets = [&](Pose& pose) {
    for (Delta& delta : pose) {
      if (owner_of(delta.channel.property) == kind) {
        ids.push_back(&delta.channel.target);
      }
    }
  };
  add(Kind::bone, character.bones, &Bone::id);
  add(Kind::bone, character.bones, &Bone::parent);
  add(Kind::bone, character.props, &Prop::bone);
  add(Kind::part, character.parts, &Part::id);
  add(Kind::part, character.meshes, &Mesh::part);
  add(Kind::part, character.props, &Prop::over);
  add(Kind::outfit, character.outfits, &Outfit::id);
  add(Kind::outfit, character.meshes, &Mesh::outfit);
  for (Geometry& geometry : character.geometries) {
    add(Kind::bone, geometry.weights | std::views::join, &Influence::bone);
  }
  for (Prop& prop : character.props) {
    add(Kind::part, prop.places, &PartPlace::over);
  }
  std::ranges::for_each(character.poses, add_targets, &NamedPose::deltas);
  for (Clip& clip : character.clips) {
    for (Sequence& sequence : clip.sequences) {
      std::ranges::for_each(sequence.steps, add_targets, &Step::changes);
    }
  }
  return ids;
}

// Unless one of `things` has that id.
void change_id(Kind kind, const std::string& id, const std::string& wanted, const auto& things,
               Character& character) {
  if (find_by_id(things, wanted) != nullptr) {
    return;
  }
  // They are all found first, since `id` may be one of them.
  std::vector<std::string*> mentions = mentions_of(kind, character);
  std::erase_if(mentions, [&](const std::string* mention) { return *mention != id; });
  for (std::string* mention : mentions) {
    *mention = wanted;
  }
}

// An editor gives a new part a bone with its id, which needs no joint while nothing hangs on it.
bool is_only_for_part(const Bone& bone, const Translation& translation) {
  const Character& character = translation.terms.character;
  return find_by_id(translation.read.bones, bone.id) == nullptr && bone.name.empty() &&
         !bone.parent.empty() && std::ranges::count(character.bones, bone.id, &Bone::parent) == 0 &&
         std::ranges::count(character.props, bone.id, &Prop::bone) == 0;
}

}  // namespace

void take_new_names(Translation& translation) {
  Character& character = translation.terms.character;
  const Character& read = translation.read;
  for (Part& part : character.parts) {
    if (find_by_id(read.parts, part.id) != nullptr) {
      continue;
    }
    const Bone* bone = find_by_id(character.bones, part.id);
    change_id(Kind::part, part.id, name_of(part), character.parts, character);
    part.name.clear();
    if (bone != nullptr && is_only_for_part(*bone, translation)) {
      change_id(Kind::bone, bone->id, part_bone(part.id), character.bones, character);
    }
  }
  for (Bone& bone : character.bones) {
    if (find_by_id(read.bones, bone.id) == nullptr) {
      change_id(Kind::bone, bone.id, name_of(bone), character.bones, character);
      bone.name.clear();
    }
  }
  for (const Outfit& outfit : character.outfits) {
    if (find_by_id(read.outfits, outfit.id) == nullptr) {
      change_id(Kind::outfit, outfit.id, overlay_name(outfit.id), character.outfits, character);
    }
  }
}

}  // namespace pliant::cutout
