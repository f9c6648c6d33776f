#include <exception>
#include <memory>
#include <string>

#include "character/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "io/failure.hpp"
#include "system/native/desktop.hpp"

namespace pliant {
namespace {

void add_commands(CLI::App& app) {
  add_rig_command(app);
  add_check_command(app);
  add_pose_command(app);
  add_render_command(app);
  add_play_command(app);
  add_edit_command(app);
  add_serve_command(app);
  add_export_command(app);
  add_bench_command(app);
  add_completion_command(app);
}

class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() {
    constexpr int left_width = 34;
    constexpr float long_option_column = 6;
    column_width(left_width);
    long_option_alignment_ratio(long_option_column / left_width);
    enable_footer_formatting(false);  // or examples would lose their layout
    label("SUBCOMMAND", "COMMAND");
    label("POSITIONALS", "ARGUMENTS");
    label("REQUIRED", "(required)");
  }

  // CLI11 puts a blank line too many on either side.
  std::string make_usage(const CLI::App* app, std::string name) const override {
    return "USAGE: " + CLI::detail::trim_copy(Formatter::make_usage(app, std::move(name))) + '\n';
  }
};

void describe_program(CLI::App& app) {
  app.set_version_flag("--version", "pliant " PLIANT_VERSION, "Print the version");
  app.set_help_flag("-h,--help", "Print this help");
  app.require_subcommand(0, 1);
  app.group("COMMANDS");  // commands inherit it, as they do the formatter
  app.formatter(std::make_shared<HelpFormatter>());
  add_examples(app, {"pliant rig hero.png -o hero", "pliant render hero --clip wave -o wave.gif",
                     "pliant play hero", "pliant render --help"});
}

// A misspelt word is the likelier fault than the argument that is then missing.
std::string cause_of(const CLI::ParseError& error, const CLI::App& app) {
  const std::vector<std::string> unused = app.remaining(true);
  if (unused.empty()) {
    return error.what();
  }
  const std::string word = in_quotes(unused.front());
  if (unused.front().starts_with('-')) {
    return "there is no option " + word;
  }
  return word + (app.get_subcommands().empty() ? " is not a command" : " is one argument too many");
}

int report_wrong_usage(const CLI::App& app, const std::string& cause) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const std::string command = chosen.empty() ? "" : chosen.front()->get_name() + " ";
  print_error(cause + "; see `pliant " + command + "--help`");
  return exit_wrong_usage;
}

int run(int argc, char** argv) {
  CLI::App app("Pliant turns one picture into a living 2D character.", "pliant");
  describe_program(app);
  add_commands(app);
  try {
    app.parse(argc, app.ensure_utf8(argv));  // this runs the command
  } catch (const CLI::Success& request) {    // --help or --version
    return app.exit(request);
  } catch (const CLI::RuntimeError& failure) {  // the command has said why
    return failure.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return report_wrong_usage(app, cause_of(error, app));
  }
  return app.get_subcommands().empty() ? report_wrong_usage(app, "no command was given")
                                       : exit_success;
}

int run_and_report(int argc, char** argv) {
  prepare_console();
  try {
    return run(argc, argv);
  } catch (const std::exception& failure) {
    print_error(failure_line(failure));
  }
  return exit_bad_input;
}

}  // namespace
}  // namespace pliant

// The locale stays "C": numbers are read and printed with a decimal point everywhere.
int main(int argc, char** argv) { return pliant::run_and_report(argc, argv); }
