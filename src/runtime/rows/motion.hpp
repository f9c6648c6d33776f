// Clips, poses, controls and the animator, baked.
#pragma once

#include <array>

#include <pliant/character/animator.hpp>
#include <pliant/rig.hpp>

#include "runtime/channels.hpp"
#include "runtime/rows/range.hpp"

namespace pliant {

inline constexpr std::uint32_t max_blend_points = 32;

// A clip, or if it has points a blend of clips.
struct ClipRow {
  Range name;
  float duration = 0;
  LoopMode loop = LoopMode::once;
  Range tracks;
  Range cues;  // in order of time
  Range points;
  std::int32_t x_parameter = -1;
  std::int32_t y_parameter = -1;
  // The clip is cut into equal slices of time. Each has a row of `slice_pieces`, with the piece of
  // every track that it starts in, so that sampling needs no search.
  std::uint32_t first_slice = 0;  // in `slice_pieces`
  std::uint32_t slice_count = 0;
};

// The slice that a time lies in. A later time never gives an earlier one.
constexpr std::uint32_t slice_at(const ClipRow& clip, float time) {
  const auto count = static_cast<float>(clip.slice_count);
  return static_cast<std::uint32_t>(confine(time / clip.duration * count, 0, count - 1));
}

inline constexpr std::uint32_t max_slices = 1 << 20;

struct BlendPointRow {
  std::uint32_t clip = 0;
  Vec2 at;
};

struct TrackRow {
  std::uint32_t channel = 0;
  // At least one, in order of time. Before them lies one that holds their first value from time 0,
  // and after them one that starts at infinity.
  Range pieces;
};

// Every kind of key becomes cubic pieces at bake, so that sampling has one case.
struct CurvePiece {
  float start = 0;
  std::array<float, 4> coefficients = {};  // of the seconds since `start`, constant first
};

struct CueRow {
  float time = 0;
  Range name;
  Range text;
  float value = 0;
  std::int32_t sound = -1;
  float volume = 1;
  // With a prop, it is no event, but marks the moment of a key on that prop's clip.
  std::int32_t prop = -1;
  std::int32_t clip = -1;
};

struct AmbientRow {
  std::uint32_t sound = 0;
  float volume = 1;
  Flag loop = 1;
};

struct SoundRow {
  Range name;
  Range file;
};

// The value that a channel has in a pose or an expression, when all else is at rest.
struct SettingRow {
  std::uint32_t channel = 0;
  float value = 0;
};

struct PoseRow {
  Range name;
  Range settings;
  Range cues;
};

struct ControlRow {
  Range name;
  float min = 0;
  float max = 1;
};

inline constexpr int max_grid_axes = 4;

struct GridRow {
  Range axes;
  Range channels;                 // first those that are added to, then those that are multiplied
  std::uint32_t added_count = 0;  // how many of the first kind
  std::uint32_t first_delta = 0;  // a delta for each channel, pose after pose; factors less 1
};

struct AxisRow {
  std::uint32_t control = 0;
  Range stops;
};

struct ParameterRow {
  Range name;
  ParameterType type = ParameterType::number;
  float value = 0;
};

struct LayerRow {
  Range name;
  Flag additive = 0;
  float weight = 1;
  Range bones;  // in `lists`
  std::int32_t first_state = -1;
  Range transitions;
};

struct StateRow {
  Range name;
  std::uint32_t layer = 0;
  std::int32_t clip = -1;
  float speed = 1;
};

struct TransitionRow {
  std::int32_t from = -1;  // any state
  std::uint32_t to = 0;
  Range conditions;
  float exit_time = -1;  // none if negative
  float fade = 0;
};

struct ConditionRow {
  std::uint32_t parameter = 0;
  Comparison test = Comparison::is_set;
  float value = 0;
};

}  // namespace pliant
