// Where an output of several files is put together before it appears.
#pragma once

#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

namespace pliant {

inline constexpr std::string_view staging_prefix = ".pliant-";

// A hidden folder for files that are not yet in place. It goes, with what is left in it.
class StagingFolder {
 public:
  explicit StagingFolder(const std::filesystem::path& parent)
      : path_(parent /
              (std::string(staging_prefix) + std::to_string(std::random_device()()) + ".tmp")) {
    if (!std::filesystem::create_directory(path_)) {
      throw std::filesystem::filesystem_error("staging",
                                              std::make_error_code(std::errc::file_exists));
    }
  }
  StagingFolder(const StagingFolder&) = delete;
  StagingFolder& operator=(const StagingFolder&) = delete;

  ~StagingFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace pliant
