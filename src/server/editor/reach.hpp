// The sources that are open, which decide what the page may read and write.
#pragma once

#include <map>
#include <set>
#include <string>

#include "server/disk.hpp"
#include "server/editor/source.hpp"
#include "server/server.hpp"

namespace pliant::server {

using Versions = std::map<fs::path, std::string>;

struct OpenSource {
  Source source;        // as it last made sense
  std::string problem;  // why it makes none now, if so
  bool is_writable = false;
  Versions versions;  // of its files, and if it is writable, of all else in its home
  std::map<fs::path, fs::path> targets;  // where each of its files led, through links
};

class Reach {
 public:
  using Describe = decltype(Knowledge::describe);

  explicit Reach(Describe describe) : describe_(std::move(describe)) {}

  // Lets the page read the source's files, and maybe write in its home.
  const OpenSource& open(const fs::path& path, bool is_writable);

  // Looks at an open source again. Throws a Refusal for any other.
  const OpenSource& refresh(const fs::path& path);

  // Lets the page make a folder in `parent`, under a name that is like `name` and is free.
  fs::path allot_folder(const fs::path& parent, std::string name);

  // Whether it is open, lies in a folder that is, or is placed in an open scene.
  bool leads_to(const fs::path& path) const;

  // These throw a Refusal.
  const OpenSource& require_open(const fs::path& path) const;
  void require_readable(const fs::path& file) const;
  void require_writable(const fs::path& folder) const;

 private:
  bool is_in_a_home(const fs::path& path) const;

  Describe describe_;
  std::map<fs::path, OpenSource> sources_;
  std::set<fs::path> homes_;
};

Refusal out_of_reach(const fs::path& path);

}  // namespace pliant::server
