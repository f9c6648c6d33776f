#include "service/runner.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <nlohmann/json.hpp>
#include <thread>

#include "io/model/backbone.hpp"
#include "io/model/weights.hpp"
#include "service/inside/order.hpp"
#include "system/native/process.hpp"
#include "system/program.hpp"

namespace pliant::service {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

Command command_for(const fs::path& folder, const Order& order) {
  const fs::path programs = order.ffmpeg.empty() ? folder / "none" : order.ffmpeg.parent_path();
  const Limits& limits = order.limits;
  return {.arguments = {path_text(program_file()), job_command},
          .environment = bare_environment(programs, folder),
          .folder = folder,
          .limits = ProcessLimits{
              .memory_bytes = limits.memory_megabytes * megabyte,
              .file_bytes = (limits.unpacked_megabytes + limits.result_megabytes) * megabyte,
              .open_files = 256}};
}

// Removes the whole lines from the text, and returns them.
std::vector<std::string> take_lines(std::string& text) {
  constexpr std::size_t longest_line = 1 << 20;
  std::vector<std::string> lines;
  std::size_t start = 0;
  for (std::size_t end = 0; (end = text.find('\n', start)) != text.npos; start = end + 1) {
    lines.push_back(text.substr(start, end - start));
  }
  text.erase(0, text.size() - start > longest_line ? text.size() : start);
  return lines;
}

Problem result_too_large(const Limits& limits) {
  return {Status::failed,
          std::format("the result is over the limit of {} MB", limits.result_megabytes),
          "ask for a smaller size or fewer frames"};
}

// Follows a job's process, which reports progress on its standard output and all else on the other.
class Watch {
 public:
  Watch(Job& job, const Order& order)
      : job_(job), order_(order), process_(command_for(job.folder->path(), order)) {}
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  // Given a moment, a job ends its own ffmpeg and waits for it. If it is killed, so is ffmpeg.
  ~Watch() {
    process_.terminate();
    const Clock::time_point last_chance = Clock::now() + 500ms;
    while (!process_.status() && Clock::now() < last_chance) {
      process_.listen(10);
    }
  }

  void see_through() {
    const int status = process_.wait([this] {
      read_reports();
      enforce_limits();
    });
    if (status != 0) {
      throw failure(status);
    }
  }

 private:
  std::string without_paths(std::string line) const {
    constexpr std::size_t longest = 2000;
    const fs::path programs = order_.ffmpeg.parent_path();
    for (const fs::path& folder : {job_.folder->path(), order_.model, programs}) {
      const std::string text = path_text(folder / "");
      for (std::size_t at = 0; !text.empty() && (at = line.find(text, at)) != line.npos;) {
        line.erase(at, text.size());
      }
    }
    const std::string about_output = path_text(output_for(order_.form)) + ": ";
    return line.substr(line.starts_with(about_output) ? about_output.size() : 0, longest);
  }

  void read_reports() {
    for (const std::string& line : take_lines(process_.output())) {
      const auto report = nlohmann::json::parse(line, nullptr, false);
      if (report.is_object()) {
        const double drawing_start = order_.is_rigged ? rigging_share : 0;
        const double fraction = report.value("fraction", 0.0);
        job_.report(without_paths(report.value("stage", "")),
                    report.contains("is_rigging") ? fraction * rigging_share
                                                  : std::lerp(drawing_start, 1.0, fraction));
      }
    }
    constexpr std::string_view message = "pliant: ";
    constexpr std::string_view warning = "pliant: warning: ";
    for (const std::string& line : take_lines(process_.errors())) {
      if (line.starts_with(warning)) {
        job_.warn(without_paths(line.substr(warning.size())));
      } else if (line.starts_with(message) && !line.starts_with("pliant: note: ")) {
        error_ = without_paths(line.substr(message.size()));
      }
    }
  }

