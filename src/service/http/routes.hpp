// Which request gets which answer, and who may ask.
#pragma once

#include <httplib.h>

#include "service/queue.hpp"
#include "service/runner.hpp"

namespace pliant::service {

struct Backing {
  const Settings& settings;
  const Runner& runner;
  JobQueue& queue;
};

void add_routes(httplib::Server& server, const Backing& backing);

}  // namespace pliant::service
