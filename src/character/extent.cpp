#include "character/extent.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "character/sequences.hpp"
#include "pixels/rect.hpp"

namespace pliant {
namespace {

using PosesById = std::unordered_map<std::string_view, const Pose*>;

// Each step is baked into a key for every channel that any step of its sequence moves.
std::uint64_t baked_keys(const Sequence& sequence, const Clip& clip, const PosesById& poses) {
  std::set<const Pose*> struck;
  for (const Step& step : sequence.steps) {
    struck.insert(&step.changes);
    if (const auto pose = poses.find(step.pose); pose != poses.end()) {
      struck.insert(pose->second);
    }
  }
  std::set<std::pair<std::string_view, Property>> channels;
  for (const Pose* pose : struck) {
    for (const Delta& delta : *pose) {
      channels.emplace(delta.channel.target, delta.channel.property);
    }
  }
  // A duration that is no number is another fault, with a finding of its own.
  const double repeats = repeats_of(sequence, clip);
  const double counted = repeats > 1 ? std::min<double>(repeats, limits::keys.most + 1) : 1;
  return static_cast<std::uint64_t>(counted) * sequence.steps.size() *
         std::max<std::size_t>(channels.size(), 1);
}

std::uint64_t key_count(const Character& character) {
  PosesById poses;
  for (const NamedPose& pose : character.poses) {
    poses.emplace(pose.id, &pose.deltas);
  }
  std::uint64_t keys = 0;
  for (const Clip& clip : character.clips) {
    keys += clip.cues.size();
    for (const Track& track : clip.tracks) {
      keys += track.keys.size();
    }
    for (std::size_t i = 0; i < clip.sequences.size() && keys <= limits::keys.most; ++i) {
      keys += baked_keys(clip.sequences[i], clip, poses);
    }
  }
  return keys;
}

}  // namespace

void Extent::include(const Extent& rig) {
  bones = std::max(bones, rig.bones);
  parts = std::max(parts, rig.parts);
  vertices += rig.vertices;
  offsets += rig.offsets;
  keys += rig.keys;
  pixels += rig.pixels;
}

const Limit* Extent::passed_limit() const {
  for (const auto& [count, limit] :
       {std::pair(bones, &limits::bones), std::pair(parts, &limits::parts),
        std::pair(vertices, &limits::vertices), std::pair(offsets, &limits::offsets),
        std::pair(keys, &limits::keys), std::pair(pixels, &limits::pixels)}) {
    if (count > limit->most) {
      return limit;
    }
  }
  return nullptr;
}

Extent extent_of(const Character& character) {
  Extent extent = {.bones = character.bones.size(),
                   .parts = character.parts.size(),
                   .keys = key_count(character)};
  for (const Geometry& geometry : character.geometries) {
    extent.vertices += geometry.vertices.size();
    for (const Deform& deform : geometry.deforms) {
      extent.offsets += deform.offsets.size();
    }
  }
  for (const Art& art : character.art) {
    extent.pixels += pixel_count(whole(art.image));
  }
  for (const Character& rig : character.rigs) {
    extent.include(extent_of(rig));
  }
  return extent;
}

void require_within_limits(const Extent& extent) {
  if (const Limit* limit = extent.passed_limit()) {
    limit->require(limit->most + 1);
  }
}

}  // namespace pliant
