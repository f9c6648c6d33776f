#ifdef _WIN32

#include "system/native/library.hpp"
#include "system/program.hpp"
#include "system/win32.hpp"

namespace pliant {

// By its whole path, since Windows has an old onnxruntime.dll of its own.
void* library_function(const std::filesystem::path& library, const char* name) {
  const std::filesystem::path file = (program_folder() / library).make_preferred();
  HMODULE loaded = LoadLibraryExW(file.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
  return loaded != nullptr ? reinterpret_cast<void*>(GetProcAddress(loaded, name)) : nullptr;
}

}  // namespace pliant

#endif
