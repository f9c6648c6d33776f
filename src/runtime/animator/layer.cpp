#include "runtime/animator/layer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/animator/mixing.hpp"
#include "runtime/animator/sampling.hpp"

namespace pliant {
namespace {

std::span<float> turns_of(LayerState& layer, std::size_t voice) {
  const std::size_t bones = layer.turns.size() / max_voices;
  return std::span(layer.turns).subspan(voice * bones, bones);
}

void drop_oldest(LayerState& layer, std::size_t count) {
  for (std::size_t voice = count; voice < layer.voice_count; ++voice) {
    layer.voices[voice - count] = layer.voices[voice];
    if (voice > count) {
      std::ranges::copy(turns_of(layer, voice), turns_of(layer, voice - count).begin());
    }
  }
  layer.voice_count -= count;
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

void sample_plain_clip(const RigData& rig, const Playhead& playhead, std::span<float> pose) {
  sample_clip(rig, rig.clips[playhead.clip], static_cast<float>(shown_position(rig, playhead)),
              pose);
}

void sample_voice(const Playback& playback, const LayerState& layer, const Voice& voice,
                  const Underlay& underlay, MixBuffers& buffers, std::span<float> pose) {
  underlay.copy_to(pose);
  if (voice.frozen) {
    for (std::size_t i = 0; i < pose.size(); ++i) {
      pose[i] = std::isnan(layer.frozen_pose[i]) ? pose[i] : layer.frozen_pose[i];
    }
  } else if (is_plain_clip(playback.rig, voice)) {
    sample_plain_clip(playback.rig, voice.playhead, pose);
  } else if (voice.playhead.clip >= 0) {
    sample_blend(playback, voice.playhead, underlay, buffers.member, pose);
  }
}

// Keeps the mix of the two oldest voices, which `buffers.pose` has, in place of them.
void freeze_oldest(LayerState& layer, const Underlay& underlay, MixBuffers& buffers) {
  underlay.copy_to(buffers.voice);
  for (std::size_t i = 0; i < buffers.pose.size(); ++i) {
    layer.frozen_pose[i] = buffers.pose[i] == buffers.voice[i]
                               ? std::numeric_limits<float>::quiet_NaN()
                               : buffers.pose[i];
  }
  drop_oldest(layer, 1);
  layer.voices[0] = {.frozen = true};
}

void mix_voices(const Playback& playback, LayerState& layer, const Underlay& underlay,
                MixBuffers& buffers) {
  const auto fade_in = [&](std::size_t index) {
    const Voice& voice = layer.voices[index];
    sample_voice(playback, layer, voice, underlay, buffers, buffers.voice);
    mix_channels(playback.rig, buffers.pose, buffers.voice,
                 static_cast<float>(voice.faded / voice.fade), turns_of(layer, index));
  };
  sample_voice(playback, layer, layer.voices[0], underlay, buffers, buffers.pose);
  if (layer.voice_count == max_voices) {
    fade_in(1);
    freeze_oldest(layer, underlay, buffers);
  }
  for (std::size_t index = 1; index < layer.voice_count; ++index) {
    fade_in(index);
  }
}

}  // namespace

LayerState make_layer(const RigData& rig, bool additive, float weight,
                      std::span<const std::uint32_t> bones) {
  LayerState layer = {.additive = additive, .weight = confine(weight, 0, 1)};
  layer.turns.resize(max_voices * rig.bones.size());
  layer.frozen_pose.resize(rig.layout.size());
  if (!bones.empty()) {
    layer.moves_bone.resize(rig.bones.size());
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

void start_voice(LayerState& layer, const Playhead& playhead, float fade) {
  if (fade <= 0) {
    layer.voices[0] = {playhead};
    layer.voice_count = 1;
    forget_turns(layer);
    return;
  }
  if (layer.voice_count > 1 && layer.newest().faded == 0) {
    --layer.voice_count;  // it never showed
  }
  if (layer.voice_count == max_voices) {
    drop_oldest(layer, 1);  // several have started within one update, or the layer has no weight
  }
  std::ranges::fill(turns_of(layer, layer.voice_count), 0);
  layer.voices[layer.voice_count++] = {playhead, fade};
}

void forget_turns(LayerState& layer) { std::ranges::fill(turns_of(layer, 0), 0); }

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
    drop_oldest(layer, hidden);
    forget_turns(layer);
  }
}

void apply_layer(const Playback& playback, LayerState& layer, MixBuffers& buffers,
                 std::span<float> channels) {
  const RigData& rig = playback.rig;
  const bool has_one_voice = layer.voice_count == 1;
  if (layer.weight == 0 || (has_one_voice && layer.voices[0].playhead.clip < 0)) {
    return;
  }
  const bool replaces = !layer.additive && layer.weight == 1;
  if (replaces && has_one_voice && layer.moves_bone.empty() &&
      is_plain_clip(rig, layer.voices[0])) {
    sample_plain_clip(rig, layer.voices[0].playhead, channels);
    return;
  }

  mix_voices(playback, layer, {rig, layer.additive, channels}, buffers);
  const std::span<const float> unmoved = layer.additive ? rig.rest_values : channels;
  for (std::uint32_t bone = 0; bone < layer.moves_bone.size(); ++bone) {
    if (layer.moves_bone[bone] == 0) {
      const std::uint32_t first = ChannelLayout::bone(bone);
      std::copy_n(&unmoved[first], channels_in<Transform>, &buffers.pose[first]);
    }
  }
  if (replaces) {
    std::ranges::copy(buffers.pose, channels.begin());
  } else if (layer.additive) {
    add_channels(rig, channels, buffers.pose, layer.weight);
  } else {
    mix_channels(rig, channels, buffers.pose, layer.weight, turns_of(layer, 0));
  }
}

}  // namespace pliant
