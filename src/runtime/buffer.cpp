#include "runtime/buffer.hpp"

#include <algorithm>
#include <new>

namespace pliant {
namespace {

constexpr std::size_t cache_line = 64;

void release(std::byte* bytes, std::size_t room) {
  if (bytes != nullptr) {
    ::operator delete(bytes, room + BufferMemory::overrun, std::align_val_t{cache_line});
  }
}

}  // namespace

BufferMemory::~BufferMemory() { release(bytes_, room_); }

void BufferMemory::grow(std::size_t wanted, std::size_t used) {
  const std::size_t room = std::max(wanted, room_ + room_ / 2);
  auto* bytes =
      static_cast<std::byte*>(::operator new(room + overrun, std::align_val_t{cache_line}));
  std::copy_n(bytes_, used, bytes);
  release(std::exchange(bytes_, bytes), std::exchange(room_, room));
}

}  // namespace pliant
