#ifdef _WIN32

#include <utility>

#include "system/native/signal_watch.hpp"
#include "system/win32.hpp"

namespace pliant {
namespace {

// Keeps the watch alive while a handler uses it.
std::mutex watch_turn;
std::function<void()> tidy_and_end;

// Windows runs it on a thread of its own.
BOOL WINAPI on_request_to_stop(DWORD /*event*/) {
  const std::scoped_lock lock(watch_turn);
  if (tidy_and_end) {
    tidy_and_end();
  }
  return FALSE;
}

void set_tidying(std::function<void()> work) {
  const std::scoped_lock lock(watch_turn);
  tidy_and_end = std::move(work);
}

}  // namespace

struct SignalWatch::Watcher {};

SignalWatch::SignalWatch(std::function<void()> tidy) {
  set_tidying([this, tidy_up = std::move(tidy)] {
    const auto held = hold();
    tidy_up();
    ExitProcess(STATUS_CONTROL_C_EXIT);
  });
  SetConsoleCtrlHandler(on_request_to_stop, TRUE);
}

SignalWatch::~SignalWatch() {
  SetConsoleCtrlHandler(on_request_to_stop, FALSE);
  set_tidying({});
}

}  // namespace pliant

#endif
