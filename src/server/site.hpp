// The editor's and the studio's own pages, scripts and modules.
#pragma once

#include <string>

#include "server/disk.hpp"
#include "server/server.hpp"

namespace pliant::server {

// `path` is the request's. Throws a Refusal for anything but a file of the site.
WebResponse site_file(const fs::path& site, const std::string& path);

}  // namespace pliant::server
