#ifndef _WIN32

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include "system/native/held_files.hpp"

namespace pliant {
namespace {

FileLock closing(int descriptor) {
  return {new int(descriptor), [](const int* held) {
            close(*held);
            delete held;
          }};
}

}  // namespace

FileLock try_to_lock(const std::filesystem::path& file) {
  // A browser that is started from here must not inherit it.
  const int descriptor = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const FileLock lock = closing(descriptor);
  const bool is_taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  return is_taken ? nullptr : lock;
}

std::filesystem::path create_private_folder(const std::filesystem::path& prefix) {
  std::string name = prefix.string() + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::filesystem::filesystem_error("mkdtemp", name, {errno, std::generic_category()});
  }
  return name;
}

FileLock try_to_lock_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  const FileLock lock = closing(descriptor);
  struct stat facts = {};
  const bool is_ours = fstat(descriptor, &facts) == 0 && facts.st_uid == geteuid();
  return is_ours && flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? lock : nullptr;
}

HeldFile hold_file(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  File file(descriptor < 0 ? nullptr : fdopen(descriptor, "rb"));
  struct stat facts = {};
  if (!file || fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode)) {
    return {};
  }
  return {std::move(file), facts.st_size};
}

std::size_t read_at(const HeldFile& held, std::int64_t offset, std::span<char> bytes) {
  const ssize_t count = pread(fileno(held.file.get()), bytes.data(), bytes.size(), offset);
  return std::max<ssize_t>(count, 0);
}

std::size_t raise_open_file_limit() {
  rlimit files = {};
  getrlimit(RLIMIT_NOFILE, &files);
  rlimit raised = {files.rlim_max, files.rlim_max};
#ifdef __APPLE__
  // It calls the limit endless, and refuses more than this.
  raised.rlim_cur = std::min<rlim_t>(raised.rlim_max, OPEN_MAX);
#endif
  return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
}

}  // namespace pliant

#endif
