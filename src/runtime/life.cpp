#include "runtime/life.hpp"

#include <cmath>

namespace pliant {
namespace {

enum Moved : std::uint8_t {
  left_eye,
  right_eye,
  breath,
  gaze_across,
  gaze_up,
  head_yaw,
  head_pitch,
  head_roll,
  body_roll,
};

constexpr std::array<std::string_view, std::tuple_size_v<LifeChannels>> moved_names = {
    "eye_left_open", "eye_right_open", "breath",    "gaze_x",   "gaze_y",
    "head_yaw",      "head_pitch",     "head_roll", "body_roll"};

constexpr float seconds_to_wake = 0.5F;

// A lid falls faster than it rises.
constexpr float closing_seconds = 0.07F;
constexpr float shut_seconds = 0.04F;
constexpr float opening_seconds = 0.14F;
constexpr float double_blink_gap = 0.3F;
constexpr float double_blink_share = 0.12F;

constexpr double seconds_per_glance = 2.3;
constexpr float saccade_seconds = 0.09F;
constexpr float ahead_share = 0.45F;  // of glances, those that come back to the middle

constexpr double seconds_per_sway = 2.9;

float smoothstep(float t) {
  t = confine(t, 0, 1);
  return t * t * (3 - 2 * t);
}

// Time is cut into slots, and each has its own random numbers.
struct Slot {
  std::uint32_t seed = 0;
  std::uint32_t index = 0;
  float fraction = 0;  // how far the time is into it

  // From 0 to 1. Each `draw` is another number.
  float random(std::uint32_t draw, std::uint32_t slots_back = 0) const {
    const std::uint32_t bits = scrambled(scrambled(seed + index - slots_back) + draw);
    return static_cast<float>(bits >> 8) / (1 << 24);
  }
};

// Each actor and each movement starts at another point of a slot, so that none are in step.
Slot slot_at(const LifeState& life, Moved moved, double slots_per_second) {
  constexpr double wrap = 1 << 30;
  Slot slot = {scrambled(scrambled(life.seed) + moved)};
  const double position = life.time * slots_per_second + slot.random(~0U);
  if (std::isfinite(position) && position >= 0) {
    slot.index = static_cast<std::uint32_t>(std::fmod(position, wrap));
    slot.fraction = static_cast<float>(position - std::floor(position));
  }
  return slot;
}

float closure(float since_start) {
  return smoothstep(since_start / closing_seconds) -
         smoothstep((since_start - closing_seconds - shut_seconds) / opening_seconds);
}

// From 0 for open to 1 for shut. A slot has one blink, or now and then two, early enough to end.
float blink(const LifeState& life, float per_minute) {
  const Slot slot = slot_at(life, left_eye, per_minute / 60);
  const float slot_seconds = 60 / per_minute;
  const float room = std::max(slot_seconds - 2 * double_blink_gap, 0.0F);
  const float since_start = slot.fraction * slot_seconds - slot.random(0) * 0.8F * room;
  const bool twice = room > 0 && slot.random(1) < double_blink_share;
  return closure(since_start) + (twice ? closure(since_start - double_blink_gap) : 0);
}

// From 0 to 1. Breathing in takes less of the time than breathing out.
float breathing(const LifeState& life, float per_minute) {
  constexpr float in_share = 0.42F;
  const Slot slot = slot_at(life, breath, per_minute / 60);
  const float rise = std::min(slot.fraction / in_share, (1 - slot.fraction) / (1 - in_share));
  return smoothstep(rise) * (0.8F + 0.2F * slot.random(0));
}

// Each from -1 to 1. The eyes jump once in a slot, and then rest.
Vec2 glance(const LifeState& life) {
  const Slot slot = slot_at(life, gaze_across, 1 / seconds_per_glance);
  const auto aim = [&](std::uint32_t slots_back) {
    const Vec2 aside = {2 * slot.random(1, slots_back) - 1, slot.random(2, slots_back) - 0.5F};
    return slot.random(0, slots_back) < ahead_share ? Vec2{} : aside;
  };
  const auto since_jump =
      static_cast<float>((slot.fraction - 0.8F * slot.random(3)) * seconds_per_glance);
  return mix(aim(1), aim(0), smoothstep(since_jump / saccade_seconds));
}

// From -1 to 1, smoothly.
float sway(const LifeState& life, Moved moved) {
  const Slot slot = slot_at(life, moved, 1 / seconds_per_sway);
  const float from = slot.random(0, 1);
  return 2 * (from + (slot.random(0) - from) * smoothstep(slot.fraction)) - 1;
}

}  // namespace

LifeChannels find_life_channels(const RigData& rig) {
  LifeChannels channels = {};
  std::ranges::transform(moved_names, channels.begin(), [&](std::string_view name) {
    const int control = rig.find(Kind::control, name);
    return control < 0 ? -1 : static_cast<std::int32_t>(rig.layout.control(control));
  });
  return channels;
}

// The finaliser of Austin Appleby's MurmurHash3, moved off its fixed point at zero.
std::uint32_t scrambled(std::uint32_t number) {
  number += 0x9E3779B9;
  number = (number ^ number >> 16) * 0x85EBCA6B;
  number = (number ^ number >> 13) * 0xC2B2AE35;
  return number ^ number >> 16;
}

void advance_life(LifeState& life, float seconds) {
  life.presence = confine(life.presence + (life.on ? seconds : -seconds) / seconds_to_wake, 0, 1);
  life.time = life.presence > 0 ? life.time + seconds : 0;
}

void apply_life(const RigData& rig, const LifeState& life, std::span<float> channels) {
  if (life.presence == 0) {
    return;
  }
  // Takes a control from its rest value to its maximum at 1, or its minimum at -1.
  const auto move = [&](Moved moved, float share) {
    if (const std::int32_t channel = rig.life_channels[moved]; channel >= 0) {
      const ControlRow& control = rig.controls[channel - rig.layout.control(0)];
      const float end = share < 0 ? control.min : control.max;
      channels[channel] += (end - channels[channel]) * std::abs(share) * smoothstep(life.presence);
    }
  };
  const Life& settings = rig.whole[0].life;
  if (settings.blinks > 0) {
    const float shut = blink(life, settings.blinks);
    move(left_eye, -shut);
    move(right_eye, -shut);
  }
  if (settings.breaths > 0) {
    move(breath, breathing(life, settings.breaths));
  }
  const Vec2 gaze = glance(life) * settings.glance;
  move(gaze_across, gaze.x);
  move(gaze_up, gaze.y);
  for (const Moved moved : {head_yaw, head_pitch, head_roll, body_roll}) {
    move(moved, sway(life, moved) * settings.sway);
  }
}

}  // namespace pliant
