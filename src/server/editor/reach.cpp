#include "server/editor/reach.hpp"

#include <algorithm>
#include <deque>

#include "server/editor/commit.hpp"

namespace pliant::server {
namespace {

// A scene's file may lie in a folder of any size. Nearer files come first.
constexpr std::size_t most_entries = 4000;

void add_folder_versions(const fs::path& home, Versions& versions) {
  std::size_t seen = 0;
  std::error_code code;
  for (std::deque folders = {home}; !folders.empty() && seen < most_entries; folders.pop_front()) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folders.front(), code)) {
      ++seen;
      const bool is_link = entry.is_symlink(code);
      const bool is_doubtful = is_link || slashed_text(entry.path().filename()).starts_with('.');
      if (is_doubtful && !belongs_to(home, entry.path())) {
        continue;
      }
      if (entry.is_regular_file(code)) {
        versions[entry.path()] = version_of(entry.path());
      } else if (!is_link && entry.is_directory(code)) {
        folders.push_back(entry.path());
      }
    }
  }
}

Versions versions_now(const OpenSource& open) {
  Versions versions;
  if (open.is_writable && !open.source.home.empty()) {
    add_folder_versions(open.source.home, versions);
  }
  for (const fs::path& file : open.source.files) {
    if (!versions.contains(file)) {
      versions[file] = version_of(file);
    }
  }
  std::erase_if(versions, [](const auto& entry) { return entry.second.empty(); });
  return versions;
}

void take_source(Source source, OpenSource& open) {
  open.source = std::move(source);
  open.problem.clear();
  open.targets.clear();
  for (const fs::path& file : open.source.files) {
    open.targets[file] = resolved(file);
  }
}

std::string folder_name_like(std::string name) {
  const auto is_refused = [](char letter) {
    return static_cast<unsigned char>(letter) < ' ' ||
           std::string_view(R"(<>:"|?*\/)").find(letter) != std::string_view::npos;
  };
  std::ranges::replace_if(name, is_refused, '_');
  name.erase(0, name.find_first_not_of(". "));
  name.erase(name.find_last_not_of(". ") + 1);
  return name.empty() ? "character" : name;
}

}  // namespace

Refusal out_of_reach(const fs::path& path) {
  return {WebResponse::forbidden, Error("lies outside what was opened",
                                        "open it from the start page, or with `pliant edit`")
                                      .about(slashed_text(path))};
}

const OpenSource& Reach::open(const fs::path& path, bool is_writable) {
  if (is_writable) {
    finish_commits(path);
  }
  const Source source = describe_(path);
  OpenSource& open = sources_[source.path];
  open.is_writable = open.is_writable || is_writable;
  if (is_writable && !source.home.empty()) {
    homes_.insert(source.home);
  }
  take_source(source, open);
  open.versions.clear();
  return refresh(source.path);
}

// The versions are taken before the source is read, so that a change in between is seen next time.
const OpenSource& Reach::refresh(const fs::path& path) {
  OpenSource& open = sources_.at(require_open(path).source.path);
  const Versions before = versions_now(open);
  if (before == open.versions && open.problem.empty() && !open.source.lacks_a_source) {
    return open;
  }
  try {
    Source source = describe_(path);
    source.path = open.source.path;
    source.home = open.source.home;
    take_source(std::move(source), open);
  } catch (const std::exception& failure) {
    open.problem = failure.what();
  }
  open.versions = versions_now(open);
  for (const auto& [file, version] : before) {
    if (const auto now = open.versions.find(file); now != open.versions.end()) {
      now->second = version;
    }
  }
  return open;
}

fs::path Reach::allot_folder(const fs::path& parent, std::string name) {
  name = folder_name_like(std::move(name));
  fs::path folder = parent / path_from_text(name);
  std::error_code ignored;
  for (int number = 2; fs::exists(fs::symlink_status(folder, ignored)); ++number) {
    folder = parent / path_from_text(name + "-" + std::to_string(number));
  }
  homes_.insert(folder);
  return folder;
}

bool Reach::is_in_a_home(const fs::path& path) const {
  return std::ranges::any_of(homes_, [&](const fs::path& home) { return belongs_to(home, path); });
}

bool Reach::leads_to(const fs::path& path) const {
  return is_in_a_home(path) || std::ranges::any_of(sources_, [&](const auto& entry) {
           return entry.first == path || std::ranges::count(entry.second.source.characters, path);
         });
}

const OpenSource& Reach::require_open(const fs::path& path) const {
  const auto found = sources_.find(path);
  if (found == sources_.end()) {
    throw out_of_reach(path);
  }
  return found->second;
}

void Reach::require_readable(const fs::path& file) const {
  const auto declares = [&](const auto& entry) {
    const auto found = entry.second.targets.find(file);
    return found != entry.second.targets.end() && found->second == resolved(file);
  };
  if (!std::ranges::any_of(sources_, declares) && !is_in_a_home(file)) {
    throw out_of_reach(file);
  }
}

void Reach::require_writable(const fs::path& folder) const {
  if (!is_in_a_home(folder)) {
    throw out_of_reach(folder);
  }
}

}  // namespace pliant::server
