// Finding a character's things, and ids that are free.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <pliant/character.hpp>
#include <pliant/error.hpp>

#include "character/text.hpp"

namespace pliant {

// Clips and blends go by their names.
template <typename Thing>
auto& id_of(Thing& thing) {
  if constexpr (requires { thing.id; }) {
    return thing.id;
  } else {
    return thing.name;
  }
}

// Null if there is none.
auto* find_by_id(auto& things, std::string_view id) {
  const auto found =
      std::ranges::find_if(things, [id](const auto& thing) { return id_of(thing) == id; });
  return found == things.end() ? nullptr : &*found;
}

// `noun` is such as "bone".
inline Error no_such(std::string_view noun, std::string_view id) {
  return Error("there is no " + std::string(noun) + " " + in_quotes(id), "choose another");
}

// Throws no_such() if there is none.
auto& get_by_id(auto& things, std::string_view id, std::string_view noun) {
  auto* found = find_by_id(things, id);
  if (found == nullptr) {
    throw no_such(noun, id);
  }
  return *found;
}

// Rather than an outfit's, or an extra one.
inline bool is_parts_own(const Mesh& mesh) { return mesh.outfit.empty() && !mesh.extra; }

// Null if the part has none for that variant.
inline const Mesh* own_mesh(const Character& character, std::string_view part,
                            std::string_view variant) {
  const auto found = std::ranges::find_if(character.meshes, [&](const Mesh& mesh) {
    return mesh.part == part && mesh.variant == variant && is_parts_own(mesh);
  });
  return found == character.meshes.end() ? nullptr : &*found;
}

// For a mesh of a sound character: itself, or the part's own if it leaves its geometry out.
inline const Mesh& leader_of(const Character& character, const Mesh& mesh) {
  return mesh.geometry.empty() ? *own_mesh(character, mesh.part, mesh.variant) : mesh;
}

// Whether bones follow the part, whose vertices are then points and handles in turn.
inline bool is_followed_path(const Character& character, std::string_view part) {
  return std::ranges::any_of(character.constraints, [&](const Constraint& constraint) {
    return std::holds_alternative<FollowPath>(constraint.rule) && constraint.target == part;
  });
}

// `wanted`, or else the first of wanted_2, wanted_3 and so on that is not taken.
std::string first_free(const std::string& wanted, const auto& is_taken) {
  std::string id = wanted;
  for (int number = 2; is_taken(id); ++number) {
    id = wanted + "_" + std::to_string(number);
  }
  return id;
}

template <typename Thing>
std::string free_id(const std::vector<Thing>& things, const std::string& wanted) {
  return first_free(wanted,
                    [&](const std::string& id) { return find_by_id(things, id) != nullptr; });
}

}  // namespace pliant
