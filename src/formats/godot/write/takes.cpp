#include "formats/godot/write/takes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "runtime/animator/sampling.hpp"
#include "runtime/stepping.hpp"

namespace pliant::godot {
namespace {

constexpr float most_frames = 3600;
constexpr float shortest_take = 0.001F;  // that Godot allows

// Godot takes keys that are much closer for one.
constexpr float jump_seconds = 0.0005F;
constexpr float least_jump = 1e-3F;

std::set<float> jumps_in(const RigData& rig, const ClipRow& clip) {
  std::set<float> times;
  for (const TrackRow& track : rows(rig.tracks, clip.tracks)) {
    const std::span<const CurvePiece> pieces = rows(rig.pieces, track.pieces);
    for (std::size_t i = 1; i < pieces.size(); ++i) {
      const float arriving = sample_curve(pieces.first(i), pieces[i].start);
      if (std::abs(arriving - pieces[i].coefficients[0]) > least_jump) {
        times.insert(pieces[i].start);
      }
    }
  }
  return times;
}

std::vector<float> sample_times(const RigData& rig, const ClipRow& clip, float length) {
  const auto frames = static_cast<int>(std::min(std::ceil(length * steps_per_second), most_frames));
  const double step = std::max(1.0 / steps_per_second, double{length} / most_frames);
  std::set<float> times = {0, length};
  const auto add_apart = [&](float time) {
    const auto next = times.lower_bound(time - jump_seconds / 4);
    if (time > 0 && time < length && *next > time + jump_seconds / 4) {
      times.insert(time);
    }
  };
  for (const float jump : jumps_in(rig, clip)) {
    add_apart(jump);
    add_apart(jump - jump_seconds);
    if (clip.loop == LoopMode::ping_pong) {
      add_apart(length - jump - jump_seconds);
      add_apart(length - jump + jump_seconds);
    }
  }
  for (int frame = 1; frame < frames; ++frame) {
    add_apart(static_cast<float>(frame * step));
  }
  return {times.begin(), times.end()};
}

}  // namespace

Take plan_take(const Rig& rig, int clip, Losses& losses) {
  const RigData& data = rig.data();
  const ClipRow& row = data.clips[clip];
  const bool returns = row.loop == LoopMode::ping_pong;
  Take take = {std::string(data.name(row.name)),
               std::max(cycle_length(row.duration, row.loop), shortest_take),
               row.loop != LoopMode::once};
  take.times = sample_times(data, row, take.length);
  if (take.length * steps_per_second > most_frames) {
    losses.add("a clip of over a minute has fewer than 60 samples a second", take.name);
  }
  for (const CueRow& cue : rows(data.cues, row.cues)) {
    const Cue sent = {std::clamp(cue.time, 0.0F, row.duration), std::string(data.name(cue.name)),
                      cue.value, std::string(data.name(cue.text))};
    if (cue.prop >= 0 || sent.event.empty()) {
      continue;
    }
    take.cues.push_back(sent);
    if (returns && sent.time > 0 && sent.time < row.duration) {
      take.cues.emplace_back(sent).time = take.length - sent.time;
    }
  }
  std::ranges::stable_sort(take.cues, {}, &Cue::time);
  return take;
}

}  // namespace pliant::godot
