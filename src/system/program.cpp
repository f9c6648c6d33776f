#include "system/program.hpp"

#include <chrono>

namespace pliant {

std::filesystem::path program_folder() {
  const std::filesystem::path file = program_file();
  std::error_code code;  // as on some of Windows' virtual drives
  const std::filesystem::path target = std::filesystem::weakly_canonical(file, code);
  return (code ? file : target).parent_path();
}

std::filesystem::path share_folder() { return program_folder().parent_path() / "share" / "pliant"; }

std::string program_fingerprint() {
  const std::filesystem::path file = program_file();
  std::error_code code;
  const std::uintmax_t size = std::filesystem::file_size(file, code);
  if (code) {
    return {};
  }
  const auto time = std::filesystem::last_write_time(file, code).time_since_epoch();
  return std::to_string(size) + " " +
         std::to_string(std::chrono::floor<std::chrono::seconds>(time).count());
}

}  // namespace pliant
