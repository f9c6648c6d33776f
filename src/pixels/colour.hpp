// Comparing colours, and doing arithmetic on them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <pliant/image.hpp>

namespace pliant {

// Channels from 0 to 255, not yet rounded or clamped.
struct Rgb {
  float r = 0;
  float g = 0;
  float b = 0;
};

constexpr Rgb operator+(Rgb a, Rgb b) { return {a.r + b.r, a.g + b.g, a.b + b.b}; }
constexpr Rgb operator-(Rgb a, Rgb b) { return {a.r - b.r, a.g - b.g, a.b - b.b}; }
constexpr Rgb operator*(Rgb c, float factor) { return {c.r * factor, c.g * factor, c.b * factor}; }
constexpr Rgb operator/(Rgb c, float divisor) { return c * (1 / divisor); }
constexpr Rgb& operator+=(Rgb& a, Rgb b) { return a = a + b; }

constexpr float dot(Rgb a, Rgb b) { return a.r * b.r + a.g * b.g + a.b * b.b; }
constexpr Rgb mix(Rgb from, Rgb to, float fraction) { return from + (to - from) * fraction; }

inline float length(Rgb colour) { return std::sqrt(dot(colour, colour)); }
inline float distance(Rgb a, Rgb b) { return length(b - a); }

constexpr Rgb to_rgb(Rgba pixel) {
  return {static_cast<float>(pixel.r), static_cast<float>(pixel.g), static_cast<float>(pixel.b)};
}

// The nearest byte.
constexpr std::uint8_t to_byte(float value) {
  return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F));
}

constexpr Rgba to_rgba(Rgb colour, std::uint8_t alpha = 255) {
  return {to_byte(colour.r), to_byte(colour.g), to_byte(colour.b), alpha};
}

// Brightness from 0 to 255, by the weights of ITU-R BT.601.
constexpr float luma(Rgb colour) { return dot(colour, {0.299F, 0.587F, 0.114F}); }
constexpr float luma(Rgba pixel) { return luma(to_rgb(pixel)); }

// Zero for grey, 255 for a pure hue.
constexpr float chroma(Rgb c) { return std::max({c.r, c.g, c.b}) - std::min({c.r, c.g, c.b}); }

// The largest difference in red, green or blue.
inline int channel_difference(Rgba a, Rgba b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

}  // namespace pliant
