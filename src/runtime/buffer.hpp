// A growing array of plain values. Unlike std::vector it never clears them, which would take as
// long as writing them, and it starts on a cache line.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace pliant {

// What buffers of every type share.
class BufferMemory {
 public:
  static constexpr std::size_t overrun = 96;  // how far loops of vectors may run past the room

  BufferMemory() = default;
  BufferMemory(BufferMemory&& other) noexcept
      : bytes_(std::exchange(other.bytes_, nullptr)), room_(std::exchange(other.room_, 0)) {}
  BufferMemory& operator=(BufferMemory&& other) = delete;
  ~BufferMemory();

  std::byte* bytes() const { return bytes_; }
  std::size_t room() const { return room_; }

  // Moves to at least that many bytes, and takes the first `used` along.
  void grow(std::size_t wanted, std::size_t used);

 private:
  std::byte* bytes_ = nullptr;
  std::size_t room_ = 0;
};

template <typename Value>
class Buffer {
  static_assert(std::is_trivially_copyable_v<Value>);

 public:
  Value* data() const { return reinterpret_cast<Value*>(memory_.bytes()); }
  Value* begin() const { return data(); }
  Value* end() const { return data() + size_; }
  Value& operator[](std::size_t index) const { return data()[index]; }
  Value& back() const { return data()[size_ - 1]; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::size_t bytes_reserved() const { return memory_.room() + BufferMemory::overrun; }

  void reserve(std::size_t count) {
    if (count * sizeof(Value) > memory_.room()) {
      memory_.grow(count * sizeof(Value), size_ * sizeof(Value));
    }
  }

  // New values are not set.
  void resize(std::size_t count) {
    reserve(count);
    size_ = count;
  }

  // Returns the first of the new values.
  Value* extend(std::size_t count) {
    resize(size_ + count);
    return end() - count;
  }

  void push_back(const Value& value) { *extend(1) = value; }
  void clear() { size_ = 0; }

 private:
  BufferMemory memory_;
  std::size_t size_ = 0;
};

}  // namespace pliant
