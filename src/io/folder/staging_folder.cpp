#include "io/folder/staging_folder.hpp"

#include <random>
#include <string>
#include <system_error>

#include "io/files.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view staging_start = ".pliant-";
constexpr std::string_view staging_end = ".tmp";

std::string new_staging_name() {
  return std::string(staging_start) + std::to_string(std::random_device()()) +
         std::string(staging_end);
}

}  // namespace

// The editor's server has folders of its own, with a word in place of the number.
bool is_staging_name(std::string_view name) {
  return name.starts_with(staging_start) && name.ends_with(staging_end) &&
         name.find_first_not_of("0123456789", staging_start.size()) ==
             name.size() - staging_end.size();
}

StagingFolder::StagingFolder(const fs::path& parent) {
  // Until it is locked, another process may clear it away as abandoned.
  for (std::error_code code; !fs::exists(path_, code);) {
    path_ = parent / new_staging_name();
    if (!fs::create_directory(path_, code)) {
      throw write_failure(code ? code : std::make_error_code(std::errc::file_exists));
    }
    lock_ = lock_new_folder(path_);
  }
}

StagingFolder::~StagingFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

// Under another name first, so that nothing can be added meanwhile.
void StagingFolder::discard() const {
  std::error_code code;
  const fs::path doomed = path_.parent_path() / new_staging_name();
  fs::rename(path_, doomed, code);
  fs::remove_all(code ? path_ : doomed, code);
}

}  // namespace pliant
