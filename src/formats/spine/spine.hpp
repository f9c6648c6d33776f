// Reads Spine's JSON export. It is written from the published description of the format, and from
// the poses that Spine's runtime gives for skeletons made to ask it questions.
#pragma once

#include <string_view>

#include "formats/import.hpp"

namespace pliant {

// May throw Error if the text is not JSON.
bool is_spine_json(std::string_view text);

// `stem` is the file's name without its extension, for finding its atlas. Throws Error, with the
// place in the file, for what can't be read.
Imported read_spine(std::string_view text, std::string_view stem, const ImportFolder& folder);

}  // namespace pliant
