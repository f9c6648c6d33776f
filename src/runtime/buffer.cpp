#include "runtime/buffer.hpp"

#include <new>

namespace pliant {
namespace {

constexpr std::align_val_t cache_line{64};

// An allocator that counts, or that pools by size, is told the size where the compiler can.
void release(std::byte* memory, [[maybe_unused]] std::size_t size, auto... alignment) {
#ifdef __cpp_sized_deallocation
  ::operator delete(memory, size, alignment...);
#else
  ::operator delete(memory, alignment...);
#endif
}

}  // namespace

template <bool ForLanes>
BufferMemory<ForLanes>::~BufferMemory() {
  if (ForLanes && begin_ != nullptr) {
    release(begin_, room() + overrun, cache_line);
  } else if (begin_ != nullptr) {
    release(begin_, room());
  }
}

template <bool ForLanes>
void BufferMemory<ForLanes>::reserve(std::size_t wanted) {
  if (wanted > room()) {
    const std::size_t size = std::max(wanted, room() + room() / 2);
    BufferMemory larger;
    larger.begin_ = static_cast<std::byte*>(ForLanes ? ::operator new(size + overrun, cache_line)
                                                     : ::operator new(size));
    larger.end_ = std::copy(begin_, end_, larger.begin_);
    larger.limit_ = larger.begin_ + size;
    swap(larger);
  }
}

template <bool ForLanes>
void BufferMemory<ForLanes>::insert(std::size_t offset, const void* bytes, std::size_t size) {
  resize(end_ - begin_ + size);
  std::copy_backward(begin_ + offset, end_ - size, end_);
  std::copy_n(static_cast<const std::byte*>(bytes), size, begin_ + offset);
}

template <bool ForLanes>
void BufferMemory<ForLanes>::erase(std::size_t offset, std::size_t size) {
  end_ = std::copy(begin_ + offset + size, end_, begin_ + offset);
}

template class BufferMemory<false>;
template class BufferMemory<true>;

}  // namespace pliant
