#include "runtime/animator/layer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/animator/mixing.hpp"
#include "runtime/animator/sampling.hpp"

namespace pliant {
namespace {

constexpr std::size_t turn_rows = 2 * max_voices;

// Each has a float for every channel.
struct MixBuffers {
  std::span<float> pose;
  std::span<float> voice;
  std::span<float> clip;
  std::span<float> member;  // only in a rig with blends
};

std::span<float> turn_row(LayerState& layer, std::size_t row) {
  const std::size_t bones = layer.turns.size() / turn_rows;
  return std::span(layer.turns).subspan(row * bones, bones);
}

std::span<float> weight_turns(LayerState& layer, std::size_t voice) {
  return turn_row(layer, 2 * voice);
}
std::span<float> fade_turns(LayerState& layer, std::size_t voice) {
  return turn_row(layer, 2 * voice + 1);
}

void drop_voices(LayerState& layer, std::size_t first, std::size_t count) {
  for (std::size_t voice = first + count; voice < layer.voice_count; ++voice) {
    layer.voices[voice - count] = layer.voices[voice];
    std::ranges::copy(weight_turns(layer, voice), weight_turns(layer, voice - count).begin());
    std::ranges::copy(fade_turns(layer, voice), fade_turns(layer, voice - count).begin());
  }
  layer.voice_count -= count;
}

float share_of(const Voice& voice) { return static_cast<float>(voice.faded / voice.fade); }

// The voice whose loss would show least.
std::size_t faintest_voice(const LayerState& layer) {
  std::size_t faintest = 0;
  float least = 1 - share_of(layer.voices[1]);
  for (std::size_t index = 1; index < layer.voice_count; ++index) {
    faintest = share_of(layer.voices[index]) < least ? index : faintest;
    least = std::min(share_of(layer.voices[index]), least);
  }
  return faintest;
}

// Where a layer's voices start from: what shows through them.
struct Underlay {
  const RigData& rig;
  bool additive = false;
  std::span<const float> channels;

  void copy_to(std::span<float> pose) const {
    if (additive) {
      fill_neutral(rig, pose);
    } else {
      std::ranges::copy(channels, pose.begin());
    }
  }
};

void sample_blend(const Playback& playback, const Playhead& playhead, const Underlay& underlay,
                  std::span<float> member_pose, std::span<float> pose) {
  const RigData& rig = playback.rig;
  const ClipRow& blend = rig.clips[playhead.clip];
  const BlendWeights weights = blend_weights(rig, blend, playback.parameters);
  float total = 0;
  for (std::uint32_t i = 0; i < blend.points.count; ++i) {
    if (weights[i] == 0) {
      continue;
    }
    const ClipRow& member = rig.clips[rig.blend_points[blend.points.first + i].clip];
    const auto time = static_cast<float>(shown_position(rig, playhead) * member.duration);
    if (total == 0) {
      sample_clip(rig, member, time, pose);
    } else {
      underlay.copy_to(member_pose);
      sample_clip(rig, member, time, member_pose);
      mix_channels(rig, pose, member_pose, weights[i] / (total + weights[i]));
    }
    total += weights[i];
  }
}

bool is_plain_clip(const RigData& rig, const Voice& voice) {
  return !voice.frozen && voice.playhead.clip >= 0 &&
         rig.clips[voice.playhead.clip].points.count == 0;
}

// Whether the voice simply replaces what its clip has tracks for.
bool is_whole_clip(const RigData& rig, const LayerState& layer, const Voice& voice) {
  return !layer.additive && layer.weight == 1 && layer.moves_bone.empty() &&
         is_plain_clip(rig, voice);
}

void sample_plain_clip(const RigData& rig, const Playhead& playhead, std::span<float> pose) {
  sample_clip(rig, rig.clips[playhead.clip], static_cast<float>(shown_position(rig, playhead)),
              pose);
}

// The voice's clip or blend alone, within the layer's mask.
void sample_masked(const Playback& playback, const LayerState& layer, const Voice& voice,
                   std::span<const float> below, MixBuffers& buffers) {
  const RigData& rig = playback.rig;
  const Underlay underlay = {rig, layer.additive, below};
  underlay.copy_to(buffers.clip);
  if (is_plain_clip(rig, voice)) {
    sample_plain_clip(rig, voice.playhead, buffers.clip);
  } else {
    sample_blend(playback, voice.playhead, underlay, buffers.member, buffers.clip);
  }
  const std::span<const float> unmoved = layer.additive ? rig.rest_values : below;
  for (std::uint32_t bone = 0; bone < layer.moves_bone.size(); ++bone) {
    if (layer.moves_bone[bone] == 0) {
      rig.layout.write_bone(buffers.clip, bone, rig.layout.read_bone(unmoved, bone));
      const std::uint32_t inherit = rig.layout.channel<Property::inherit>(bone);
      buffers.clip[inherit] = below[inherit];
    }
  }
}

// The channels as they would be if this voice were the layer's only one. Fading between such
// results, and not before the weight, makes a fade end exactly where the last clip alone would be.
void voice_result(const Playback& playback, LayerState& layer, std::size_t index,
                  std::span<const float> below, MixBuffers& buffers, std::span<float> result) {
  const Voice& voice = layer.voices[index];
  std::ranges::copy(below, result.begin());
  if (is_whole_clip(playback.rig, layer, voice)) {
    sample_plain_clip(playback.rig, voice.playhead, result);
    return;
  }
  for (std::size_t i = 0; voice.frozen && i < result.size(); ++i) {
    result[i] = std::isnan(layer.frozen_pose[i]) ? result[i] : layer.frozen_pose[i];
  }
  if (voice.playhead.clip < 0) {
    return;
  }
  sample_masked(playback, layer, voice, below, buffers);
  if (layer.additive) {
    add_channels(playback.rig, result, buffers.clip, layer.weight);
  } else if (layer.weight < 1) {
    mix_channels(playback.rig, result, buffers.clip, layer.weight, weight_turns(layer, index));
  } else {
    std::ranges::copy(buffers.clip, result.begin());
  }
}

// Keeps the mix of the two oldest voices in place of them.
void freeze_oldest(LayerState& layer, std::span<const float> mixed, std::span<const float> below) {
  for (std::size_t i = 0; i < mixed.size(); ++i) {
    layer.frozen_pose[i] =
        mixed[i] == below[i] ? std::numeric_limits<float>::quiet_NaN() : mixed[i];
  }
  drop_voices(layer, 0, 1);
  layer.voices[0] = {.frozen = true};
}

}  // namespace

LayerState make_layer(const RigData& rig, bool additive, float weight,
                      std::span<const std::uint32_t> bones) {
  LayerState layer = {.additive = additive, .weight = confine(weight, 0, 1)};
  if (layer.weight < 1) {
    make_room_to_mix(rig, layer);
  }
  if (!bones.empty()) {
    layer.moves_bone = Buffer<std::uint8_t>(rig.bones.size());
    for (const std::uint32_t bone : bones) {
      if (bone < rig.bones.size()) {
        layer.moves_bone[bone] = 1;
      }
    }
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
      const std::int32_t parent = rig.bones[bone].parent;
      layer.moves_bone[bone] |= parent < 0 ? 0 : layer.moves_bone[parent];
    }
  }
  return layer;
}

