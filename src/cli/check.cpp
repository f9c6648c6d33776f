#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "inspect/check_report.hpp"
#include "inspect/json.hpp"

namespace pliant {
namespace {

struct CheckArguments {
  std::filesystem::path source;
  bool json = false;
};

void run_check(const CheckArguments& arguments) {
  const CheckReport report = check_source(arguments.source);
  print_result(arguments.json ? check_json(report) : check_text(report));
  if (!report.rig) {
    throw CLI::RuntimeError(exit_bad_input);
  }
}

}  // namespace

void add_check_command(CLI::App& app) {
  const auto arguments = std::make_shared<CheckArguments>();
  CLI::App& command =
      *app.add_subcommand("check", "Find a character's faults, and list what it has");
  add_source_argument(command, arguments->source);
  command.add_flag("--json", arguments->json, "Print the report as JSON");
  add_examples(command, {"pliant check hero", "pliant check hero.pliant --json"});
  command.callback([arguments] { run_check(*arguments); });
}

}  // namespace pliant
