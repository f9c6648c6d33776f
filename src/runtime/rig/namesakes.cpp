#include "runtime/rig/namesakes.hpp"

namespace pliant {
namespace {

bool has_ancestor_named(const RigData& rig, std::int32_t bone, std::string_view name) {
  for (bone = rig.bones[bone].parent; bone >= 0; bone = rig.bones[bone].parent) {
    if (rig.name(rig.bones[bone].own_name) == name) {
      return true;
    }
  }
  return false;
}

// One rig may have bones between that the other lacks, so a name counts at any height.
bool is_closer_kin(const RigData& from, std::int32_t bone, const RigData& to, std::int32_t one,
                   std::int32_t other) {
  for (bone = from.bones[bone].parent; bone >= 0; bone = from.bones[bone].parent) {
    const std::string_view name = from.name(from.bones[bone].own_name);
    const bool one_has_it = has_ancestor_named(to, one, name);
    if (one_has_it != has_ancestor_named(to, other, name)) {
      return one_has_it;
    }
  }
  return false;
}

}  // namespace

std::vector<std::int32_t> find_namesakes(const RigData& from, const RigData& to) {
  std::vector<std::int32_t> namesakes(from.bones.size(), -1);
  for (std::int32_t bone = 0; from.has(Kind::bone, bone); ++bone) {
    std::int32_t& best = namesakes[bone];
    for (std::int32_t other = 0; to.has(Kind::bone, other); ++other) {
      if (to.name(to.bones[other].own_name) == from.name(from.bones[bone].own_name) &&
          (best < 0 || is_closer_kin(from, bone, to, other, best))) {
        best = other;
      }
    }
  }
  return namesakes;
}

}  // namespace pliant
