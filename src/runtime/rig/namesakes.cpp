#include "runtime/rig/namesakes.hpp"

#include <algorithm>
#include <compare>

namespace pliant {
namespace {

// How alike the ancestors of two bones of one name are.
struct Kinship {
  int shared_run = -1;  // ancestors with the same names, one after another; one more if that is all
  // A bit for each of the first bone's ancestors, the nearest highest, whose name the second has at
  // any height. One rig may have bones between that the other lacks.
  std::uint32_t shared_names = 0;

  friend auto operator<=>(const Kinship&, const Kinship&) = default;
};

std::string_view own_name(const RigData& rig, std::int32_t bone) {
  return rig.name(rig.bones[bone].own_name);
}

bool has_ancestor_named(const RigData& rig, std::int32_t bone, std::string_view name) {
  for (bone = rig.bones[bone].parent; bone >= 0; bone = rig.bones[bone].parent) {
    if (own_name(rig, bone) == name) {
      return true;
    }
  }
  return false;
}

Kinship kinship_of(const RigData& from, std::int32_t bone, const RigData& to, std::int32_t other) {
  Kinship kinship = {0, 0};
  std::int32_t ancestor = from.bones[bone].parent;
  for (std::uint32_t bit = 1U << 15; ancestor >= 0 && bit != 0; bit >>= 1) {
    kinship.shared_names |= has_ancestor_named(to, other, own_name(from, ancestor)) ? bit : 0;
    ancestor = from.bones[ancestor].parent;
  }
  for (; bone >= 0 && other >= 0 && own_name(from, bone) == own_name(to, other);
       ++kinship.shared_run) {
    bone = from.bones[bone].parent;
    other = to.bones[other].parent;
  }
  kinship.shared_run += bone < 0 && other < 0 ? 1 : 0;
  return kinship;
}

}  // namespace

Buffer<std::int32_t> find_namesakes(const RigData& from, const RigData& to) {
  Buffer<std::int32_t> namesakes(from.bones.size(), -1);
  Buffer<Kinship> kinships(from.bones.size());
  Buffer<std::int32_t> taken_by(to.bones.size(), -1);
  for (std::int32_t bone = 0; from.has(Kind::bone, bone); ++bone) {
    std::int32_t best = -1;
    for (std::int32_t other = 0; to.has(Kind::bone, other); ++other) {
      if (own_name(to, other) == own_name(from, bone)) {
        const Kinship kinship = kinship_of(from, bone, to, other);
        best = kinship > kinships[bone] ? other : best;
        kinships[bone] = std::max(kinship, kinships[bone]);
      }
    }
    // Of twins that want the same bone, the closer kin gets it, and the other none.
    const std::int32_t rival = best >= 0 ? taken_by[best] : -1;
    if (best >= 0 && (rival < 0 || kinships[bone] > kinships[rival])) {
      if (rival >= 0) {
        namesakes[rival] = -1;
      }
      namesakes[bone] = best;
      taken_by[best] = bone;
    }
  }
  return namesakes;
}

}  // namespace pliant
