#include "edit/bones/mirror.hpp"

#include <array>

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "character/skeleton.hpp"
#include "edit/bones/idle_keys.hpp"
#include "edit/bones/refit.hpp"
#include "edit/words.hpp"
#include "pixels/rect.hpp"

namespace pliant::edit {
namespace {

// Of the bones with the other side's name, the child of `parent`, or else the only one.
const Bone* twin_of(const Character& character, const Bone& bone, const std::string& parent) {
  const std::optional<std::string> name = name_on_other_side(name_of(bone));
  std::vector<const Bone*> named;
  for (const Bone& other : character.bones) {
    if (name_of(other) == name) {
      if (other.parent == parent) {
        return &other;
      }
      named.push_back(&other);
    }
  }
  return named.size() == 1 ? named[0] : nullptr;
}

struct MirrorLine {
  float x = 0;
  std::string parent;  // of the twin
};

MirrorLine mirror_line_of(const Character& character, const RestPose& pose, const Bone& bone) {
  const auto parent = pose.find(bone.parent);
  // A root in the corner, as a sheet's is, says nothing of where the middle lies.
  if (parent == pose.end() || parent->second.head_in_world() == Vec2{}) {
    return {middle_of(character.canvas).x, bone.parent};
  }
  const Bone* twin = twin_of(character, parent->second.bone, parent->second.bone.parent);
  const std::string& other = twin != nullptr ? twin->id : bone.parent;
  return {(parent->second.world.origin.x + pose.at(other).world.origin.x) / 2, other};
}

// It is turned over once more, so that it needs no negative scale.
Affine mirrored_bone(const Affine& world, float line) {
  return {{-world.x_axis.x, world.x_axis.y},
          {world.y_axis.x, -world.y_axis.y},
          {2 * line - world.origin.x, world.origin.y}};
}

std::string add_twin(Character& character, Bone bone, const std::string& parent, Notes& notes) {
  const std::string name = name_on_other_side(name_of(bone)).value_or("");
  bone.id = free_bone_id(character, name);
  bone.name.clear();
  bone.parent = parent;
  character.bones.push_back(bone);
  rename_bone(character, bone.id, name, notes);
  return bone.id;
}

}  // namespace

std::optional<std::string> name_on_other_side(const std::string& name) {
  constexpr auto sides = std::to_array<std::string_view>(
      {"left", "right", "Left", "Right", "LEFT", "RIGHT", "l", "r", "L", "R"});
  for (const std::string_view word : words_of(name)) {
    if (const auto* side = std::ranges::find(sides, word); side != sides.end()) {
      const auto place = static_cast<std::size_t>(word.data() - name.data());
      return std::string(name).replace(place, word.size(), sides[(side - sides.begin()) ^ 1]);
    }
  }
  return std::nullopt;
}

std::string mirror_bones(Character& character, const std::string& id, Notes& notes) {
  const RestPose before = rest_pose_of(character);
  const RestBone& top = rest_bone(before, id);
  const MirrorLine line = mirror_line_of(character, before, top.bone);
  const float head_side = top.head_in_world().x - line.x;
  const float side = std::abs(head_side) >= 1 ? head_side : top.tip_in_world().x - line.x;
  if (std::abs(side) < 1) {
    throw Error(in_quotes(name_of(top.bone)) + " is its own mirror image",
                "choose a bone that lies to one side of its parent");
  }
  std::vector<std::string> originals;  // parents first
  for (const Bone* bone : make_skeleton(character.bones).bones) {
    if (is_within(before, bone->id, id)) {
      originals.push_back(bone->id);
    }
  }

  Worlds worlds = worlds_of(before);
  std::map<std::string, std::string> twins = {{top.bone.parent, line.parent}};
  for (const std::string& original : originals) {
    const RestBone& was = before.at(original);
    if (!name_on_other_side(name_of(was.bone))) {
      rename_bone(character, original, name_of(was.bone) + (side < 0 ? "_left" : "_right"), notes);
    }
    const Bone bone = get_by_id(character.bones, original, "bone");
    const std::string parent = twins.at(bone.parent);
    const Bone* found = twin_of(character, bone, parent);
    if (found != nullptr && std::ranges::count(originals, found->id) > 0) {
      throw Error("both sides hang on " + in_quotes(name_of(top.bone)),
                  "choose the top bone of one side");
    }
    const std::string twin =
        found != nullptr ? found->id : add_twin(character, bone, parent, notes);
    get_by_id(character.bones, twin, "bone").length = bone.length;
    worlds[twin] = mirrored_bone(was.world, line.x);
    twins[original] = twin;
  }
  stand_bones(character, worlds);
  refit(character, {before});
  return twins.at(id);
}

}  // namespace pliant::edit
