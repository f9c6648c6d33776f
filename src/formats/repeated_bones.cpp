#include "formats/repeated_bones.hpp"

#include <algorithm>

namespace pliant {
namespace {

// Where an influence goes among the merged ones of its geometry, and how far it pulls that one's
// point towards its own.
struct Merging {
  std::size_t place = 0;
  float share = 1;
  bool is_first = true;
};

std::vector<Merging> merge_influences(Geometry& geometry) {
  std::vector<Merging> mergings;
  std::size_t before = 0;
  for (std::vector<Influence>& influences : geometry.weights) {
    std::vector<Influence> merged;
    for (Influence& influence : influences) {
      const auto earlier = std::ranges::find(merged, influence.bone, &Influence::bone);
      Merging& merging = mergings.emplace_back(before + (earlier - merged.begin()));
      if (earlier == merged.end()) {
        merged.push_back(std::move(influence));
        continue;
      }
      earlier->weight += influence.weight;
      merging.is_first = false;
      merging.share = earlier->weight > 0 ? influence.weight / earlier->weight : 0;
      if (earlier->local && influence.local) {
        earlier->local = mix(*earlier->local, *influence.local, merging.share);
      }
    }
    influences = std::move(merged);
    before += influences.size();
  }
  return mergings;
}

void merge_offsets(const std::vector<Merging>& mergings, std::vector<Vec2>& offsets) {
  std::vector<Vec2> merged;
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    const auto [place, share, is_first] = mergings[i];
    if (is_first) {
      merged.push_back(offsets[i]);
    } else {
      merged[place] = mix(merged[place], offsets[i], share);
    }
  }
  offsets = std::move(merged);
}

}  // namespace

void merge_repeated_bones(Character& character) {
  for (Geometry& geometry : character.geometries) {
    const std::vector<Merging> mergings = merge_influences(geometry);
    for (Deform& deform : geometry.deforms) {
      if (deform.local && deform.offsets.size() == mergings.size()) {
        merge_offsets(mergings, deform.offsets);
      }
    }
  }
}

}  // namespace pliant
