#include "runtime/clips.hpp"

#include <algorithm>
#include <cmath>

namespace pliant {

double advance_clock(const ClipRow& clip, double clock, float seconds) {
  const double duration = clip.duration;
  if (clip.loop == LoopMode::once || duration == 0) {
    return std::min(clock + seconds, duration);
  }
  return std::fmod(clock + seconds, clip.loop == LoopMode::ping_pong ? 2 * duration : duration);
}

void sample_clip(const RigData& rig, const ClipRow& clip, double clock, std::span<float> channels) {
  // Only a ping-pong clock passes the duration.
  const auto time = static_cast<float>(std::min(clock, 2.0 * clip.duration - clock));
  for (const TrackRow& track : rows(rig.tracks, clip.tracks)) {
    channels[track.channel] = sample_curve(rows(rig.pieces, track.pieces), time);
  }
}

float sample_curve(std::span<const CurvePiece> pieces, float time) {
  const auto next = std::ranges::upper_bound(pieces.subspan(1), time, {}, &CurvePiece::start);
  const CurvePiece& piece = *(next - 1);
  const float since = std::max(time - piece.start, 0.0F);
  const auto& [constant, linear, square, cube] = piece.coefficients;
  return constant + since * (linear + since * (square + since * cube));
}

}  // namespace pliant
