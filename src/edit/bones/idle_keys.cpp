#include "edit/bones/idle_keys.hpp"

#include "character/lookup.hpp"
#include "edit/references.hpp"
#include "runtime/channels.hpp"

namespace pliant::edit {
namespace {

bool is_of_bone(const Channel& channel, const std::string& bone) {
  return owner_of(channel.property) == Kind::bone && channel.target == bone;
}

int retarget_keys(Character& character, const std::string& from, const std::string& to) {
  int count = 0;
  const auto retarget = [&](auto& holders) {
    for (auto& holder : holders) {
      const Channel wanted = {to, holder.channel.property};
      const auto has_it = [&](const auto& other) { return other.channel == wanted; };
      if (is_of_bone(holder.channel, from) && std::ranges::none_of(holders, has_it)) {
        holder.channel = wanted;
        ++count;
      }
    }
  };
  for_each_pose(character, retarget);
  std::ranges::for_each(character.clips, retarget, &Clip::tracks);
  return count;
}

}  // namespace

std::map<std::string, int> idle_keys_of(const Character& character) {
  std::map<std::string, int> counts;
  for_each_channel(character, [&](const Channel& channel) {
    if (owner_of(channel.property) == Kind::bone) {
      ++counts[channel.target];
    }
  });
  for (const Bone& bone : character.bones) {
    counts.erase(bone.id);
  }
  return counts;
}

std::string set_keys_aside(Character& character, const Bone& bone) {
  // Under another bone's id they would move that one, and under a name in use they would mingle.
  if (bone.name.empty() || find_by_id(character.bones, bone.name) != nullptr ||
      idle_keys_of(character).contains(bone.name)) {
    return bone.id;
  }
  retarget_keys(character, bone.id, bone.name);
  return bone.name;
}

int revive_keys(Character& character, const Bone& bone) {
  const bool are_idle = idle_keys_of(character).contains(bone.name);
  return are_idle ? retarget_keys(character, bone.name, bone.id) : 0;
}

void discard_idle_keys(Character& character, const std::string& name) {
  if (find_by_id(character.bones, name) == nullptr) {
    erase_channels(character, [&](const Channel& channel) { return is_of_bone(channel, name); });
  }
}

std::string free_bone_id(const Character& character, const std::string& wanted) {
  const std::map<std::string, int> idle = idle_keys_of(character);
  return first_free(wanted, [&](const std::string& id) {
    return idle.contains(id) || std::ranges::any_of(character.bones, [&](const Bone& bone) {
             return bone.id == id || bone.name == id;
           });
  });
}

}  // namespace pliant::edit
