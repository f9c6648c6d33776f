#include <algorithm>
#include <map>

#include <pliant/actor.hpp>
#include <pliant/error.hpp>

#include "character/json/value.hpp"
#include "character/text.hpp"
#include "formats/chibi/channels.hpp"
#include "formats/chibi/chibi.hpp"
#include "formats/losses.hpp"
#include "runtime/channels.hpp"
#include "runtime/rig_data.hpp"
#include "runtime/stepping.hpp"

namespace pliant {
namespace {

struct TakeColumn {
  const chibi::TakeChannel* channel = nullptr;
  int control = 0;
};

struct TakePlan {
  std::vector<TakeColumn> columns;
  std::vector<float> times;  // rising, and close enough to join with lines
};

void add_times(std::span<const CurvePiece> pieces, float duration, std::vector<float>& times) {
  constexpr float jump_time = 1e-3F;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const auto& [value, slope, square, cube] = pieces[i].coefficients;
    const float start = pieces[i].start;
    const float span = (i + 1 < pieces.size() ? pieces[i + 1].start : duration) - start;
    const bool is_line = (std::abs(square) + std::abs(cube) * span) * span * span < 1e-4F;
    const int steps = is_line ? 1 : static_cast<int>(std::ceil(span * steps_per_second));
    for (int step = 0; step < steps; ++step) {
      times.push_back(start + span * static_cast<float>(step) / static_cast<float>(steps));
    }
    if (is_line && slope == 0 && i + 1 < pieces.size() && pieces[i + 1].coefficients[0] != value) {
      times.push_back(start + span - jump_time);
    }
  }
}

TakePlan plan_take(const Rig& rig, int clip, Losses& losses) {
  const RigData& data = rig.data();
  const ClipRow& row = data.clips[clip];
  TakePlan plan = {.times = {0, row.duration}};
  for (const TrackRow& track : rows(data.tracks, row.tracks)) {
    const auto [property, index] = data.layout.address(track.channel);
    const std::optional<Kind> kind = owner_of(property);
    const std::string_view name = kind ? rig.name(*kind, static_cast<int>(index)) : "";
    const auto* channel = std::ranges::find(chibi::channels, name, &chibi::TakeChannel::control);
    if (kind == Kind::control && channel != chibi::channels.end()) {
      plan.columns.push_back({channel, static_cast<int>(index)});
      add_times(rows(data.pieces, track.pieces), row.duration, plan.times);
    } else {
      losses.add("keys on anything but a standard control are left out", std::string(name));
    }
  }
  if (row.cues.count > 0) {
    losses.add("events and sounds are left out");
  }
  std::erase_if(plan.times, [&](float time) { return time < 0 || time > row.duration; });
  std::ranges::sort(plan.times);
  plan.times.erase(std::ranges::unique(plan.times).begin(), plan.times.end());
  return plan;
}

// By time. The format has no ping-pong, so the way back is written out.
std::map<float, JsonArray> sample_take(const Rig& rig, int clip, const TakePlan& plan) {
  const ClipInfo info = rig.clip(clip);
  Actor actor(rig);
  actor.play(clip, {.loop = LoopMode::once});
  std::map<float, JsonArray> frames;
  for (const float time : plan.times) {
    actor.seek(0, time);
    actor.update(0);
    JsonArray& values = frames[time];
    for (const auto& [channel, control] : plan.columns) {
      const double value = actor.value(Property::value, control);
      const auto short_value = static_cast<float>(std::round(value * 1e4) / 1e4) + 0.0F;
      values.emplace_back(std::clamp(short_value, channel->min, channel->max));
    }
    if (info.loop == LoopMode::ping_pong) {
      frames.emplace(2 * info.duration - time, values);
    }
  }
  return frames;
}

}  // namespace

std::string write_chibi_motion(const Rig& rig, int clip, std::vector<std::string>& notes) {
  const ClipInfo info = rig.clip(clip);
  Losses losses;
  const TakePlan plan = plan_take(rig, clip, losses);
  if (plan.columns.empty()) {
    throw Error("the clip " + in_quotes(info.name) + " moves no standard control",
                "choose one that does, since a take holds nothing else");
  }
  const float duration = cycle_length(info);
  if (duration > chibi::longest_take) {
    throw Error("the clip " + in_quotes(info.name) + " lasts over an hour", "cut it shorter");
  }
  JsonArray names(plan.columns.size());
  std::ranges::transform(plan.columns, names.begin(),
                         [](const TakeColumn& column) { return Json(column.channel->name); });
  JsonArray frames;
  for (auto& [time, values] : sample_take(rig, clip, plan)) {
    values.emplace(values.begin(), time);
    frames.emplace_back(std::move(values));
  }
  notes = losses.notes();
  return print_json({JsonObject{{"format", chibi::format_name},
                                {"version", 1},
                                {"timeUnit", "seconds"},
                                {"duration", duration},
                                {"loop", info.loop != LoopMode::once},
                                {"channels", std::move(names)},
                                {"frames", {std::move(frames), 1}}},
                     1});
}

}  // namespace pliant
