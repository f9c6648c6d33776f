#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/performer.hpp"
#include "cli/serving.hpp"
#include "system/native/desktop.hpp"

namespace pliant {
namespace {

struct PlayArguments {
  std::filesystem::path source;
  ServingOptions serving;
};

void run_play(const PlayArguments& arguments) {
  server::StudioOptions options = usual_studio_options();
  options.port = arguments.serving.port;
  const server::Studio studio(performer_at(arguments.source), options);
  catch_interrupt();
  if (!studio.remark().empty()) {
    note(studio.remark());
  }
  const std::string address = local_address(studio.port());
  show_address(address, arguments.serving);
  if (studio.is_serving()) {
    note("the browser source for OBS is " + address + "obs; press Ctrl-C to stop");
    wait_for_interrupt();
  }
}

}  // namespace

void add_play_command(CLI::App& app) {
  const auto arguments = std::make_shared<PlayArguments>();
  CLI::App& command = *app.add_subcommand("play", "Go live with a camera, a microphone and OBS");
  add_source_argument(command, arguments->source);
  add_serving_options(command, arguments->serving);
  add_examples(command, {"pliant play hero", "pliant play hero --port 8000 --no-open"});
  command.callback([arguments] { run_play(*arguments); });
}

}  // namespace pliant
