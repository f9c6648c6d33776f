#ifndef _WIN32

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <array>
#include <climits>
#include <cstdint>

#include "system/program.hpp"

namespace pliant {

std::filesystem::path program_file() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> name = {};
  std::uint32_t size = name.size();
  _NSGetExecutablePath(name.data(), &size);
  std::error_code ignored;
  return std::filesystem::absolute(name.data(), ignored);
#else
  return "/proc/self/exe";
#endif
}

}  // namespace pliant

#endif
