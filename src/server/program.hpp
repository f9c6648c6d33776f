// The command line of the two small programs, src/relay and src/app.
#pragma once

#include <span>
#include <string_view>

#include "server/server.hpp"

namespace pliant::server {

struct ProgramOptions {
  Port port = {.is_required = false};
  bool no_open = false;
};

// One line for the user, from any thread.
void tell(std::string_view message);

// Prints the address, and opens it unless the options say no.
void show_port(int port, const ProgramOptions& options);

// Gives the exit status. What `run` throws is told to the user.
int run_program(std::string_view name, std::span<char*> words, void (*run)(const ProgramOptions&));

}  // namespace pliant::server
