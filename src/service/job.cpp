#include "service/job.hpp"

#include <algorithm>

#include "server/disk.hpp"

namespace pliant::service {

Job::Job(std::atomic<std::int64_t>& disk_used) : disk(disk_used), id(server::random_name()) {}

JobStatus Job::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

JobStatus Job::wait(std::chrono::milliseconds time) const {
  std::unique_lock lock(mutex_);
  ended_.wait_for(lock, time, [this] { return status_.is_over(); });
  return status_;
}

void Job::report(std::string stage, double fraction) {
  const std::scoped_lock lock(mutex_);
  status_.state = JobStatus::running;
  status_.stage = std::move(stage);
  status_.fraction = std::clamp(fraction, status_.fraction, 1.0);
}

void Job::warn(std::string line) {
  constexpr std::size_t most_warnings = 50;
  const std::scoped_lock lock(mutex_);
  if (status_.warnings.size() < most_warnings) {
    status_.warnings.push_back(std::move(line));
  }
}

void Job::end(std::optional<Problem> problem) {
  folder.reset();
  if (problem) {
    result = {};
  }
  disk.resize(result.size);
  const std::scoped_lock lock(mutex_);
  status_.state = problem ? JobStatus::failed : JobStatus::done;
  status_.stage = problem ? "Failed" : "Done";
  status_.fraction = problem ? status_.fraction : 1;
  status_.problem = std::move(problem);
  status_.ended = Clock::now();
  ended_.notify_all();
}

Problem cancellation() { return {Status::failed, "the job was cancelled", "post it again"}; }

}  // namespace pliant::service
