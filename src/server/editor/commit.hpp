// Several writes and removals in one folder, of which all happen or none.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/disk.hpp"

namespace pliant::server {

struct Change {
  fs::path file;
  std::string version;                      // that it must have now; empty for none at all
  std::optional<std::string_view> content;  // none removes it
};

// Whether the page may touch a path on the strength of this folder: it lies within, also through
// links, and is not hidden as .git is.
bool belongs_to(const fs::path& folder, const fs::path& path);

// Gives each file's new version. Throws, and leaves all as it was, if a file has another version,
// doesn't belong to the folder or can't be written.
std::vector<std::string> commit(const fs::path& folder, const std::vector<Change>& changes);

// Completes a commit whose process was killed, and clears away what it left. `path` is the folder,
// or a file in it.
void finish_commits(const fs::path& path);

}  // namespace pliant::server