void make_room_to_mix(const RigData& rig, LayerState& layer) {
  if (layer.frozen_pose.empty()) {
    layer.turns = Buffer<float>(turn_rows * rig.bones.size());
    layer.frozen_pose = Buffer<float>(rig.layout.size());
  }
}

void start_voice(LayerState& layer, const Playhead& playhead, float fade) {
  if (fade <= 0) {
    layer.voice_count = 0;
  } else if (layer.voice_count > 1 && layer.newest().faded == 0) {
    --layer.voice_count;  // it never showed
  } else if (layer.voice_count == max_voices) {
    // Several have started within one update, so there has been no pose to freeze.
    drop_voices(layer, faintest_voice(layer), 1);
  }
  forget_turns(layer, layer.voice_count);
  std::ranges::fill(fade_turns(layer, layer.voice_count), 0);
  layer.voices[layer.voice_count++] = {playhead, fade};
}

void forget_turns(LayerState& layer, std::size_t voice) {
  std::ranges::fill(weight_turns(layer, voice), 0);
}

void advance_voices(const Playback& playback, LayerState& layer, double seconds,
                    const EventSink& sink) {
  std::size_t hidden = 0;  // by a voice that has faded in fully
  for (std::size_t index = 0; index < layer.voice_count; ++index) {
    Voice& voice = layer.voices[index];
    advance_playhead(playback, voice.playhead, seconds,
                     index + 1 == layer.voice_count ? sink : EventSink{});
    voice.faded += seconds;
    hidden = voice.faded >= voice.fade ? index : hidden;
  }
  if (hidden > 0) {
    drop_voices(layer, 0, hidden);
  }
}

void apply_layer(const Playback& playback, LayerState& layer, std::span<float> channels,
                 Scratch scratch) {
  const RigData& rig = playback.rig;
  const bool has_one_voice = layer.voice_count == 1;
  if (layer.weight == 0 || (has_one_voice && layer.voices[0].playhead.clip < 0)) {
    return;
  }
  if (has_one_voice && is_whole_clip(rig, layer, layer.voices[0])) {
    sample_plain_clip(rig, layer.voices[0].playhead, channels);
    return;
  }

  const std::size_t size = channels.size();
  MixBuffers buffers = {scratch.take<float>(size), scratch.take<float>(size),
                        scratch.take<float>(size),
                        scratch.take<float>(rig.blend_points.empty() ? 0 : size)};
  const auto fade_in = [&](std::size_t index) {
    voice_result(playback, layer, index, channels, buffers, buffers.voice);
    mix_channels(rig, buffers.pose, buffers.voice, share_of(layer.voices[index]),
                 fade_turns(layer, index));
  };
  voice_result(playback, layer, 0, channels, buffers, buffers.pose);
  if (layer.voice_count == max_voices) {
    fade_in(1);
    freeze_oldest(layer, buffers.pose, channels);
  }
  for (std::size_t index = 1; index < layer.voice_count; ++index) {
    fade_in(index);
  }
  std::ranges::copy(buffers.pose, channels.begin());
}

std::size_t scratch_for_mixing(const RigData& rig) {
  return 3 * Scratch::size_of<float>(rig.layout.size()) +
         Scratch::size_of<float>(rig.blend_points.empty() ? 0 : rig.layout.size());
}

}  // namespace pliant
