// --server: `pliant render` on another machine.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "cli/render_options.hpp"

namespace pliant {

// --token, or else $PLIANT_TOKEN.
void add_token_option(CLI::App& command, std::string& token, const std::string& description);

struct ServerOptions {
  std::string address;  // empty for none
  std::string token;
};

void add_server_options(CLI::App& command, ServerOptions& server);

// Bakes the source here, and passes on the options as they were typed.
void render_on_server(const ServerOptions& server, const CLI::App& command,
                      RenderArguments& arguments);

}  // namespace pliant
