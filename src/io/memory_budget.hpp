// Keeps parallel jobs from taking more memory together than there is.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <mutex>

#include "system/memory.hpp"

namespace pliant {

inline constexpr std::uint64_t mebibyte = 1 << 20;

class MemoryBudget {
 public:
  // Most of what is available now.
  MemoryBudget() : MemoryBudget(available_memory().value_or(4096 * mebibyte) / 4 * 3) {}
  explicit MemoryBudget(std::uint64_t bytes) : total_(std::max(bytes, mebibyte)) {}

  // Waits until the bytes are free, and holds them for as long as it lives. One that wants more
  // than the whole budget waits until it is alone.
  class Share {
   public:
    Share(MemoryBudget& budget, std::uint64_t bytes)
        : budget_(budget), bytes_(std::min(bytes, budget.total_)) {
      std::unique_lock lock(budget_.mutex_);
      budget_.freed_.wait(lock, [&] { return budget_.held_ + bytes_ <= budget_.total_; });
      budget_.held_ += bytes_;
    }
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;

    ~Share() {
      const std::scoped_lock lock(budget_.mutex_);
      budget_.held_ -= bytes_;
      budget_.freed_.notify_all();
    }

   private:
    MemoryBudget& budget_;
    std::uint64_t bytes_;
  };

 private:
  std::uint64_t total_;
  std::uint64_t held_ = 0;
  std::mutex mutex_;
  std::condition_variable freed_;
};

}  // namespace pliant
