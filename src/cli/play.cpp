#include <memory>

#include <pliant/error.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "io/source.hpp"
#include "publish/page.hpp"
#include "server/desktop.hpp"
#include "server/server.hpp"

namespace pliant {
namespace {

constexpr int highest_port = 65535;

struct PlayArguments {
  std::filesystem::path source;
  int port = 0;
  bool no_open = false;
};

// Read afresh for each request, so that a reload shows an edit, or what the edit broke.
std::string current_page(const std::filesystem::path& source) {
  try {
    return character_page(source_name(source), encode_baked(load_baked(source)));
  } catch (const Error& error) {
    print_error(error.what());
    return problem_page(source_name(source), error.what());
  }
}

void run_play(const PlayArguments& arguments) {
  open_source(arguments.source);  // a source that is broken already starts no server
  catch_interrupt();
  const Route viewer = {"/", "text/html; charset=utf-8",
                        [&] { return current_page(arguments.source); }};
  const LocalServer server({viewer}, arguments.port);
  print_result(server.address());
  if (!arguments.no_open && !open_in_browser(server.address())) {
    warn("no browser could be started; open the address yourself");
  }
  note("reload the page to see an edit, and press Ctrl-C to stop");
  wait_for_interrupt();
}

}  // namespace

void add_play_command(CLI::App& app) {
  const auto arguments = std::make_shared<PlayArguments>();
  CLI::App& command = *app.add_subcommand("play", "Watch a character move in the browser");
  add_source_argument(command, arguments->source);
  add_count_option(command, "--port", arguments->port, 0, highest_port,
                   "The port on 127.0.0.1; 0 takes a free one");
  command.add_flag("--no-open", arguments->no_open, "Print the address, but open no browser");
  add_examples(command, {"pliant play hero", "pliant play hero --port 8000 --no-open"});
  command.callback([arguments] { run_play(*arguments); });
}

}  // namespace pliant
