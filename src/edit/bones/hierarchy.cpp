#include "edit/bones/hierarchy.hpp"

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/bones/dependents.hpp"
#include "edit/bones/idle_keys.hpp"
#include "edit/bones/refit.hpp"

namespace pliant::edit {
namespace {

std::string count_text(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

void note_revived(int count, const Bone& bone, Notes& notes) {
  if (count > 0) {
    notes.push_back(in_quotes(name_of(bone)) + " took over " + count_text(count, "kept track"));
  }
}

// The character has its new bones, and `change` knows the old ones and their heirs.
void finish_restructuring(Character& character, const Refit& change, Notes& notes) {
  const RestPose after = rest_pose_of(character);
  std::size_t kept = 0;
  for (const auto& [id, heir] : change.heirs) {
    const std::string name = set_keys_aside(character, change.before.at(id).bone);
    kept += idle_keys_of(character)[name];
  }
  if (kept > 0) {
    notes.push_back("kept " + count_text(kept, "track") +
                    ", which a bone of the same name takes over");
  }
  mend_dependents(character, change, after, notes);
  refit(character, change);
}

// Ours for those that match, and free ones for the rest.
std::map<std::string, std::string> ids_for_skeleton(
    const Character& character, const std::vector<Bone>& skeleton,
    const std::map<std::string, std::string>& namesakes) {
  std::map<std::string, std::string> ids = {{"", ""}};
  for (const auto& [own, other] : namesakes) {
    ids[other] = own;
  }
  const std::map<std::string, int> idle = idle_keys_of(character);
  std::set<std::string> taken;
  for (const Bone& bone : skeleton) {
    if (!ids.contains(bone.id)) {
      ids[bone.id] = first_free(bone.id, [&](const std::string& id) {
        return taken.contains(id) || find_by_id(character.bones, id) != nullptr ||
               (idle.contains(id) && id != name_of(bone));
      });
      taken.insert(ids[bone.id]);
    }
  }
  return ids;
}

std::map<std::string, std::string> nearest_matched(
    const RestPose& before, const std::map<std::string, std::string>& namesakes,
    const std::string& root) {
  std::map<std::string, std::string> heirs;
  for (const auto& [id, was] : before) {
    std::string heir = id;
    while (!heir.empty() && !namesakes.contains(heir)) {
      heir = before.at(heir).bone.parent;
    }
    if (heir != id) {
      heirs[id] = heir.empty() ? root : heir;
    }
  }
  return heirs;
}

void note_matches(const Refit& change, Notes& notes) {
  constexpr std::size_t most_named = 6;
  std::string line = std::to_string(change.before.size() - change.heirs.size()) + " of " +
                     count_text(change.before.size(), "bone") + " found a namesake";
  for (std::size_t count = 0; const auto& [id, heir] : change.heirs) {
    if (count++ == most_named) {
      line += " and more";
      break;
    }
    line += (count == 1 ? "; none for " : ", ") + in_quotes(name_of(change.before.at(id).bone));
  }
  notes.push_back(std::move(line));
}

}  // namespace

void rename_bone(Character& character, const std::string& id, const std::string& name,
                 Notes& notes) {
  Bone& bone = get_by_id(character.bones, id, "bone");
  if (name.empty() || name.find('/') != std::string::npos) {
    throw Error("a bone needs a name, without a slash", "type another");
  }
  for (const Bone& other : character.bones) {
    if (other.id != id && other.parent == bone.parent && name_of(other) == name) {
      throw Error("another bone of that parent is called " + in_quotes(name),
                  "choose another name");
    }
  }
  const auto give_name = [&](Bone& named) { named.name = name == named.id ? "" : name; };
  for (const Prop& prop : character.props) {
    if (!prop.skin) {
      continue;
    }
    std::vector<Bone>& bones = get_by_id(character.rigs, prop.rig, "rig").bones;
    for (const auto& [own, namesake] : namesakes_of(bones, character.bones)) {
      if (namesake == id) {
        give_name(get_by_id(bones, own, "bone"));
      }
    }
  }
  give_name(bone);
  note_revived(revive_keys(character, bone), bone, notes);
}

void reparent_bone(Character& character, const std::string& id, const std::string& parent,
                   Notes& notes) {
  const Refit change = {rest_pose_of(character)};
  Bone& bone = get_by_id(character.bones, id, "bone");
  if (is_within(change.before, parent, id)) {
    throw Error(in_quotes(name_of(bone)) + " can't hang on itself, or on what hangs on it",
                "choose another parent");
  }
  if (!parent.empty() && is_flat(change.before.at(parent).world)) {
    throw Error("the parent is squashed flat", "give it scales other than 0");
  }
  bone.parent = parent;
  stand_bones(character, worlds_of(change.before));
  finish_restructuring(character, change, notes);
}

void remove_bone(Character& character, const std::string& id, Notes& notes) {
  Refit change = {rest_pose_of(character)};
  const std::string parent = rest_bone(change.before, id).bone.parent;
  std::erase_if(character.bones, [&](const Bone& bone) { return bone.id == id; });
  for (Bone& bone : character.bones) {
    bone.parent = bone.parent == id ? parent : bone.parent;
  }
  const auto root = std::ranges::find(character.bones, "", &Bone::parent);
  change.heirs[id] = parent.empty() && root != character.bones.end() ? root->id : parent;
  stand_bones(character, worlds_of(change.before));
  finish_restructuring(character, change, notes);
}

void rebind_skeleton(Character& character, const std::vector<Bone>& skeleton, Rebinding how,
                     Notes& notes) {
  const std::map<std::string, std::string> namesakes = namesakes_of(character.bones, skeleton);
  if (namesakes.empty()) {
    throw Error("no bone has a namesake in that skeleton",
                "rename bones to match it, or choose another");
  }
  Refit change = {rest_pose_of(character)};
  const std::map<std::string, std::string> ids = ids_for_skeleton(character, skeleton, namesakes);
  character.bones = skeleton;
  for (Bone& bone : character.bones) {
    const std::string name = name_of(bone);
    bone.id = ids.at(bone.id);
    bone.name = name == bone.id ? "" : name;
    bone.parent = ids.at(bone.parent);
    if (how.keeps_joints && namesakes.contains(bone.id)) {
      bone.length = change.before.at(bone.id).bone.length;
    }
  }
  for (const Bone& bone : character.bones) {
    // An id that is about to go must not be taken for a name that keys wait under.
    if (!change.before.contains(bone.name)) {
      note_revived(revive_keys(character, bone), bone, notes);
    }
  }
  if (how.keeps_joints) {
    stand_bones(character, worlds_of(change.before));
  }
  const Bone& root = *std::ranges::find(character.bones, "", &Bone::parent);
  change.heirs = nearest_matched(change.before, namesakes, root.id);
  note_matches(change, notes);
  finish_restructuring(character, change, notes);
}

}  // namespace pliant::edit
