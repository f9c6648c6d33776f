// The art and sounds of a character and of the rigs within it, each in one list.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <pliant/character.hpp>

namespace pliant {

template <typename Asset>
struct Listed {
  std::string id;  // after those of the rigs that hold it: "lantern/glass"
  Asset* asset = nullptr;
};

// The character's own come first, then those of each of its rigs in turn.
template <typename Owner, typename Asset>
auto all_assets(Owner& character, std::vector<Asset> Character::* list) {
  using Entry = Listed<std::conditional_t<std::is_const_v<Owner>, const Asset, Asset>>;
  std::vector<Entry> all;
  const auto add = [&](const auto& self, Owner& owner, const std::string& prefix) -> void {
    for (auto& asset : owner.*list) {
      all.push_back({prefix + asset.id, &asset});
    }
    for (Owner& rig : owner.rigs) {
      self(self, rig, prefix + rig.id + "/");
    }
  };
  add(add, character, "");
  return all;
}

auto all_art(auto& character) { return all_assets(character, &Character::art); }
auto all_sounds(auto& character) { return all_assets(character, &Character::sounds); }

// By its content: ".wav", ".ogg", ".mp3" or ".flac". Empty for anything else.
std::string_view sound_extension(std::span<const std::byte> file);

}  // namespace pliant
