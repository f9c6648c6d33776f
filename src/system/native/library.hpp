// Loads a shared library while the program runs.
#pragma once

#include <filesystem>

namespace pliant {

// The address of one of its functions, or null. A bare name is looked for among the program's own
// libraries. The library stays loaded.
void* library_function(const std::filesystem::path& library, const char* name);

}  // namespace pliant
