// Says what frames override as changes of their steps.
#include <algorithm>
#include <set>

#include "formats/cutout/read/amendments.hpp"

namespace pliant::cutout {
namespace {

// Where a pose has a say too, the format's rules decide between it and a frame.
std::set<ChannelKey> posed_channels(const Animation& animation, const Character& character) {
  std::set<ChannelKey> posed;
  for (const Reel& reel : animation.reels) {
    for (const Frame& frame : reel.frames) {
      const NamedPose* pose = find_by_id(character.poses, frame.pose);
      for (std::size_t i = 0; pose != nullptr && i < pose->deltas.size(); ++i) {
        posed.emplace(pose->deltas[i].channel.target, pose->deltas[i].channel.property);
      }
    }
  }
  return posed;
}

// The format's flips pass over whatever stands on the canvas.
bool hangs_on_roots(const Reading& reading) {
  const Character& character = reading.character;
  return std::cmp_equal(std::ranges::count(character.bones, "", &Bone::parent),
                        reading.roots.size()) &&
         std::ranges::count(character.props, "", &Prop::bone) == 0;
}

}  // namespace

void move_overrides_to_steps(Clip& clip, Animation& animation, const Reading& reading) {
  if (animation.reels.empty() || clip.sequences[0].muted || clip.sequences[0].weight == 0 ||
      animation.reels[0].length() < length_of(animation)) {
    return;
  }
  const std::set<ChannelKey> posed = posed_channels(animation, reading.character);
  animation.steps_flip = hangs_on_roots(reading);
  for (std::size_t i = 0; i < animation.reels[0].frames.size(); ++i) {
    Choices& overrides = animation.reels[0].frames[i].overrides;
    Pose& changes = clip.sequences[0].steps[i].changes;
    const auto move = [&](std::map<std::string, bool>& toggles, Property property,
                          const auto& things) {
      for (const auto& thing : things) {
        if (toggles.contains(thing.id) && !posed.contains({thing.id, property})) {
          changes.push_back({{thing.id, property}, toggles.at(thing.id) ? 1.0F : 0.0F});
          toggles.erase(thing.id);
        }
      }
    };
    move(overrides.overlays, Property::worn, reading.character.outfits);
    move(overrides.attached, Property::attached, reading.character.props);
    if (animation.steps_flip && overrides.flip_x) {
      changes.push_back({{"", Property::flip_x}, 1});
    }
    if (animation.steps_flip && overrides.flip_y) {
      changes.push_back({{"", Property::flip_y}, 1});
    }
  }
}

}  // namespace pliant::cutout
