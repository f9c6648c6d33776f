#include "rigger/grids.hpp"

#include <algorithm>

#include "geometry/rounding.hpp"

namespace pliant {

Delta weight_delta(const std::string& deform, float weight) {
  return {{deform, Property::weight}, rounded(weight, 4)};
}

Grid sampled_grid(std::string id, GridAxis first, GridAxis second,
                  const std::function<Pose(float, float)>& pose_at) {
  std::vector<Pose> poses;
  for (const float slow : second.stops) {
    for (const float fast : first.stops) {
      poses.push_back(pose_at(fast, slow));
    }
  }
  return {std::move(id), {std::move(first), std::move(second)}, std::move(poses)};
}

bool has_deform(const Character& character, const std::string& id) {
  return std::ranges::any_of(character.geometries, [&](const Geometry& geometry) {
    return std::ranges::count(geometry.deforms, id, &Deform::id) > 0;
  });
}

void add_grid(Character& character, Grid grid) {
  const auto is_idle = [&](const Delta& delta) {
    const std::string& target = delta.channel.target;
    if (delta.channel.property == Property::opacity) {
      return delta.value == 1 || std::ranges::count(character.parts, target, &Part::id) == 0;
    }
    return delta.value == 0 ||
           (delta.channel.property == Property::weight && !has_deform(character, target));
  };
  for (Pose& pose : grid.poses) {
    std::erase_if(pose, is_idle);
  }
  if (!std::ranges::all_of(grid.poses, &Pose::empty)) {
    character.grids.push_back(std::move(grid));
  }
}

}  // namespace pliant
