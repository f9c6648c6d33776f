// Tells the servers, which know nothing of characters, about one.
#pragma once

#include <filesystem>
#include <string>

#include "io/files.hpp"
#include "server/live/studio.hpp"

namespace pliant {

std::string body_of(const Bytes& bytes);

server::Performer performer_at(const std::filesystem::path& source);

// With the site that comes with the program, and warnings on the console.
server::StudioOptions usual_studio_options();

}  // namespace pliant
