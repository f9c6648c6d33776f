// A growing array of plain values. The runtime has it in place of std::vector for two reasons: all
// types share one copy of the code, which keeps the web player small, and it can grow without
// clearing values, which takes as long as writing them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

namespace pliant {

// `ForLanes` memory starts on a cache line, and loops of vectors may run a little past its room.
template <bool ForLanes>
class BufferMemory {
 public:
  static constexpr std::size_t overrun = ForLanes ? 96 : 0;

  BufferMemory() = default;
  BufferMemory(BufferMemory&& other) noexcept { swap(other); }
  BufferMemory& operator=(BufferMemory&& other) noexcept {
    swap(other);
    return *this;
  }
  ~BufferMemory();

  // All in bytes.
  std::byte* begin() const { return begin_; }
  std::byte* end() const { return end_; }
  std::size_t room() const { return limit_ - begin_; }
  void reserve(std::size_t wanted);
  void resize(std::size_t size) {
    if (size > room()) {
      reserve(size);
    }
    end_ = begin_ + size;
  }
  void insert(std::size_t offset, const void* bytes, std::size_t size);
  void erase(std::size_t offset, std::size_t size);

 private:
  void swap(BufferMemory& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

  std::byte* begin_ = nullptr;
  std::byte* end_ = nullptr;
  std::byte* limit_ = nullptr;
};

extern template class BufferMemory<false>;
extern template class BufferMemory<true>;

template <typename Value, bool ForLanes>
class BasicBuffer {
  static_assert(std::is_trivially_copyable_v<Value>);

 public:
  BasicBuffer() = default;
  explicit BasicBuffer(std::size_t count, const Value& each = {}) {
    std::fill_n(extend(count), count, each);
  }

  Value* data() { return reinterpret_cast<Value*>(memory_.begin()); }
  const Value* data() const { return reinterpret_cast<const Value*>(memory_.begin()); }
  Value* begin() { return data(); }
  const Value* begin() const { return data(); }
  Value* end() { return reinterpret_cast<Value*>(memory_.end()); }
  const Value* end() const { return reinterpret_cast<const Value*>(memory_.end()); }
  Value& operator[](std::size_t index) { return data()[index]; }
  const Value& operator[](std::size_t index) const { return data()[index]; }
  Value& back() { return end()[-1]; }

  std::size_t size() const { return end() - begin(); }
  bool empty() const { return begin() == end(); }
  std::size_t capacity() const { return memory_.room() / sizeof(Value); }
  std::size_t bytes_reserved() const { return memory_.room() + memory_.overrun; }
  void reserve(std::size_t count) { memory_.reserve(count * sizeof(Value)); }

  // These two don't set the new values. The second returns the first of them.
  void resize(std::size_t count) { memory_.resize(count * sizeof(Value)); }
  Value* extend(std::size_t count) {
    memory_.resize(bytes_before(end()) + count * sizeof(Value));
    return end() - count;
  }

  // What is added must not lie in this buffer.
  void insert(const Value* place, const Value& value) {
    memory_.insert(bytes_before(place), &value, sizeof(Value));
  }
  void append(std::span<const Value> values) {
    memory_.insert(bytes_before(end()), values.data(), values.size_bytes());
  }
  void push_back(const Value& value) { *extend(1) = value; }

  void erase(const Value* place) { memory_.erase(bytes_before(place), sizeof(Value)); }
  void clear() { memory_.resize(0); }

 private:
  std::size_t bytes_before(const Value* place) const {
    return reinterpret_cast<const std::byte*>(place) - memory_.begin();
  }

  BufferMemory<ForLanes> memory_;
};

template <typename Value>
using Buffer = BasicBuffer<Value, false>;

template <typename Value>
using LaneBuffer = BasicBuffer<Value, true>;

}  // namespace pliant
