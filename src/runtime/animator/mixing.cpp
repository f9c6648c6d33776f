#include "runtime/animator/mixing.hpp"

#include <cmath>
#include <limits>

namespace pliant {

void mix_channels(const RigData& rig, std::span<float> from, std::span<const float> to, float share,
                  std::span<float> turns) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    float way = to[i] - from[i];
    if (rig.blendings[i] == Blending::choice) {
      from[i] = share < 0.5F ? from[i] : to[i];
      continue;
    }
    if (rig.blendings[i] == Blending::angle) {
      float forgotten = 0;
      float& last_way = turns.empty() ? forgotten : turns[i / channels_in<Transform>];
      way -= 360 * std::floor((way - last_way) / 360 + 0.5F);
      last_way = std::isfinite(way) ? way : 0;
    }
    from[i] += way * share;
  }
}

void fill_neutral(const RigData& rig, std::span<float> pose) {
  for (std::size_t i = 0; i < pose.size(); ++i) {
    pose[i] = rig.blendings[i] == Blending::choice ? std::numeric_limits<float>::quiet_NaN()
                                                   : rig.rest_values[i];
  }
}

void add_channels(const RigData& rig, std::span<float> channels, std::span<const float> pose,
                  float share) {
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const float rest = rig.rest_values[i];
    if (rig.blendings[i] == Blending::choice) {
      channels[i] = share < 0.5F || std::isnan(pose[i]) ? channels[i] : pose[i];
    } else if (rig.blendings[i] == Blending::factor && rest != 0) {
      channels[i] *= 1 + (pose[i] / rest - 1) * share;
    } else {
      channels[i] += (pose[i] - rest) * share;
    }
  }
}

}  // namespace pliant
