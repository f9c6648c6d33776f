#include "server/live/package.hpp"

#include "server/live/keepsakes.hpp"
#include "server/live/messages.hpp"

namespace pliant::server {

Performer packaged_performer(const fs::path& folder) {
  const fs::path character = folder / "character.pliant";
  const auto label =
      nlohmann::json::parse(read_if_possible(folder / "pliant-package.json"), nullptr, false);
  const auto name = label.find("name");
  if (name == label.end() || !name->is_string() || version_of(character).empty() ||
      version_of(folder / "studio" / "index.html").empty()) {
    throw Error("files of this package are missing", "unpack the whole zip, and start it there")
        .about(slashed_text(folder));
  }
  return {.path = character,
          .name = name->get<std::string>(),
          .files = [] { return std::vector<fs::path>(); },
          .load = [character] { return read_whole(character); }};
}

}  // namespace pliant::server
