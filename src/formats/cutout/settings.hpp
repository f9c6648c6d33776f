// A pose by its channels, for comparing one with another.
#pragma once

#include <map>
#include <set>

#include "formats/cutout/stance.hpp"

namespace pliant::cutout {

using Settings = std::map<ChannelKey, Delta>;

// Without the deltas that change nothing. Of two on one channel, the later counts.
Settings settings_of(const Pose& pose);

// The step's changes, on top of the pose that it names.
Settings settings_of(const Step& step, const Character& character);

Pose pose_from(const Settings& settings);

std::set<ChannelKey> changed_channels(const Settings& before, const Settings& now);

inline bool is_same_pose(const Settings& one, const Settings& other) {
  return changed_channels(one, other).empty();
}

}  // namespace pliant::cutout
