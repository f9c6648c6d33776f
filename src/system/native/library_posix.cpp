#ifndef _WIN32

#include <dlfcn.h>

#include "system/native/library.hpp"

namespace pliant {

void* library_function(const std::filesystem::path& library, const char* name) {
  void* loaded = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  return loaded != nullptr ? dlsym(loaded, name) : nullptr;
}

}  // namespace pliant

#endif
