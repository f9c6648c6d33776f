#include <map>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "io/character_folder.hpp"
#include "io/source.hpp"
#include "publish/page.hpp"

namespace pliant {
namespace {

struct ExportArguments {
  std::filesystem::path source;
  std::string format;
  OutputOptions output;
};

void export_character(const std::filesystem::path& source, const OutputOptions& output) {
  require_writable_folder(output.path, output.overwrite);
  LoadReport report;
  const Character character = load_character(source, report);
  for (const std::string& notice : report.notices) {
    warn(path_text(source) + ": " + notice);
  }
  save_character_folder(character, output.path, output.overwrite);
}

void export_baked(const std::filesystem::path& source, const OutputOptions& output) {
  require_writable(output.path, output.overwrite);
  write_file(output.path, encode_baked(open_source(source)), output.overwrite);
}

void export_web(const std::filesystem::path& source, const OutputOptions& output) {
  require_writable(output.path, output.overwrite);
  const std::string page = character_page(source_name(source), encode_baked(open_source(source)));
  write_file(output.path, page, output.overwrite);
}

using Exporter = void (*)(const std::filesystem::path& source, const OutputOptions& output);

std::map<std::string, Exporter> exporters() {
  return {
      {"baked", export_baked},
      {"character", export_character},
      {"web", export_web},
  };
}

void run_export(const ExportArguments& arguments) {
  exporters().at(arguments.format)(arguments.source, arguments.output);
}

}  // namespace

void add_export_command(CLI::App& app) {
  const auto arguments = std::make_shared<ExportArguments>();
  CLI::App& command = *app.add_subcommand("export", "Save a character in another form");
  add_source_argument(command, arguments->source);
  command.add_option("--to", arguments->format, "What to make; see the examples")
      ->type_name("FORM")
      ->check(CLI::IsMember(exporters()).description(""))
      ->required();
  add_output_options(command, arguments->output, "The file or folder to write");
  add_examples(command,
               {"pliant export hero --to baked -o hero.pliant      one file, ready for a player",
                "pliant export hero --to web -o hero.html          a page that plays it anywhere",
                "pliant export prop.png --to character -o prop     an editable folder"});
  command.callback([arguments] { run_export(*arguments); });
}

}  // namespace pliant