  void enforce_limits() {
    const Limits& limits = order_.limits;
    if (job_.is_cancelled) {
      throw cancellation();
    }
    if (Clock::now() - started_ > std::chrono::seconds(limits.seconds)) {
      throw Problem(Status::failed,
                    std::format("the job ran over the limit of {} s", limits.seconds),
                    "ask for a smaller size or fewer frames");
    }
    if (Clock::now() - measured_ > 250ms) {
      measured_ = Clock::now();
      if (bytes_within(job_.folder->path() / output_folder) > limits.result_megabytes * megabyte) {
        throw result_too_large(limits);
      }
    }
  }

  Problem failure(int status) const {
    const int memory = order_.limits.memory_megabytes;
    if (wrote_over_limit(status)) {
      return result_too_large(order_.limits);
    }
    if (status == out_of_memory_status) {
      return {Status::failed,
              std::format("the job needs over the limit of {} MB of memory", memory),
              "send smaller art, or ask for a smaller size"};
    }
    if (was_killed(status) || error_.empty()) {
      return {Status::failed,
              std::format("the job crashed, or needs over the limit of {} MB of memory", memory),
              "check the files with `pliant check`, or ask for a smaller size"};
    }
    return problem_in(Status::failed, error_);
  }

  static constexpr double rigging_share = 0.5;  // of the progress, where a picture is rigged

  Job& job_;
  const Order& order_;
  Process process_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point measured_ = started_;
  std::string error_;
};

// The folder that has them, or none.
fs::path fetch_weights(Job& job, const Settings& settings) {
  std::vector<std::string> notes;
  try {
    const auto show = [&job](float done) {
      if (job.is_cancelled) {
        throw cancellation();
      }
      job.report(std::format("Downloading the vision model, once ({:.0f}%)", 100 * done), 0);
    };
    cached_weights(show, notes);
  } catch (const Problem&) {
    throw;
  } catch (const Error& error) {
    settings.warn(std::string("the built-in planner will rig pictures: ") + error.what());
    return {};
  }
  std::ranges::for_each(notes, settings.warn);
  std::error_code ignored;
  const bool is_kept = fs::file_size(weights_cache() / weights_name, ignored) == weights_size;
  return is_kept ? fs::canonical(weights_cache()) : fs::path();
}

}  // namespace

Runner::Runner(const Settings& settings) : settings_(settings), ffmpeg_(find_program("ffmpeg")) {
  if (!settings.model.empty()) {
    read_weights(settings.model);
    model_ = fs::canonical(settings.model);
  } else if (settings.is_offline) {
    model_ = fs::path();
  }
}

// The first picture fetches the weights, and any others wait for it.
fs::path Runner::model_for(Job& job) {
  std::unique_lock turn(model_mutex_, std::defer_lock);
  while (!turn.try_lock_for(50ms)) {
    if (job.is_cancelled) {
      throw cancellation();
    }
  }
  if (!model_) {
    model_ = fetch_weights(job, settings_);
  }
  if (model_->empty() && !settings_.is_offline) {
    job.warn("the service has no vision model, so the built-in planner rigged the picture");
  }
  return *model_;
}

void Runner::run(Job& job) {
  job.report("Starting", 0);
  const fs::path& folder = job.folder->path();
  // Each thread's stack and frames count towards the job's memory.
  constexpr int most_threads = 16;
  const int cores = static_cast<int>(std::thread::hardware_concurrency());
  Order order = {.form = job.form,
                 .limits = settings_.limits,
                 .threads = std::clamp(cores / settings_.limits.workers, 1, most_threads),
                 .is_rigged = is_artwork(folder / "source" / value_in(job.form, "source")),
                 .ffmpeg = ffmpeg_};
  if (order.is_rigged) {
    order.model = model_for(job);
  }
  write_order(order, folder);
  Watch(job, order).see_through();
  job.result = hold_file(folder / result_file);
  if (!job.result.file) {
    throw Error("the job left no result", "try again").about(path_text(folder / result_file));
  }
  if (job.result.size > order.limits.result_megabytes * megabyte) {
    throw result_too_large(order.limits);
  }
}

}  // namespace pliant::service
