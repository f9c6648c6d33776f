// Where an output is put together before it appears.
#pragma once

#include <filesystem>
#include <string_view>

#include "system/folder_lock.hpp"

namespace pliant {

bool is_staging_name(std::string_view name);

// A hidden folder for files that are not yet in place. It goes, with what is left in it.
class StagingFolder {
 public:
  // Throws an Error that leaves it to the caller to name the output.
  explicit StagingFolder(const std::filesystem::path& parent);
  StagingFolder(const StagingFolder&) = delete;
  StagingFolder& operator=(const StagingFolder&) = delete;
  ~StagingFolder();

  const std::filesystem::path& path() const { return path_; }

  // Removes it while other threads may still be writing into it.
  void discard() const;

 private:
  std::filesystem::path path_;
  FolderLock lock_;
};

}  // namespace pliant
