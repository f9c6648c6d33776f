// The module's one export.
#include <algorithm>
#include <array>

#include "io/browser/host.hpp"
#include "io/failure.hpp"
#include "workshop/jobs.hpp"

namespace pliant::workshop {
namespace {

struct Job {
  std::string_view name;
  Json (*run)(const Request& request, Reply& reply);
};

constexpr auto all_jobs = std::to_array<Job>({
    {"open", open_job},
    {"save", save_job},
    {"rig", rig_job},
    {"addMotion", add_motion_job},
    {"export", export_job},
    {"film", film_job},
    {"encodePng", encode_png_job},
});

void run_requested_job() {
  const Request request(host::ask("request"));
  const JsonReader name = request.fields().at("job");
  const auto* job = std::ranges::find(all_jobs, name.text(), &Job::name);
  if (job == all_jobs.end()) {
    throw name.error("is no job of the workshop's", "load the page again");
  }
  Reply reply;
  reply.send(job->run(request, reply));
}

}  // namespace
}  // namespace pliant::workshop

// Asks the host for a request, and tells it the result.
extern "C" void pliant_run_job() {
  try {
    pliant::workshop::run_requested_job();
  } catch (const std::exception& failure) {
    pliant::host::ask("fail", pliant::failure_line(failure));
  }
}
