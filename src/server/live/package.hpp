// The character of an exported package, whose layout is in publish/package/contents.cpp.
#pragma once

#include "server/disk.hpp"
#include "server/live/performer.hpp"

namespace pliant::server {

// `folder` is the package's stream/. Throws Error if it is not whole.
Performer packaged_performer(const fs::path& folder);

}  // namespace pliant::server
