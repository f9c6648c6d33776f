// What the commands that serve a page share.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "server/server.hpp"

namespace pliant {

struct ServingOptions {
  Port port = {.is_required = false};
  bool no_open = false;
};

// --port and --no-open.
void add_serving_options(CLI::App& command, ServingOptions& options);

// Prints it, and opens it unless told not to.
void show_address(const std::string& address, const ServingOptions& options);

}  // namespace pliant
