#include "service/storage.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "service/settings.hpp"

namespace pliant::service {

namespace fs = std::filesystem;

JobFolder::JobFolder() {
  std::string name = fs::canonical(fs::temp_directory_path()) / "pliant-job-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw fs::filesystem_error("mkdtemp", name, {errno, std::generic_category()});
  }
  path_ = name;
}

JobFolder::~JobFolder() {
  // A program that is being killed may get one more file in.
  for (int attempt = 0; attempt < 3; ++attempt) {
    std::error_code code;
    fs::remove_all(path_, code);
    if (!code) {
      return;
    }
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
