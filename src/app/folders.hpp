// What a source is made of, told from the names of its files. The app has none of the readers that
// io/survey.hpp asks, and needs none: the page brings other tools' files in as Pliant's own.
#pragma once

#include "server/disk.hpp"
#include "server/editor/source.hpp"

namespace pliant::server {

// For a character's or a scene's folder, or a picture. Throws Error for anything else.
Source describe_by_names(const fs::path& path);

}  // namespace pliant::server
