#include "edit/parts/naming.hpp"

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/bones/idle_keys.hpp"
#include "edit/parts/layout.hpp"
#include "edit/parts/placing.hpp"
#include "edit/references.hpp"
#include "edit/removal.hpp"

namespace pliant::edit {
namespace {

// Empty if it has none.
std::string own_bone_of(const Character& character, const std::string& part) {
  const Layouts layouts = layouts_of(character, rest_pose_of(character));
  const auto found = layouts.find(part);
  return found == layouts.end() ? "" : found->second.own_bone;
}

void require_variant(const Character& character, const std::string& part,
                     const std::string& variant) {
  if (!has_variant(character, part, variant)) {
    throw Error("the part has no variant " + in_quotes(variant), "choose another");
  }
}

void redirect_variant(Character& character, const std::string& part, const std::string& from,
                      const std::string& to) {
  const Channel channel = {part, Property::variant};
  const auto redirect = [&](std::string& name) { name = name == from ? to : name; };
  redirect(get_by_id(character.parts, part, "part").variant);
  for_each_pose(character, [&](Pose& pose) {
    for (Delta& delta : pose) {
      if (delta.channel == channel) {
        redirect(delta.name);
      }
    }
  });
  for (Clip& clip : character.clips) {
    for (Track& track : clip.tracks) {
      if (track.channel == channel) {
        std::ranges::for_each(track.keys, redirect, &Key::name);
      }
    }
  }
}

// Gives each copy's id, by the original's.
std::map<std::string, std::string> copy_own_bones(Character& character, const std::string& part,
                                                  const std::string& top_id) {
  const RestPose pose = rest_pose_of(character);
  const Layouts layouts = layouts_of(character, pose);
  const std::string& top = layout_of(layouts, part).own_bone;
  const std::set<std::string> own = bones_of_part(layouts, pose, part);
  std::map<std::string, std::string> copies;
  const auto add_copy = [&](const std::string& id, const std::string& wanted) {
    Bone copy = pose.at(id).bone;
    copy.id = copies[id] = free_bone_id(character, wanted);
    copy.name.clear();
    character.bones.push_back(std::move(copy));
  };
  if (!top.empty()) {
    add_copy(top, top_id);
  }
  for (const std::string& id : own) {
    if (id != top) {
      add_copy(id, name_of(pose.at(id).bone));
    }
  }
  for (Bone& copy : std::span(character.bones).last(copies.size())) {
    copy.parent = copies.contains(copy.parent) ? copies.at(copy.parent) : copy.parent;
  }
  return copies;
}

std::string copy_geometry(Character& character, const std::string& id, const std::string& wanted,
                          const std::map<std::string, std::string>& bones) {
  Geometry copy = get_by_id(character.geometries, id, "geometry");
  copy.id = free_id(character.geometries, wanted);
  for (std::vector<Influence>& influences : copy.weights) {
    for (Influence& influence : influences) {
      influence.bone = bones.contains(influence.bone) ? bones.at(influence.bone) : influence.bone;
    }
  }
  return character.geometries.emplace_back(std::move(copy)).id;
}

}  // namespace

std::string free_part_id(const Character& character, const std::string& wanted) {
  return first_free(wanted, [&](const std::string& id) {
    const auto is_called_so = [&](const Part& part) { return part.id == id || part.name == id; };
    return std::ranges::any_of(character.parts, is_called_so) ||
           find_by_id(character.art, id) != nullptr ||
           find_by_id(character.geometries, id) != nullptr || free_bone_id(character, id) != id;
  });
}

void rename_part(Character& character, const std::string& part, const std::string& name,
                 Notes& notes) {
  Part& renamed = get_by_id(character.parts, part, "part");
  if (name.empty()) {
    throw Error("a part needs a name", "type one");
  }
  for (const Part& other : character.parts) {
    if (other.id != part && name_of(other) == name) {
      throw Error("another part is called " + in_quotes(name), "choose another name");
    }
  }
  const Bone* bone = find_by_id(character.bones, own_bone_of(character, part));
  const bool suits_bone = name.find('/') == std::string::npos &&
                          std::ranges::none_of(character.bones, [&](const Bone& each) {
                            return name_of(each) == name;
                          });
  if (bone != nullptr && name_of(*bone) == name_of(renamed) && suits_bone) {
    rename_bone(character, std::string(bone->id), name, notes);
  }
  renamed.name = name == part ? "" : name;
}

std::string duplicate_part(Character& character, const std::string& part) {
  Part copy = get_by_id(character.parts, part, "part");
  copy.id = free_part_id(character, name_of(copy));
  copy.name.clear();
  const std::map<std::string, std::string> bones = copy_own_bones(character, part, copy.id);
  std::map<std::string, std::string> geometries = {{"", ""}};
  for (const std::string& id : geometries_of_part(character, part)) {
    geometries[id] = copy_geometry(character, id, copy.id, bones);
  }
  for (Mesh mesh : std::vector(character.meshes)) {
    if (mesh.part == part) {
      mesh.part = copy.id;
      mesh.geometry = geometries.at(mesh.geometry);
      character.meshes.push_back(std::move(mesh));
    }
  }
  character.parts.insert(std::ranges::find(character.parts, part, &Part::id) + 1, copy);
  const auto aside = static_cast<float>(std::max(character.canvas.width / 40, 1));
  move_part(character, copy.id, {.shift = {aside, aside}, .alone = true});
  return copy.id;
}

void remove_part_and_bone(Character& character, const std::string& part) {
  const std::string bone = own_bone_of(character, part);
  remove_thing(character, Kind::part, part);
  int mentions = 0;
  for_each_id(character, Kind::bone,
              [&](const std::string& id) { mentions += id == bone ? 1 : 0; });
  const Bone* own = find_by_id(character.bones, bone);
  if (own != nullptr && mentions == 1 && !own->parent.empty()) {
    std::erase_if(character.bones, [&](const Bone& each) { return each.id == bone; });
  }
}

bool has_variant(const Character& character, const std::string& part, const std::string& variant) {
  return std::ranges::any_of(character.meshes, [&](const Mesh& mesh) {
    return mesh.part == part && mesh.variant == variant;
  });
}

void rename_variant(Character& character, const std::string& part, const std::string& variant,
                    const std::string& name) {
  require_variant(character, part, variant);
  if (name.empty() || (name != variant && has_variant(character, part, name))) {
    throw Error("each variant of a part needs a name of its own", "type another");
  }
  for (Mesh& mesh : character.meshes) {
    mesh.variant = mesh.part == part && mesh.variant == variant ? name : mesh.variant;
  }
  redirect_variant(character, part, variant, name);
}

void remove_variant(Character& character, const std::string& part, const std::string& variant) {
  require_variant(character, part, variant);
  remove_meshes(character,
                [&](const Mesh& mesh) { return mesh.part == part && mesh.variant == variant; });
  const auto other = std::ranges::find(character.meshes, part, &Mesh::part);
  if (other == character.meshes.end()) {
    throw Error("that is the part's only variant", "remove the part instead");
  }
  redirect_variant(character, part, variant, std::string(other->variant));
}

}  // namespace pliant::edit
