#include "service/storage.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "io/files.hpp"
#include "io/folder/paths.hpp"
#include "service/settings.hpp"

namespace pliant::service {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view folder_prefix = "pliant-job-";

}  // namespace

JobFolder::JobFolder()
    : path_(create_private_folder(fs::canonical(fs::temp_directory_path()) / folder_prefix)),
      lock_(try_to_lock_folder(path_)) {}

JobFolder::~JobFolder() {
  lock_.reset();
  // A program that is being killed may get one more file in.
  for (int attempt = 0; attempt < 3; ++attempt) {
    std::error_code code;
    fs::remove_all(path_, code);
    if (!code) {
      break;
    }
  }
}

void remove_abandoned_folders() {
  const fs::path temporary = fs::temp_directory_path();
  for (const std::string& name : names_in(temporary)) {
    const fs::path path = temporary / path_from_text(name);
    // An empty one may be so new that it isn't locked yet.
    if (name.starts_with(folder_prefix) && !names_in(path).empty() && try_to_lock_folder(path)) {
      std::error_code ignored;
      fs::remove_all(path, ignored);
    }
  }
}

std::int64_t DiskShare::resize(std::int64_t bytes) {
  const std::int64_t before = std::exchange(bytes_, std::max(bytes, megabyte));
  return total_ += bytes_ - before;
}

std::int64_t bytes_within(const fs::path& folder) {
  std::int64_t bytes = 0;
  std::error_code code;
  for (fs::recursive_directory_iterator entry(folder, code); !code && entry != end(entry);
       entry.increment(code)) {
    std::error_code not_a_file;
    const std::uintmax_t size = entry->file_size(not_a_file);
    bytes += not_a_file ? 0 : static_cast<std::int64_t>(size);
  }
  return bytes;
}

}  // namespace pliant::service
