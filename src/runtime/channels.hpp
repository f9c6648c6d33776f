// Where each moving number lies in an actor's one array of floats.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include <pliant/math.hpp>

namespace pliant {

struct PartValues {
  float red = 1;
  float green = 1;
  float blue = 1;
  float opacity = 1;
  float depth = 0;
  float variant = -1;
};

template <typename Values>
inline constexpr std::uint32_t channels_in = sizeof(Values) / sizeof(float);

// Bones, then parts, then controls, then deforms.
struct ChannelLayout {
  std::uint32_t bone_count = 0;
  std::uint32_t part_count = 0;
  std::uint32_t control_count = 0;

  static constexpr std::uint32_t bone(std::uint32_t index) {
    return index * channels_in<Transform>;
  }
  constexpr std::uint32_t part(std::uint32_t index) const {
    return bone(bone_count) + index * channels_in<PartValues>;
  }
  constexpr std::uint32_t control(std::uint32_t index) const { return part(part_count) + index; }
  constexpr std::uint32_t deform(std::uint32_t index) const {
    return control(control_count) + index;
  }
};

// A Transform or PartValues, from the channels that start at `first`.
template <typename Values>
Values read_channels(std::span<const float> channels, std::uint32_t first) {
  std::array<float, channels_in<Values>> floats = {};
  std::copy_n(&channels[first], floats.size(), floats.begin());
  return std::bit_cast<Values>(floats);
}

template <typename Values>
std::array<float, channels_in<Values>> as_channels(const Values& values) {
  return std::bit_cast<std::array<float, channels_in<Values>>>(values);
}

// Unlike std::clamp, this turns NaN into `low`, so the result is safe to make an integer.
constexpr float confine(float value, float low, float high) {
  return std::min(high, std::max(low, value));
}

}  // namespace pliant
