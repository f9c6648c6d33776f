// What Python can ask of the authoring layer. No call keeps anything for the next.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "character/json/value.hpp"

namespace pliant::authoring {

struct Reply {
  JsonObject fields;
  std::vector<std::byte> data;
};

// The request is a JSON object, whose "call" says what to do. Most have the text of a "document",
// and then `data` is its assets, as in a parcel. Throws Error.
Reply call(std::string_view request, std::span<const std::byte> data);

}  // namespace pliant::authoring
