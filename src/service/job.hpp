// One render, from its upload to its result.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "service/form.hpp"
#include "service/problem.hpp"
#include "service/storage.hpp"

namespace pliant::service {

using Clock = std::chrono::steady_clock;

struct JobStatus {
  enum State { queued, running, done, failed };

  State state = queued;
  std::string stage = "Waiting for a worker";
  double fraction = 0;
  std::vector<std::string> warnings;
  std::optional<Problem> problem;  // if it failed
  Clock::time_point ended;

  bool is_over() const { return state == done || state == failed; }
};

class Job {
 public:
  explicit Job(std::atomic<std::int64_t>& disk_used);

  // These belong to the request until the job is queued, and then to its worker until it is over.
  // Each posted file is FIELD/NAME in the folder.
  std::optional<JobFolder> folder{std::in_place};
  DiskShare disk;
  HeldFile result;

  const std::string id;  // can't be guessed
  Form form;             // fixed once the job is queued
  std::atomic<bool> is_cancelled = false;

  JobStatus status() const;
  // The same, once it is over or the time has passed.
  JobStatus wait(std::chrono::milliseconds time) const;

  void report(std::string stage, double fraction);
  void warn(std::string line);
  // Removes the folder.
  void end(std::optional<Problem> problem);

 private:
  mutable std::mutex mutex_;
  mutable std::condition_variable ended_;
  JobStatus status_;
};

// What a job fails with when it is cancelled.
Problem cancellation();

}  // namespace pliant::service
