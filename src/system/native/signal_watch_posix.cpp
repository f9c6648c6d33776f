#ifndef _WIN32

#ifdef __APPLE__
#include <mach/mach.h>
#else
#include <semaphore.h>
#endif

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>
#include <utility>
#include <vector>

#include "system/native/signal_watch.hpp"

namespace pliant {
namespace {

// Posting a semaphore is one of the few things that a handler may do. macOS has only its own kind.
#ifdef __APPLE__
semaphore_t watcher_alarm;
void create_alarm() { semaphore_create(mach_task_self(), &watcher_alarm, SYNC_POLICY_FIFO, 0); }
void destroy_alarm() { semaphore_destroy(mach_task_self(), watcher_alarm); }
void ring_alarm() { semaphore_signal(watcher_alarm); }
bool await_alarm() { return semaphore_wait(watcher_alarm) == KERN_SUCCESS; }
#else
sem_t watcher_alarm;
void create_alarm() { sem_init(&watcher_alarm, 0, 0); }
void destroy_alarm() { sem_destroy(&watcher_alarm); }
void ring_alarm() { sem_post(&watcher_alarm); }
bool await_alarm() { return sem_wait(&watcher_alarm) == 0; }
#endif

std::atomic<int> caught_signal = 0;

void wake_watcher(int number) {
  caught_signal = number;
  ring_alarm();
}

}  // namespace

struct SignalWatch::Watcher {
  std::vector<std::pair<int, void (*)(int)>> earlier_handlers;
  std::thread thread;
};

SignalWatch::SignalWatch(std::function<void()> tidy) : watcher_(std::make_unique<Watcher>()) {
  create_alarm();
  watcher_->thread = std::thread([this, tidy_up = std::move(tidy)] {
    while (!await_alarm()) {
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
    watcher_->earlier_handlers.emplace_back(number, earlier);
    if (earlier == SIG_IGN && (number == SIGHUP || number == SIGPIPE)) {
      std::signal(number, SIG_IGN);  // as under nohup
    }
  }
  watcher_->earlier_handlers.emplace_back(SIGXFSZ, std::signal(SIGXFSZ, SIG_IGN));
}

SignalWatch::~SignalWatch() {
  for (const auto& [number, handler] : watcher_->earlier_handlers) {
    std::signal(number, handler);
  }
  ring_alarm();
  watcher_->thread.join();
  destroy_alarm();
}

}  // namespace pliant

#endif
