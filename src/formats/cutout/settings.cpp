#include "formats/cutout/settings.hpp"

#include <ranges>

#include "formats/cutout/folder.hpp"

namespace pliant::cutout {
namespace {

bool changes_nothing(const Delta& delta) {
  const Property property = delta.channel.property;
  if (property == Property::worn || property == Property::attached) {
    return delta.value < 0;
  }
  const bool counts_from_rest = blending_of(property) != Blending::choice ||
                                property == Property::depth || property == Property::flip_x ||
                                property == Property::flip_y;
  return counts_from_rest && delta.value == neutral_value(property);
}

}  // namespace

Settings settings_of(const Pose& pose) {
  Settings settings;
  for (const Delta& delta : pose) {
    settings[{delta.channel.target, delta.channel.property}] = delta;
  }
  std::erase_if(settings, [](const auto& entry) { return changes_nothing(entry.second); });
  return settings;
}

Settings settings_of(const Step& step, const Character& character) {
  const NamedPose* named = find_by_id(character.poses, step.pose);
  Pose pose = named != nullptr ? named->deltas : Pose();
  pose.insert(pose.end(), step.changes.begin(), step.changes.end());
  return settings_of(pose);
}

Pose pose_from(const Settings& settings) {
  const auto deltas = settings | std::views::values;
  return {deltas.begin(), deltas.end()};
}

std::set<ChannelKey> changed_channels(const Settings& before, const Settings& now) {
  std::set<ChannelKey> changed;
  const auto compare = [&](const Settings& one, const Settings& other) {
    for (const auto& [channel, delta] : one) {
      const auto twin = other.find(channel);
      if (twin == other.end() || twin->second.value != delta.value ||
          twin->second.name != delta.name) {
        changed.insert(channel);
      }
    }
  };
  compare(before, now);
  compare(now, before);
  return changed;
}

}  // namespace pliant::cutout
