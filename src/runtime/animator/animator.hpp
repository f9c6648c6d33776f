// Decides what each layer plays, and lays the layers and poses over the channels.
#pragma once

#include <span>
#include <vector>

#include "runtime/animator/layer.hpp"

namespace pliant {

struct PoseState {
  float weight = 0;
  bool struck = false;  // its cues have been sent
};

struct Animator {
  std::vector<LayerState> layers;
  std::vector<float> parameters;
  // For each parameter: the last layer to take it as a trigger in this update, or -1. Every layer
  // gets to see a trigger, but only once.
  std::vector<std::int32_t> taken_by;
  std::vector<PoseState> poses;
  MixBuffers buffers;
};

Animator make_animator(const RigData& rig);

void enter_state(const RigData& rig, LayerState& layer, std::uint32_t state, float fade);

// Queued clips and transitions start at the very moment that they are due, within the step.
void advance_animator(const RigData& rig, Animator& animator, float seconds, EventSink sink);

void apply_animator(const RigData& rig, Animator& animator, std::span<float> channels);

}  // namespace pliant
