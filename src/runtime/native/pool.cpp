#include "runtime/crowd/pool.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace pliant {
namespace {

constexpr int max_threads = 256;

// The tasks that are first of all one thread's. It has a cache line to itself.
struct alignas(64) Share {
  std::atomic<int> next = 0;
  int end = 0;
};

// Each thread starts on the same tasks in every round, whose memory is then in its own caches.
// After those it helps the others, so a slow one holds up no more than one task.
class Pool {
 public:
  explicit Pool(int threads) : shares_(threads) {
    workers_.reserve(threads - 1);
    for (int thread = 1; thread < threads; ++thread) {
      try {
        workers_.emplace_back([this, thread] { serve(thread); });
      } catch (const std::exception&) {
        break;  // the system has no more; the others take over their shares
      }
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
      for (std::size_t i = 0; i < shares_.size(); ++i) {
        shares_[i].next = static_cast<int>(i * count / shares_.size());
        shares_[i].end = static_cast<int>((i + 1) * count / shares_.size());
      }
      ++round_;
    }
    woken_.notify_all();
    work(task, 0);

    std::unique_lock lock(mutex_);
    task_ = nullptr;  // a worker that wakes only now isn't waited for
    rested_.wait(lock, [this] { return busy_ == 0; });
    if (failure_) {
      std::rethrow_exception(std::exchange(failure_, nullptr));
    }
  }

 private:
  // A buffer may fail to grow. The caller hears of it once no thread is at work any more.
  void attempt(const Crowd::Task& task, int index) {
    try {
      task(index);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
    }
  }

  void work(const Crowd::Task& task, std::size_t thread) {
    for (std::size_t i = 0; i < shares_.size(); ++i) {
      Share& share = shares_[(thread + i) % shares_.size()];
      while (share.next < share.end) {
        if (const int index = share.next++; index < share.end) {
          attempt(task, index);
        }
      }
    }
  }

  void serve(std::size_t thread) {
    std::unique_lock lock(mutex_);
    for (std::uint64_t served = 0;; served = round_) {
      woken_.wait(lock, [&] { return is_closing_ || (task_ != nullptr && round_ != served); });
      if (is_closing_) {
        return;
      }
      const Crowd::Task& task = *task_;
      ++busy_;
      lock.unlock();
      work(task, thread);
      lock.lock();
      --busy_;
      rested_.notify_one();
    }
  }

  std::vector<std::thread> workers_;
  std::vector<Share> shares_;

  std::mutex mutex_;  // guards all below
  std::condition_variable woken_;
  std::condition_variable rested_;
  const Crowd::Task* task_ = nullptr;
  int busy_ = 0;
  std::exception_ptr failure_;
  std::uint64_t round_ = 0;
  bool is_closing_ = false;
};

}  // namespace

Crowd::Scheduler start_pool(int threads) {
  const int wanted = threads != 0 ? threads : static_cast<int>(std::thread::hardware_concurrency());
  if (wanted <= 1) {
    return {};
  }
  const auto pool = std::make_shared<Pool>(std::min(wanted, max_threads));
  return [pool](int count, const Crowd::Task& task) { pool->run(count, task); };
}

}  // namespace pliant
