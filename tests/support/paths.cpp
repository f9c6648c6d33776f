#include "support/paths.hpp"

#include <cstdlib>
#include <string_view>

namespace pliant {

std::filesystem::path source_path(const std::filesystem::path& relative) {
  return PLIANT_SOURCE_DIR / relative;
}

std::filesystem::path shared_path(const std::filesystem::path& relative) {
  return source_path("../shared") / relative;
}

bool may_skip_shared() {
  const char* ci = std::getenv("CI");
  const bool in_ci = ci != nullptr && std::string_view(ci) == "true";
  return !in_ci && !std::filesystem::exists(shared_path(""));
}

}  // namespace pliant
