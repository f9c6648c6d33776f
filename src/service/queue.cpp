#include "service/queue.hpp"

#include <algorithm>
#include <cmath>

#include "io/failure.hpp"

namespace pliant::service {
namespace {

Problem no_disk_space() {
  return {Status::busy, "the service has no room for more uploads and results",
          "try again later, and delete the jobs whose results you have"};
}

}  // namespace

// Each kept result is an open file.
JobQueue::JobQueue(const Settings& settings, std::function<void(Job&)> run)
    : settings_(settings), run_(std::move(run)), most_kept_(raise_open_file_limit() / 3) {
  for (int i = 0; i < settings.limits.workers; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }
  threads_.emplace_back([this](const std::stop_token& stop) { expire(stop); });
}

JobQueue::~JobQueue() {
  const std::scoped_lock lock(mutex_);
  waiting_.clear();
  for (const std::shared_ptr<Job>& job : running_) {
    job->is_cancelled = true;
  }
}

void JobQueue::require_place() const {
  const Limits& limits = settings_.limits;
  if (std::ssize(waiting_) + std::ssize(running_) >= limits.workers + limits.queue) {
    throw Problem(Status::busy, "the queue is full", "try again later");
  }
}

void JobQueue::require_room() const {
  const std::scoped_lock lock(mutex_);
  require_place();
  if (disk_used_ >= settings_.limits.disk_megabytes * megabyte || kept_.size() >= most_kept_) {
    throw no_disk_space();
  }
}

std::shared_ptr<Job> JobQueue::start_upload() { return std::make_shared<Job>(disk_used_); }

void JobQueue::charge(Job& job, std::int64_t bytes) const {
  if (job.disk.resize(bytes) > settings_.limits.disk_megabytes * megabyte) {
    throw no_disk_space();
  }
}

void JobQueue::submit(const std::shared_ptr<Job>& job, Kept kept) {
  const std::scoped_lock lock(mutex_);
  require_place();
  waiting_.push_back(job);
  if (kept == Kept::yes) {
    kept_[job->id] = job;
  }
  arrived_.notify_one();
}

std::shared_ptr<Job> JobQueue::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = kept_.find(id);
  if (found == kept_.end()) {
    throw Problem(Status::not_found, "there is no such job, or it has expired", "post it again");
  }
  return found->second;
}

void JobQueue::remove(const std::shared_ptr<Job>& job) {
  job->is_cancelled = true;
  std::unique_lock lock(mutex_);
  kept_.erase(job->id);
  const bool was_waiting = std::erase(waiting_, job) > 0;
  lock.unlock();
  if (was_waiting) {
    job->end(cancellation());
  }
}

JobQueue::Load JobQueue::load() const {
  const std::scoped_lock lock(mutex_);
  const double seconds = std::ceil(usual_seconds_ / settings_.limits.workers);
  return {static_cast<int>(running_.size()), static_cast<int>(waiting_.size()),
          static_cast<int>(std::clamp(seconds, 1.0, 60.0))};
}

void JobQueue::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (arrived_.wait(lock, stop, [this] { return !waiting_.empty(); })) {
    const std::shared_ptr<Job> job = std::move(waiting_.front());
    waiting_.pop_front();
    running_.insert(job);
    lock.unlock();

    const Clock::time_point start = Clock::now();
    std::optional<Problem> problem = attempt(*job);
    const std::chrono::duration<double> taken = Clock::now() - start;

    // The place is free before the client hears, so that its next job finds it.
    lock.lock();
    running_.erase(job);
    usual_seconds_ = std::lerp(usual_seconds_, taken.count(), 0.2);
    lock.unlock();
    job->end(std::move(problem));
    lock.lock();
  }
}

std::optional<Problem> JobQueue::attempt(Job& job) const {
  try {
    run_(job);
    return std::nullopt;
  } catch (const Problem& problem) {
    return problem;
  } catch (const std::exception& failure) {
    return own_fault(failure, settings_);
  }
}

void JobQueue::expire(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds interval(500);
  const std::chrono::seconds life(settings_.limits.keep_seconds);
  std::condition_variable_any sleep;
  std::unique_lock lock(mutex_);
  while (!sleep.wait_for(lock, stop, interval, [&stop] { return stop.stop_requested(); })) {
    std::erase_if(kept_, [&](const auto& entry) {
      const JobStatus status = entry.second->status();
      return status.is_over() && Clock::now() >= status.ended + life;
    });
  }
}

Problem own_fault(const std::exception& failure, const Settings& settings) {
  settings.warn(failure_line(failure));
  return {Status::broken, "the service has a fault of its own, such as a full disk",
          "try again later, or tell its host"};
}

}  // namespace pliant::service
