// What each pixel of a picture shows.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <pliant/image.hpp>

namespace pliant {

// As in training/vocabulary.py. An eye includes its lashes, and an arm its sleeve and hand.
enum class Shown : std::uint8_t {
  background,
  body,
  clothes,
  arm_left,
  arm_right,
  back_hair,
  face,
  front_hair,
  accessory,
  glasses,
  brow,
  eye,
  iris,
  mouth,
};

struct ShownInfo {
  std::string_view name;
  Rgba colour;  // in parts.png
};

inline constexpr auto shown_infos = std::to_array<ShownInfo>({
    {"background", {0, 0, 0, 0}},
    {"body", {255, 170, 120, 255}},
    {"clothes", {70, 110, 255, 255}},
    {"arm_left", {0, 220, 220, 255}},
    {"arm_right", {255, 60, 200, 255}},
    {"back_hair", {130, 60, 200, 255}},
    {"face", {255, 235, 90, 255}},
    {"front_hair", {40, 200, 60, 255}},
    {"accessory", {255, 120, 0, 255}},
    {"glasses", {255, 255, 255, 255}},
    {"brow", {130, 60, 0, 255}},
    {"eye", {0, 130, 255, 255}},
    {"iris", {255, 0, 255, 255}},
    {"mouth", {255, 0, 0, 255}},
});
inline constexpr std::size_t shown_count = shown_infos.size();
static_assert(shown_count == static_cast<std::size_t>(Shown::mouth) + 1);

constexpr Rgba colour_of(Shown part) { return shown_infos[static_cast<std::size_t>(part)].colour; }

// A number for each kind of part.
using PerShown = std::array<float, shown_count>;

struct PartMap {
  Plane<Shown> pixels;       // of the picture's size; empty from a planner that finds no parts
  PerShown confidence = {};  // from 0 to 1; 0 for a part that is not there
};

}  // namespace pliant
