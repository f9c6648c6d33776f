// What the document's things are called in files and messages.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <pliant/character.hpp>

namespace pliant {

// Each list is in the order of its enum.

inline constexpr auto property_names = std::to_array<std::string_view>(
    {"x", "y", "rotation", "scale_x", "scale_y", "shear_x", "shear_y", "red", "green", "blue",
     "opacity", "depth", "variant", "weight", "value"});
static_assert(property_names.size() == static_cast<std::size_t>(Property::value) + 1);

inline constexpr auto ease_names = std::to_array<std::string_view>(
    {"linear",    "step",       "bezier",       "sine_in",    "sine_out",    "sine_in_out",
     "quad_in",   "quad_out",   "quad_in_out",  "cubic_in",   "cubic_out",   "cubic_in_out",
     "back_in",   "back_out",   "back_in_out",  "elastic_in", "elastic_out", "elastic_in_out",
     "bounce_in", "bounce_out", "bounce_in_out"});
static_assert(ease_names.size() == static_cast<std::size_t>(Ease::bounce_in_out) + 1);

inline constexpr auto loop_names = std::to_array<std::string_view>({"once", "loop", "ping_pong"});
static_assert(loop_names.size() == static_cast<std::size_t>(LoopMode::ping_pong) + 1);

// The kind of thing that a channel's target is.
enum class Owner { bone, part, deform, control };

inline constexpr auto owner_names =
    std::to_array<std::string_view>({"bone", "part", "deform", "control"});

constexpr Owner owner_of(Property property) {
  if (property <= Property::shear_y) {
    return Owner::bone;
  }
  if (property <= Property::variant) {
    return Owner::part;
  }
  return property == Property::weight ? Owner::deform : Owner::control;
}

constexpr std::string_view name_of(Property property) {
  return property_names.at(static_cast<std::size_t>(property));
}
constexpr std::string_view name_of(Ease ease) {
  return ease_names.at(static_cast<std::size_t>(ease));
}
constexpr std::string_view name_of(LoopMode loop) {
  return loop_names.at(static_cast<std::size_t>(loop));
}
constexpr std::string_view name_of(Owner owner) {
  return owner_names.at(static_cast<std::size_t>(owner));
}

// What people and hosts call it.
inline const std::string& name_of(const Bone& bone) {
  return bone.name.empty() ? bone.id : bone.name;
}
inline const std::string& name_of(const Part& part) {
  return part.name.empty() ? part.id : part.name;
}

}  // namespace pliant
