// Runs each job in a process of its own, and watches it from outside.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>

#include "service/job.hpp"
#include "service/settings.hpp"

namespace pliant::service {

// The hidden command of this program that does a job.
inline constexpr const char* job_command = "serve-job";

// What it ends with when it has run out of memory.
inline constexpr int out_of_memory_status = 12;

class Runner {
 public:
  // Throws Error if the settings name a folder without the planner's weights.
  explicit Runner(const Settings& settings);

  // For any thread. Throws a Problem, once the job's processes have ended.
  void run(Job& job);

  bool can_make(const Format& format) const { return !format.is_video || !ffmpeg_.empty(); }

 private:
  std::filesystem::path model_for(Job& job);

  const Settings& settings_;
  std::filesystem::path ffmpeg_;
  std::timed_mutex model_mutex_;
  // Once that is settled. Empty for the built-in planner.
  std::optional<std::filesystem::path> model_;
};

}  // namespace pliant::service
