#ifdef _WIN32

#include "system/program.hpp"
#include "system/win32.hpp"

namespace pliant {

std::filesystem::path program_file() {
  std::wstring name(win32::longest_path, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), win32::longest_path));
  return name;
}

}  // namespace pliant

#endif
