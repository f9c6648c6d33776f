#include "io/native/signal_watch.hpp"

#include <semaphore.h>

#include <atomic>
#include <cstdlib>

namespace pliant {
namespace {

// Posting a semaphore is one of the few things that a handler may do.
sem_t watcher_alarm;
std::atomic<int> caught_signal = 0;

void wake_watcher(int number) {
  caught_signal = number;
  sem_post(&watcher_alarm);
}

}  // namespace

SignalWatch::SignalWatch(std::function<void()> tidy) {
  sem_init(&watcher_alarm, 0, 0);
  watcher_ = std::thread([this, tidy_up = std::move(tidy)] {
    while (sem_wait(&watcher_alarm) != 0) {
    }
    if (const int number = caught_signal; number != 0) {
      const auto held = hold();
      tidy_up();
      std::signal(number, SIG_DFL);
      std::raise(number);
      std::_Exit(128 + number);  // a container's first process survives that
    }
  });
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    const auto earlier = std::signal(number, wake_watcher);
    earlier_handlers_.emplace_back(number, earlier);
    if (earlier == SIG_IGN && (number == SIGHUP || number == SIGPIPE)) {
      std::signal(number, SIG_IGN);  // as under nohup
    }
  }
  earlier_handlers_.emplace_back(SIGXFSZ, std::signal(SIGXFSZ, SIG_IGN));
}

SignalWatch::~SignalWatch() {
  for (const auto& [number, handler] : earlier_handlers_) {
    std::signal(number, handler);
  }
  sem_post(&watcher_alarm);
  watcher_.join();
  sem_destroy(&watcher_alarm);
}

}  // namespace pliant
