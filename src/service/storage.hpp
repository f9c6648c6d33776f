// What a job keeps on disk. Each thing is gone when its object is.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>

#include "system/native/held_files.hpp"

namespace pliant::service {

// A new folder among the system's temporary files, which only this account can enter. It is locked
// while it is in use.
class JobFolder {
 public:
  JobFolder();
  JobFolder(const JobFolder&) = delete;
  JobFolder& operator=(const JobFolder&) = delete;
  ~JobFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  FileLock lock_;
};

// Those of a service that was killed. Other services' that are in use stay.
void remove_abandoned_folders();

// A job's part in a count of all jobs' bytes. It is at least a megabyte, which bounds their number.
class DiskShare {
 public:
  explicit DiskShare(std::atomic<std::int64_t>& total) : total_(total) {}
  DiskShare(const DiskShare&) = delete;
  DiskShare& operator=(const DiskShare&) = delete;
  ~DiskShare() { total_ -= bytes_; }

  // Returns the new total.
  std::int64_t resize(std::int64_t bytes);

 private:
  std::atomic<std::int64_t>& total_;
  std::int64_t bytes_ = 0;
};

// Of the files in a folder that may be changing.
std::int64_t bytes_within(const std::filesystem::path& folder);

}  // namespace pliant::service
