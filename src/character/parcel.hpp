// A document on its way between two modules, such as the editor's and a Worker's. It is never kept
// as a file of the user's, so nothing in it is encoded.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/character.hpp>

#include "character/scene.hpp"

namespace pliant {

// The text is a character.json or scene.json whose paths mean nothing.
std::string parcel_text(const Character& character);
std::string parcel_text(const Scene& scene);

// Pixels and sounds, apart from the text because they are large and seldom change.
std::vector<std::byte> parcel_assets(const Character& character);
std::vector<std::byte> parcel_assets(const Scene& scene);

// Both throw Error if the two halves don't belong together.
Character character_from_parcel(std::string_view text, std::span<const std::byte> assets);
Scene scene_from_parcel(std::string_view text, std::span<const std::byte> assets);

}  // namespace pliant
