#include "system/native/desktop.hpp"

#include <atomic>
#include <chrono>
#include <thread>

namespace pliant {
namespace {

// A signal handler may set a flag but not wake a thread, so the flag is polled.
std::atomic<bool> interrupted = false;

}  // namespace

void wait_for_interrupt() {
  constexpr std::chrono::milliseconds poll_interval(50);
  while (!interrupted) {
    std::this_thread::sleep_for(poll_interval);
  }
}

void interrupt() { interrupted = true; }

}  // namespace pliant
