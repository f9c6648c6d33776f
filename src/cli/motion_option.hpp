// --motion: clips from outside the character.
#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>
#include <optional>
#include <string>

#include <pliant/character.hpp>
#include <pliant/rig.hpp>

namespace pliant {

void add_motion_option(CLI::App& command, std::filesystem::path& motion);

// Both do nothing if `motion` is empty, and warn of whatever finds no place in the character.

// A motion file's clip becomes `clip`, unless that is set. `source` is what the rig was baked from.
Rig with_motion(const Rig& rig, const std::filesystem::path& source,
                const std::filesystem::path& motion, std::optional<std::string>& clip);

// Another character must be editable too.
void add_motion(Character& character, const std::filesystem::path& motion);

}  // namespace pliant
