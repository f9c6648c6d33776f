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
  Buffer<float> parameters;
  // For each parameter, and within that each of the rig's layers: whether that layer is done with
  // it as a trigger. Every layer gets to see a trigger, but only once.
  Buffer<std::uint8_t> spent;
  Buffer<PoseState> poses;
};

Animator make_animator(const RigData& rig);

void assign_parameter(Animator& animator, std::uint32_t parameter, float value);

void enter_state(const RigData& rig, LayerState& layer, std::uint32_t state, float fade);

// Queued clips and transitions start at the very moment that they are due, within the step.
void advance_animator(const RigData& rig, Animator& animator, float seconds, EventSink sink);

void apply_animator(const RigData& rig, Animator& animator, std::span<float> channels,
                    Scratch scratch);

}  // namespace pliant
