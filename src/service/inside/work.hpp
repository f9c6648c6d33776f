// What a job's own process does, in the job's folder.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace pliant::service {

struct JobTools {
  // Does what `pliant render` does with these arguments.
  std::function<void(std::vector<std::string>)> render;
  std::function<void(std::string_view)> print;
  std::function<void(std::string_view)> warn;
  std::string version;
};

// Throws Error.
void do_job(const JobTools& tools);

}  // namespace pliant::service
