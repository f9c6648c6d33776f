#include "formats/cutout/write/stops.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "character/sequences.hpp"
#include "formats/cutout/eases.hpp"

namespace pliant::cutout {
namespace {

// A stretch of time in which no choice changes.
struct Leg {
  Settings from;
  Settings to;
  std::string pose;
  double length = 0;
  Ease ease = Ease::linear;
};

// The numbers of one, and the choices of the other.
Settings with_choices_of(Settings numbers, const Settings& choices) {
  const auto is_choice = [](const auto& entry) {
    return blending_of(entry.first.second) == Blending::choice;
  };
  std::erase_if(numbers, is_choice);
  std::ranges::copy_if(choices, std::inserter(numbers, numbers.end()), is_choice);
  return numbers;
}

std::optional<std::vector<Leg>> legs_of(const Sequence& sequence, const Clip& clip,
                                        const Character& character) {
  constexpr double rounding = 0.001;
  const std::vector<TimedStep> timed = timed_steps(sequence, clip);
  const double left = duration_of(clip) - timed.back().time;
  if (left < -rounding) {
    return std::nullopt;
  }
  std::vector<Leg> legs;
  for (std::size_t i = 0; i + 1 < timed.size(); ++i) {
    const Step& step = *timed[i].step;
    Leg& leg = legs.emplace_back(Leg{.from = settings_of(step, character), .pose = step.pose});
    leg.length = timed[i + 1].time - timed[i].time;
    leg.to = step.ease == Ease::step
                 ? leg.from
                 : with_choices_of(settings_of(*timed[i + 1].step, character), leg.from);
    leg.ease = step.ease;
    if (std::ranges::count(named_eases, step.ease, &NamedEase::ease) == 0) {
      if (!is_same_pose(leg.from, leg.to)) {
        return std::nullopt;
      }
      leg.ease = Ease::linear;
    }
  }
  if (clip.loop != LoopMode::loop || length_of(sequence) == 0) {
    const Settings held = settings_of(*timed.back().step, character);
    legs.push_back({held, held, timed.back().step->pose, std::max(left, 0.0)});
  }
  return legs;
}

void add_way_back(std::vector<Leg>& legs) {
  for (std::size_t i = legs.size(); i-- > 0;) {
    Leg leg = legs[i];
    std::swap(leg.from, leg.to);
    if (leg.ease == Ease::quad_in || leg.ease == Ease::quad_out) {
      leg.ease = leg.ease == Ease::quad_in ? Ease::quad_out : Ease::quad_in;
    }
    legs.push_back(std::move(leg));
  }
}

}  // namespace

std::optional<std::vector<Stop>> stops_of(const Sequence& sequence, const Clip& clip,
                                          const Character& character) {
  std::optional<std::vector<Leg>> legs = legs_of(sequence, clip, character);
  if (!legs) {
    return std::nullopt;
  }
  if (clip.loop == LoopMode::ping_pong) {
    add_way_back(*legs);
  }
  std::vector<Stop> stops;
  double time = 0;
  Ease arrival = Ease::linear;
  for (std::size_t i = 0; i < legs->size(); ++i) {
    const Leg& leg = (*legs)[i];
    stops.push_back({leg.from, leg.pose, time, leg.length, std::exchange(arrival, leg.ease)});
    time += leg.length;
    const bool holds_end = clip.loop == LoopMode::once && i + 1 == legs->size();
    if (!holds_end && leg.length > 0 &&
        !is_same_pose(leg.to, (*legs)[(i + 1) % legs->size()].from)) {
      stops.push_back({leg.to, leg.pose, time, 0, std::exchange(arrival, Ease::linear)});
    }
  }
  stops[0].arrival = arrival;
  return stops;
}

}  // namespace pliant::cutout
