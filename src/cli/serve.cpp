#include <algorithm>
#include <memory>
#include <new>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/server_option.hpp"
#include "cli/serving.hpp"
#include "service/http/service.hpp"
#include "service/inside/sandbox.hpp"
#include "service/inside/work.hpp"
#include "service/runner.hpp"
#include "system/native/desktop.hpp"

namespace pliant {
namespace {

struct ServeArguments {
  ServingOptions serving = {.port = {.number = 8750, .is_required = false}};
  service::Settings settings = {.version = PLIANT_VERSION, .warn = warn};
};

void run_serve(ServeArguments& arguments) {
  service::Settings& settings = arguments.settings;
  settings.port = arguments.serving.port;
  catch_interrupt();
  const service::Service service(settings);
  print_result(service.address());
  if (service::landlock_version() == 0) {
    warn("this kernel has no Landlock, so only Pliant's own checks keep jobs in their folders");
  }
  note("/openapi.json describes the API; press Ctrl-C to stop");
  wait_for_interrupt();
}

void render_with(std::vector<std::string> arguments) {
  CLI::App app;
  add_render_command(app);
  arguments.insert(arguments.begin(), "render");
  std::ranges::reverse(arguments);  // as CLI11 wants them
  try {
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    throw Error(error.what(), "see the fields in /openapi.json");
  }
}

void add_job_command(CLI::App& app) {
  app.add_subcommand(service::job_command)->group("")->callback([] {
    try {
      service::do_job({render_with, print_result, warn, PLIANT_VERSION});
    } catch (const std::bad_alloc&) {
      throw CLI::RuntimeError(service::out_of_memory_status);
    }
  });
}

}  // namespace

void add_serve_command(CLI::App& app) {
  const auto arguments = std::make_shared<ServeArguments>();
  service::Settings& settings = arguments->settings;
  CLI::App& command = *app.add_subcommand("serve", "Render for other programs, over HTTP");
  add_serving_options(command, arguments->serving);
  command.get_option("--port")->description("8750 unless that is taken; 0 takes a free one");
  command.get_option("--no-open")->description("Changes nothing, as there is no page to open");
  command.add_option("--host", settings.host, "Any address but 127.0.0.1 needs a token")
      ->type_name("ADDRESS");
  add_token_option(command, settings.token, "What clients must send");
  command.add_flag("--offline", settings.is_offline, "Rig pictures with the built-in planner");
  add_path_option(command, "--model", settings.model, "As for `pliant rig`")->type_name("DIR");
  for (const service::LimitInfo& limit : service::limit_table()) {
    int& value = settings.limits.*limit.value;
    add_count_option(command, std::string(limit.flag), value, limit.least, limit.most,
                     std::string(limit.meaning))
        ->default_str(std::to_string(value));
  }
  add_examples(command,
               {"pliant serve --workers 2",
                "pliant render hero --clip wave -o wave.mp4 --server localhost:8750",
                "curl -F source=@hero.png -F clip=wave -o wave.gif localhost:8750/v1/render",
                "PLIANT_TOKEN=... pliant serve --host 0.0.0.0 --workers 4"});
  command.callback([arguments] { run_serve(*arguments); });
  add_job_command(app);
}

}  // namespace pliant
