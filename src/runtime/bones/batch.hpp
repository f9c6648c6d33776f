// What is done to all of an actor's bones alike, a vector of them at a time. Both functions run on
// to the end of a vector, so their arrays must come from a Scratch or a LaneBuffer.
#pragma once

#include <span>

#include "runtime/channels.hpp"

namespace pliant {

// A matrix without its origin.
struct Axes {
  Vec2 x_axis;
  Vec2 y_axis;
};

// For each bone, the bits of to_affine() of its channels.
void find_local_axes(const ChannelLayout& layout, const float* channels, std::span<Axes> axes);

// For each bone, the bits of `outer` times its matrix.
void transform_bones(const Affine& outer, std::span<const Affine> matrices, Affine* results);

}  // namespace pliant
