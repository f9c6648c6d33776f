#include "io/rigging/cache.hpp"

#include "io/checksum.hpp"
#include "io/files.hpp"
#include "io/folder/paths.hpp"
#include "io/rigging/layout.hpp"

namespace pliant::rigging {
namespace {

// A file is this, and then the bytes.
std::string seal_of(const std::string& key, std::string_view bytes) {
  return checksum_of(key + checksum_of(bytes));
}

}  // namespace

Cache::Cache(const std::filesystem::path& character_folder, std::string shelf)
    : folder_(character_folder / cache_folder), shelf_(std::move(shelf)) {}

std::string Cache::file_name(const std::string& key) const {
  return checksum_of(key).substr(0, 24) + "." + shelf_;
}

std::optional<std::string> Cache::find(const std::string& key) {
  try {
    const std::string file(text_in(read_file(folder_ / file_name(key))));
    std::string bytes = file.substr(std::min(seal_of(key, "").size(), file.size()));
    if (!file.starts_with(seal_of(key, bytes))) {
      return std::nullopt;
    }
    used_.try_emplace(file_name(key));
    return bytes;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void Cache::put(const std::string& key, std::string bytes) {
  bytes.insert(0, seal_of(key, bytes));
  used_[file_name(key)] = std::move(bytes);
}

void Cache::save() const {
  std::error_code ignored;
  std::filesystem::create_directory(folder_, ignored);
  for (const std::string& name : names_in(folder_)) {
    if (name.ends_with("." + shelf_) && !used_.contains(name)) {
      std::filesystem::remove(folder_ / path_from_text(name), ignored);
    }
  }
  try {
    write_file(folder_ / ".gitignore", "*\n", Overwrite::yes);
    for (const auto& [name, content] : used_) {
      if (content) {
        write_file(folder_ / name, *content, Overwrite::yes);
      }
    }
  } catch (const Error&) {
    return;  // the next run does the work again
  }
}

}  // namespace pliant::rigging
