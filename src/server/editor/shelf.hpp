// What the start page offers: samples, and the user's own characters.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/disk.hpp"
#include "server/editor/source.hpp"

namespace pliant::server {

struct Card {
  fs::path path;
  std::string name;
  std::string kind;       // "character", "scene" or "picture"
  std::int64_t time = 0;  // of its last opening or change, in seconds since 1970
};

std::vector<Card> sample_cards(const Places& places);

// What was opened before and is still there, and the rest of the library. The newest come first.
std::vector<Card> recent_cards(const Places& places);

bool is_on_shelf(const Places& places, const fs::path& path);

// Never fails: the list is only a convenience.
void remember_opening(const Places& places, const Source& source);

}  // namespace pliant::server
