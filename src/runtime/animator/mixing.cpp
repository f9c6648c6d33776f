#include "runtime/animator/mixing.hpp"

#include <cmath>
#include <limits>

namespace pliant {
namespace {

// The loops of this file choose without branching, so that the compiler makes vectors of them.

void mix_straight(std::span<const Blending> blendings, std::span<float> from,
                  std::span<const float> to, float share) {
  const bool has_switched = share >= 0.5F;
  for (std::size_t i = 0; i < blendings.size(); ++i) {
    const float mixed = from[i] + (to[i] - from[i]) * share;
    const float switched = has_switched ? to[i] : from[i];
    from[i] = blendings[i] == Blending::choice ? switched : mixed;
  }
}

}  // namespace

void mix_channels(const RigData& rig, std::span<float> from, std::span<const float> to, float share,
                  std::span<float> turns) {
  const std::span<const Blending> blendings = rig.blendings;
  const std::size_t rotations = rig.layout.channel<Property::rotation>();
  const std::size_t after = rotations + rig.bones.size();
  mix_straight(blendings.first(rotations), from, to, share);
  for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
    const float last_way = turns.empty() ? 0 : turns[bone];
    float way = to[rotations + bone] - from[rotations + bone];
    if (std::abs(way - last_way) >= 180) {
      way -= 360 * std::floor((way - last_way) / 360 + 0.5F);
    }
    if (!turns.empty()) {
      turns[bone] = std::isfinite(way) ? way : 0;
    }
    from[rotations + bone] += way * share;
  }
  mix_straight(blendings.subspan(after), from.subspan(after), to.subspan(after), share);
}

void fill_neutral(const RigData& rig, std::span<float> pose) {
  const std::span<const Blending> blendings = rig.blendings;
  for (std::size_t i = 0; i < pose.size(); ++i) {
    const float rest = rig.rest_values[i];
    pose[i] = blendings[i] == Blending::choice ? std::numeric_limits<float>::quiet_NaN() : rest;
  }
}

void add_channels(const RigData& rig, std::span<float> channels, std::span<const float> pose,
                  float share) {
  const std::span<const Blending> blendings = rig.blendings;
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const float rest = rig.rest_values[i];
    const float below = channels[i];
    const float chosen_value = share < 0.5F || std::isnan(pose[i]) ? below : pose[i];
    const float scaled = below * (1 + (pose[i] / rest - 1) * share);
    const float added = below + (pose[i] - rest) * share;
    const float blended = blendings[i] == Blending::factor && rest != 0 ? scaled : added;
    channels[i] = blendings[i] == Blending::choice ? chosen_value : blended;
  }
}

}  // namespace pliant
