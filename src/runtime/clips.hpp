// Playing a clip: its clock, and its curves.
#pragma once

#include <span>

#include "runtime/rig_data.hpp"

namespace pliant {

// Moves a clock on, and keeps it within one cycle so that it never loses precision.
double advance_clock(const ClipRow& clip, double clock, float seconds);

// Writes the channels that the clip has tracks for, and leaves the others.
void sample_clip(const RigData& rig, const ClipRow& clip, double clock, std::span<float> channels);

float sample_curve(std::span<const CurvePiece> pieces, float time);

}  // namespace pliant
