// Encodes several pictures at once, and hands the results over in order.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <future>
#include <utility>

#include "io/files.hpp"

namespace pliant {

class EncodingQueue {
 public:
  // `deliver` is called on the thread that adds. With one thread, so is each job.
  EncodingQueue(int threads, std::function<void(Bytes)> deliver)
      : depth_(threads > 1 ? std::min(threads, max_depth) : 0), deliver_(std::move(deliver)) {}

  template <typename Job>
  void add(Job job) {
    const std::launch when = depth_ > 0 ? std::launch::async : std::launch::deferred;
    deliver_until(std::max(depth_ - 1, 0));
    pending_.push_back(std::async(when, std::move(job)));
    deliver_until(depth_);
  }

  void finish() { deliver_until(0); }

 private:
  // Each job holds a picture, and one thread can't draw them faster than this many encode them.
  static constexpr int max_depth = 8;

  void deliver_until(int left) {
    while (std::ssize(pending_) > left) {
      deliver_(pending_.front().get());
      pending_.pop_front();
    }
  }

  int depth_;
  std::function<void(Bytes)> deliver_;
  std::deque<std::future<Bytes>> pending_;
};

}  // namespace pliant
