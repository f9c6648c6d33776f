#ifndef _WIN32

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/folder_lock.hpp"

namespace pliant {

namespace {

std::shared_ptr<int> open_folder_itself(const std::filesystem::path& folder) {
  const int file = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (file < 0) {
    return nullptr;
  }
  return {new int(file), [](const int* held) {
            close(*held);
            delete held;
          }};
}

}  // namespace

FolderLock lock_new_folder(const std::filesystem::path& folder) {
  const std::shared_ptr<int> file = open_folder_itself(folder);
  return file && flock(*file, LOCK_EX) == 0 ? file : nullptr;
}

FolderLock lock_abandoned_folder(const std::filesystem::path& folder) {
  const std::shared_ptr<int> file = open_folder_itself(folder);
  struct stat facts = {};
  const bool is_own = file && fstat(*file, &facts) == 0 && facts.st_uid == geteuid();
  return is_own && flock(*file, LOCK_EX | LOCK_NB) == 0 ? file : nullptr;
}

}  // namespace pliant

#endif
