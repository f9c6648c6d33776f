// Colours as people type them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <pliant/image.hpp>

namespace pliant {

// #rgb, #rrggbb, #rrggbbaa or a name, in either letter case. Shells take # for a comment, so it is
// optional.
std::optional<Rgba> parse_color(std::string_view text);

// #rrggbb, or #rrggbbaa unless it is opaque.
std::string color_text(Rgba color);

// What parse_color() takes, in words for help and errors.
std::string color_forms();

}  // namespace pliant
