#ifdef _WIN32

#include <malloc.h>

#include "system/memory.hpp"
#include "system/win32.hpp"

namespace pliant {

std::optional<std::uint64_t> available_memory() {
  MEMORYSTATUSEX status = {.dwLength = sizeof status};
  return GlobalMemoryStatusEx(&status) ? std::optional(status.ullAvailPhys) : std::nullopt;
}

void* allocate_aligned(std::size_t size, std::size_t alignment) {
  return _aligned_malloc(size, alignment);
}

void free_aligned(void* memory) { _aligned_free(memory); }

}  // namespace pliant

#endif
