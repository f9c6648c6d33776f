// Reading clips at a time.
#pragma once

#include <array>
#include <span>

#include "runtime/rig_data.hpp"

namespace pliant {

float sample_curve(std::span<const CurvePiece> pieces, float time);

// Writes the channels that the clip has tracks for, and leaves the others. Each gets the bits of
// sample_curve(), without its search.
void sample_clip(const RigData& rig, const ClipRow& clip, float time, std::span<float> channels);

// For each of a blend's points. They sum to 1.
using BlendWeights = std::array<float, max_blend_points>;

BlendWeights blend_weights(const RigData& rig, const ClipRow& blend,
                           std::span<const float> parameters);

}  // namespace pliant
