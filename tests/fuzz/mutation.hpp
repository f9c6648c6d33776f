// Changes that keep an input's form, and try its meaning. Both give nothing if they find no place.
#pragma once

#include <string>
#include <string_view>

namespace pliant::fuzz {

// Changes a number or a quoted name, or removes, repeats or replaces a line or a pair of brackets.
std::string mutated_text(std::string_view text, unsigned seed);

// Sets a group of four bytes to a number at the edge of some range.
std::string mutated_words(std::string_view bytes, unsigned seed);

}  // namespace pliant::fuzz
