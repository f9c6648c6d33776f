// Memory that a frame works in and then forgets. It is mostly on the stack, so actors stay small,
// and each finds it in the cache where the last one left it.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <span>

namespace pliant {

// Pass it by value: what a function takes is then free again when it returns.
class Scratch {
 public:
  static constexpr std::size_t alignment = 32;

  explicit Scratch(std::span<std::byte> room) : next_(room.data()), end_(next_ + room.size()) {}

  // What take() uses up. Loops of vectors may run up to eight values past the end.
  template <typename Value>
  static constexpr std::size_t size_of(std::size_t count) {
    return ((count + 8) * sizeof(Value) + alignment - 1) / alignment * alignment;
  }

  // The values are not set.
  template <typename Value>
  std::span<Value> take(std::size_t count) {
    if (size_of<Value>(count) > static_cast<std::size_t>(end_ - next_)) {
      std::abort();  // a stage takes more than its scratch_for_...() function says
    }
    const std::span<Value> taken(reinterpret_cast<Value*>(next_), count);
    next_ += size_of<Value>(count);
    return taken;
  }

 private:
  std::byte* next_;
  std::byte* end_;
};

}  // namespace pliant
