// Tidies up when the program is told to stop, whatever it is in the middle of.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

namespace pliant {

// While it lives, Ctrl-C, a request to terminate, a closed terminal or a broken pipe first runs
// `tidy` on another thread, and then ends the program by that signal. A file that grows past the
// user's limit gives an error in place of a signal. A program may have one at a time.
class SignalWatch {
 public:
  explicit SignalWatch(std::function<void()> tidy);
  SignalWatch(const SignalWatch&) = delete;
  SignalWatch& operator=(const SignalWatch&) = delete;
  ~SignalWatch();

  // A signal waits while this is held. If one came first, it never returns.
  std::unique_lock<std::mutex> hold() { return std::unique_lock(mutex_); }

 private:
  struct Watcher;

  std::mutex mutex_;
  std::unique_ptr<Watcher> watcher_;
};

}  // namespace pliant
