#include "runtime/crowd/pool.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace pliant {
namespace {

constexpr int max_threads = 256;

// Each thread takes the next task that is left, so a slow one holds up no more than its own.
class Pool {
 public:
  explicit Pool(int workers) {
    workers_.reserve(workers);
    for (int i = 0; i < workers; ++i) {
      workers_.emplace_back([this] { serve(); });
    }
  }

  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  ~Pool() {
    {
      const std::scoped_lock lock(mutex_);
      is_closing_ = true;
    }
    woken_.notify_all();
    for (std::thread& worker : workers_) {
      worker.join();
    }
  }

  void run(int count, const Crowd::Task& task) {
    {
      const std::scoped_lock lock(mutex_);
      task_ = &task;
      count_ = count;
      next_ = 0;
      ++round_;
    }
    woken_.notify_all();
    work(task, count);

    std::unique_lock lock(mutex_);
    task_ = nullptr;  // a worker that wakes only now isn't waited for
    rested_.wait(lock, [this] { return busy_ == 0; });
  }

 private:
  void work(const Crowd::Task& task, int count) {
    for (int index = next_++; index < count; index = next_++) {
      task(index);
    }
  }

  void serve() {
    std::unique_lock lock(mutex_);
    for (std::uint64_t served = 0;; served = round_) {
      woken_.wait(lock, [&] { return is_closing_ || (task_ != nullptr && round_ != served); });
      if (is_closing_) {
        return;
      }
      const Crowd::Task& task = *task_;
      const int count = count_;
      ++busy_;
      lock.unlock();
      work(task, count);
      lock.lock();
      --busy_;
      rested_.notify_one();
    }
  }

  std::vector<std::thread> workers_;
  std::atomic<int> next_ = 0;

  std::mutex mutex_;  // guards all below
  std::condition_variable woken_;
  std::condition_variable rested_;
  const Crowd::Task* task_ = nullptr;
  int count_ = 0;
  int busy_ = 0;
  std::uint64_t round_ = 0;
  bool is_closing_ = false;
};

}  // namespace

Crowd::Scheduler start_pool(int threads) {
  const int wanted = threads != 0 ? threads : static_cast<int>(std::thread::hardware_concurrency());
  if (wanted <= 1) {
    return {};
  }
  const auto pool = std::make_shared<Pool>(std::min(wanted, max_threads) - 1);
  return [pool](int count, const Crowd::Task& task) { pool->run(count, task); };
}

}  // namespace pliant
