#ifndef _WIN32

#include <fcntl.h>
#include <unistd.h>

#include "system/files.hpp"

namespace pliant {

File open_for_reading(const std::filesystem::path& path) {
  return File(std::fopen(path.c_str(), "rb"));
}

File create_new_file(const std::filesystem::path& path) {
  return File(std::fopen(path.c_str(), "wbx"));
}

bool flush_to_disk(std::FILE* file) {
  if (std::fflush(file) != 0) {
    return false;
  }
#ifdef __APPLE__
  // There fsync() stops at the drive's cache. Not every file system can do better.
  if (fcntl(fileno(file), F_FULLFSYNC) == 0) {
    return true;
  }
#endif
  return fsync(fileno(file)) == 0;
}

bool may_create_files_in(const std::filesystem::path& folder) {
  return access(folder.c_str(), W_OK | X_OK) == 0;
}

bool is_reserved_name(std::string_view /*name*/) { return false; }

}  // namespace pliant

#endif
