// What the document's things are called in files and messages.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include <pliant/character.hpp>

#include "runtime/channels.hpp"
#include "runtime/names.hpp"

namespace pliant {

// Each list is in the order of its enum, or of the alternatives of Rule.

inline constexpr auto ease_names = std::to_array<std::string_view>(
    {"linear",         "step",      "bezier",     "faceted",      "sine_in",    "sine_out",
     "sine_in_out",    "quad_in",   "quad_out",   "quad_in_out",  "cubic_in",   "cubic_out",
     "cubic_in_out",   "back_in",   "back_out",   "back_in_out",  "elastic_in", "elastic_out",
     "elastic_in_out", "bounce_in", "bounce_out", "bounce_in_out"});
static_assert(ease_names.size() == static_cast<std::size_t>(Ease::bounce_in_out) + 1);

inline constexpr auto rule_names =
    std::to_array<std::string_view>({"ik", "limit_rotation", "copy_rotation", "copy_position",
                                     "look_at", "transform", "path", "spring"});
static_assert(rule_names.size() == std::variant_size_v<Rule>);

inline constexpr auto loop_names = std::to_array<std::string_view>({"once", "loop", "ping_pong"});
inline constexpr auto inherit_names = std::to_array<std::string_view>(
    {"all", "only_position", "no_rotation", "no_scale", "no_scale_or_reflection"});
inline constexpr auto blend_mode_names =
    std::to_array<std::string_view>({"normal", "additive", "multiply", "screen"});
inline constexpr auto solver_names = std::to_array<std::string_view>({"fabrik", "ccd"});
inline constexpr auto spacing_names =
    std::to_array<std::string_view>({"length", "fixed", "fraction", "spread"});
inline constexpr auto path_turn_names =
    std::to_array<std::string_view>({"tangent", "chain", "stretch"});
inline constexpr auto parameter_type_names =
    std::to_array<std::string_view>({"number", "flag", "trigger"});
inline constexpr auto comparison_names =
    std::to_array<std::string_view>({"is_set", "is_clear", "above", "below", "equals"});

constexpr const auto& names_of(Kind /*any*/) { return kind_names; }
constexpr const auto& names_of(Property /*any*/) { return property_names; }
constexpr const auto& names_of(Ease /*any*/) { return ease_names; }
constexpr const auto& names_of(LoopMode /*any*/) { return loop_names; }
constexpr const auto& names_of(Inherit /*any*/) { return inherit_names; }
constexpr const auto& names_of(BlendMode /*any*/) { return blend_mode_names; }
constexpr const auto& names_of(IkSolver /*any*/) { return solver_names; }
constexpr const auto& names_of(Spacing /*any*/) { return spacing_names; }
constexpr const auto& names_of(PathTurn /*any*/) { return path_turn_names; }
constexpr const auto& names_of(ParameterType /*any*/) { return parameter_type_names; }
constexpr const auto& names_of(Comparison /*any*/) { return comparison_names; }

template <typename Enum>
  requires std::is_enum_v<Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

// What people and hosts call it.
inline const std::string& name_of(const Bone& bone) {
  return bone.name.empty() ? bone.id : bone.name;
}
inline const std::string& name_of(const Part& part) {
  return part.name.empty() ? part.id : part.name;
}

constexpr bool has_handles(Ease ease) { return ease == Ease::bezier || ease == Ease::faceted; }

// The properties whose keys and deltas hold a name, and those that hold yes or no.
constexpr bool takes_name(Property property) {
  return property == Property::variant || property == Property::inherit ||
         property == Property::clip || property == Property::pose;
}
constexpr bool takes_flag(Property property) {
  return property == Property::stretch || property == Property::compress ||
         property == Property::worn || property == Property::attached ||
         property == Property::flip_x || property == Property::flip_y;
}

}  // namespace pliant
