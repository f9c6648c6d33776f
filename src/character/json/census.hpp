// Refuses a JSON text that is past a limit, in a fraction of the time and none of the memory that
// parsing it would take.
#pragma once

#include <string_view>

namespace pliant {

// Goes by the keys that Pliant's format and the other tools' use for bones, parts, vertices and
// keys. It may count too few, so check() has the last word. Bad syntax is left to the parser.
void require_json_within_limits(std::string_view text);

}  // namespace pliant
