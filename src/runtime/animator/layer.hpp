// One layer of the animator: the clips that it is fading between, and their pose.
#pragma once

#include <array>
#include <span>

#include "runtime/animator/playhead.hpp"
#include "runtime/scratch.hpp"

namespace pliant {

// A clip, or nothing, that fades in over all the voices before it. Those play on, so a fade that is
// interrupted shows no jump.
struct Voice {
  Playhead playhead;
  float fade = 0;
  double faded = 0;     // seconds of the fade so far
  bool frozen = false;  // it stands for older voices, as a still pose
};

// With this many, the two oldest are frozen into one.
inline constexpr std::size_t max_voices = 4;

struct QueuedClip {
  Playhead playhead;
  float fade = 0;
};

struct LayerState {
  bool additive = false;
  float weight = 1;
  Buffer<std::uint8_t> moves_bone;  // for each bone; empty if it moves them all

  std::array<Voice, max_voices> voices;  // oldest first
  std::size_t voice_count = 1;
  // These two are empty until make_room_to_mix(), since many layers never need them.
  // For each voice, two rows of the way that each bone turns: from the layers below, if the layer
  // has only part of the weight, and from the voices before it.
  Buffer<float> turns;
  Buffer<float> frozen_pose;  // NaN where it lets the layers below through

  Buffer<QueuedClip> queue;
  std::int32_t state = -1;

  Voice& newest() { return voices[voice_count - 1]; }
  const Voice& newest() const { return voices[voice_count - 1]; }
};

LayerState make_layer(const RigData& rig, bool additive, float weight,
                      std::span<const std::uint32_t> bones);

// Must come before a fade, or a weight under 1. Only the first call allocates.
void make_room_to_mix(const RigData& rig, LayerState& layer);

void start_voice(LayerState& layer, const Playhead& playhead, float fade);

// Makes a voice in a layer of partial weight choose the short way anew, after its pose has jumped.
void forget_turns(LayerState& layer, std::size_t voice);

// Only the newest voice sends events.
void advance_voices(const Playback& playback, LayerState& layer, double seconds,
                    const EventSink& sink);

void apply_layer(const Playback& playback, LayerState& layer, std::span<float> channels,
                 Scratch scratch);

std::size_t scratch_for_mixing(const RigData& rig);

}  // namespace pliant
