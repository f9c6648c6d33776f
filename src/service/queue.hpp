// The jobs that wait, run and are kept, and the threads that see them through.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <thread>

#include "service/job.hpp"
#include "service/settings.hpp"

namespace pliant::service {

// For any thread. Where there is no room, a Problem says that it is busy.
class JobQueue {
 public:
  // `run` fills in the job's result, or throws.
  JobQueue(const Settings& settings, std::function<void(Job&)> run);
  // Cancels all jobs, and waits for their processes.
  ~JobQueue();

  void require_room() const;

  // An upload holds no place in the queue, or a few slow ones could hold them all. It pays only for
  // the bytes that have come.
  std::shared_ptr<Job> start_upload();
  void charge(Job& job, std::int64_t bytes) const;

  // One that is kept can be found by its id, until it expires.
  enum class Kept { no, yes };
  void submit(const std::shared_ptr<Job>& job, Kept kept);

  // Throws a Problem if there is none.
  std::shared_ptr<Job> find(const std::string& id) const;

  // Cancels it if need be, and forgets it.
  void remove(const std::shared_ptr<Job>& job);

  struct Load {
    int running = 0;
    int queued = 0;
    int seconds_to_room = 1;  // a guess
  };
  Load load() const;

 private:
  void require_place() const;
  void work(const std::stop_token& stop);
  std::optional<Problem> attempt(Job& job) const;
  void expire(const std::stop_token& stop);

  const Settings& settings_;
  std::function<void(Job&)> run_;
  std::size_t most_kept_;
  std::atomic<std::int64_t> disk_used_ = 0;

  mutable std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<std::shared_ptr<Job>> waiting_;
  std::set<std::shared_ptr<Job>> running_;
  std::map<std::string, std::shared_ptr<Job>> kept_;
  double usual_seconds_ = 1;

  std::vector<std::jthread> threads_;
};

// For a failure that is not the client's. The details, which may hold paths, go to the host.
Problem own_fault(const std::exception& failure, const Settings& settings);

}  // namespace pliant::service
