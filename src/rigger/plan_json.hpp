// The plan file, plan.json. docs/plan.md describes it.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "rigger/planner/planner.hpp"

namespace pliant {

// The picture beside it that holds its parts.
inline constexpr std::string_view parts_file_name = "parts.png";

// In the order of BodyKind.
inline constexpr auto body_kind_names =
    std::to_array<std::string_view>({"biped", "bust", "creature"});

std::string to_json(const Plan& plan);

// A plan file with only the given landmarks, kind and what is shut.
std::string to_json(const Corrections& corrections);

// Reads a plan file, whole or in part. Its masks are left to the host. Throws Error if it is
// malformed.
Corrections corrections_from_json(std::string_view text);

}  // namespace pliant
