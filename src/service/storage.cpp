#include "service/storage.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "io/folder/paths.hpp"
#include "service/settings.hpp"

namespace pliant::service {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view folder_prefix = "pliant-job-";

int open_folder(const fs::path& path) {
  return open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

}  // namespace

JobFolder::JobFolder() {
  std::string name = fs::canonical(fs::temp_directory_path()) / folder_prefix;
  name += "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw fs::filesystem_error("mkdtemp", name, {errno, std::generic_category()});
  }
  path_ = name;
  lock_ = open_folder(path_);
  flock(lock_, LOCK_EX);
}

JobFolder::~JobFolder() {
  // A program that is being killed may get one more file in.
  for (int attempt = 0; attempt < 3; ++attempt) {
    std::error_code code;
    fs::remove_all(path_, code);
    if (!code) {
      break;
    }
  }
  close(lock_);
}

void remove_abandoned_folders() {
  const fs::path temporary = fs::temp_directory_path();
  for (const std::string& name : names_in(temporary)) {
    const fs::path path = temporary / name;
    const int folder = name.starts_with(folder_prefix) ? open_folder(path) : -1;
    if (folder < 0) {
      continue;
    }
    // An empty one may be so new that it isn't locked yet.
    struct stat facts = {};
    if (fstat(folder, &facts) == 0 && facts.st_uid == geteuid() && !names_in(path).empty() &&
        flock(folder, LOCK_EX | LOCK_NB) == 0) {
      std::error_code ignored;
      fs::remove_all(path, ignored);
    }
    close(folder);
  }
}

std::int64_t DiskShare::resize(std::int64_t bytes) {
  const std::int64_t before = std::exchange(bytes_, std::max(bytes, megabyte));
  return total_ += bytes_ - before;
}

ResultFile open_result(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  File file(descriptor < 0 ? nullptr : fdopen(descriptor, "rb"));
  struct stat facts = {};
  if (!file || fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode)) {
    throw Error("the job left no result", "try again").about(path);
  }
  return {std::move(file), facts.st_size};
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
