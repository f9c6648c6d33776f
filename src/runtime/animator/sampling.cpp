#include "runtime/animator/sampling.hpp"

#include <algorithm>
#include <limits>

namespace pliant {
namespace {

float value_of(const CurvePiece& piece, float since) {
  const auto& [constant, linear, square, cube] = piece.coefficients;
  return constant + since * (linear + since * (square + since * cube));
}

}  // namespace

float sample_curve(std::span<const CurvePiece> pieces, float time) {
  const auto next = std::ranges::upper_bound(pieces.subspan(1), time, {}, &CurvePiece::start);
  const CurvePiece& piece = *(next - 1);
  return value_of(piece, std::max(time - piece.start, 0.0F));
}

void sample_clip(const RigData& rig, const ClipRow& clip, float time, std::span<float> channels) {
  if (clip.tracks.count == 0) {
    return;
  }
  time = confine(time, 0, std::numeric_limits<float>::max());
  const CurvePiece* const pieces = rig.pieces.data();
  const std::uint32_t* first_piece =
      &rig.slice_pieces[clip.first_slice + slice_at(clip, time) * clip.tracks.count];
  for (const TrackRow& track : rows(rig.tracks, clip.tracks)) {
    const CurvePiece* piece = pieces + *first_piece++;
    while (piece[1].start <= time) {
      ++piece;
    }
    channels[track.channel] = value_of(*piece, time - piece->start);
  }
}

// Gradient bands (Rune Skovbo Johansen, "Automated Semi-Procedural Animation for Character
// Locomotion", 2009). For points on a line, they are the plain mix of the two neighbours.
BlendWeights blend_weights(const RigData& rig, const ClipRow& blend,
                           std::span<const float> parameters) {
  const auto parameter = [&](std::int32_t index) { return index < 0 ? 0 : parameters[index]; };
  const Vec2 at = {parameter(blend.x_parameter), parameter(blend.y_parameter)};
  const std::span<const BlendPointRow> points = rows(rig.blend_points, blend.points);

  BlendWeights weights = {};
  float total = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    weights[i] = 1;
    for (const BlendPointRow& other : points) {
      const Vec2 across = other.at - points[i].at;
      if (across != Vec2{}) {
        const float way_there = dot(at - points[i].at, across) / dot(across, across);
        weights[i] = confine(1 - way_there, 0, weights[i]);
      }
    }
    total += weights[i];
  }
  if (total == 0) {  // only if the numbers overflowed
    return {1};
  }
  for (float& weight : weights) {
    weight /= total;
  }
  return weights;
}

}  // namespace pliant
