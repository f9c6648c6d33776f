#include "cli/heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#include "system/memory.hpp"

namespace pliant {
namespace {

// Off until it is asked for, so that the other commands' threads don't contend for the counts.
constinit std::atomic<bool> is_counting = false;
constinit std::atomic<std::int64_t> allocations_so_far = 0;
constinit std::atomic<std::int64_t> bytes_so_far = 0;

void* counted(void* memory, std::size_t size) {
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  if (is_counting) {
    allocations_so_far += 1;
    bytes_so_far += static_cast<std::int64_t>(size);
  }
  return memory;
}

void uncount(std::size_t size) {
  if (is_counting) {
    bytes_so_far -= static_cast<std::int64_t>(size);
  }
}

}  // namespace

HeapUse heap_use() {
  is_counting = true;
  return {allocations_so_far, bytes_so_far};
}

}  // namespace pliant

// The other forms call these. A block that is freed without its size stays counted, so
// the bytes can err only on the high side.

void* operator new(std::size_t size) {
  return pliant::counted(std::malloc(std::max<std::size_t>(size, 1)), size);
}

// A sanitizer has its own version of this one, whose memory free() may not take.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  try {
    return operator new(size);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto step = static_cast<std::size_t>(alignment);
  const std::size_t padded = (size / step + 1) * step;
  return pliant::counted(padded > size ? pliant::allocate_aligned(padded, step) : nullptr, size);
}

void operator delete(void* memory) noexcept { std::free(memory); }

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  pliant::free_aligned(memory);
}

void operator delete(void* memory, std::size_t size) noexcept {
  pliant::uncount(size);
  std::free(memory);
}

void operator delete(void* memory, std::size_t size, std::align_val_t /*alignment*/) noexcept {
  pliant::uncount(size);
  pliant::free_aligned(memory);
}
