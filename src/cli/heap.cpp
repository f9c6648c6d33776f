#include "cli/heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace pliant {
namespace {

// For each thread, so that counting costs the other commands no contention.
constinit thread_local HeapUse heap_use;

void* counted(void* memory, std::size_t size) {
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  heap_use.allocations += 1;
  heap_use.bytes += static_cast<std::int64_t>(size);
  return memory;
}

void release(void* memory, std::size_t size) {
  heap_use.bytes -= static_cast<std::int64_t>(size);
  std::free(memory);
}

}  // namespace

HeapUse heap_use_of_this_thread() { return heap_use; }

}  // namespace pliant

// The array and nothrow forms call these. A block that is freed without its size stays counted, so
// the bytes can err only on the high side.

void* operator new(std::size_t size) {
  return pliant::counted(std::malloc(std::max<std::size_t>(size, 1)), size);
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto step = static_cast<std::size_t>(alignment);
  const std::size_t padded = (size / step + 1) * step;  // aligned_alloc takes only multiples
  return pliant::counted(padded > size ? std::aligned_alloc(step, padded) : nullptr, size);
}

void operator delete(void* memory) noexcept { std::free(memory); }

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

void operator delete(void* memory, std::size_t size) noexcept { pliant::release(memory, size); }

void operator delete(void* memory, std::size_t size, std::align_val_t /*alignment*/) noexcept {
  pliant::release(memory, size);
}
