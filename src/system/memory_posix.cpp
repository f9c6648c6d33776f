#ifndef _WIN32

#ifdef __APPLE__
#include <mach/mach.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>

#include "system/memory.hpp"

namespace pliant {

#ifdef __APPLE__

std::optional<std::uint64_t> available_memory() {
  static const host_t host = mach_host_self();
  vm_statistics64_data_t pages = {};
  mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
  if (host_statistics64(host, HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &count) !=
      KERN_SUCCESS) {
    return std::nullopt;
  }
  return (std::uint64_t{pages.free_count} + pages.inactive_count) * vm_kernel_page_size;
}

#else

namespace {

// The first number in a file of the kernel's, after the word `label` if there is one.
std::optional<std::uint64_t> kernel_figure(const char* path, const std::string& label = "") {
  std::ifstream file(path);
  std::string word;
  while (file && word != label) {
    file >> word;
  }
  std::uint64_t figure = 0;
  return file >> figure ? std::optional(figure) : std::nullopt;
}

}  // namespace

std::optional<std::uint64_t> available_memory() {
  const std::optional<std::uint64_t> kibibytes = kernel_figure("/proc/meminfo", "MemAvailable:");
  if (!kibibytes) {
    return std::nullopt;
  }
  std::uint64_t bytes = *kibibytes * 1024;
  for (const char* limit :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    bytes = std::min(bytes, kernel_figure(limit).value_or(bytes));
  }
  return bytes;
}

#endif

void* allocate_aligned(std::size_t size, std::size_t alignment) {
  return std::aligned_alloc(alignment, size);
}

void free_aligned(void* memory) { std::free(memory); }

}  // namespace pliant

#endif
