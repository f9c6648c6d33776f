#include <memory>

#include <pliant/error.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "io/character_folder.hpp"
#include "io/picture.hpp"
#include "rigger/plan_json.hpp"
#include "rigger/rigger.hpp"

namespace pliant {
namespace {

struct RigArguments {
  std::filesystem::path picture;
  std::filesystem::path plan;
  OutputOptions output;
};

Corrections read_corrections(const std::filesystem::path& path) {
  const std::string text = read_text(path);
  const Corrections corrections = about_file(path, [&] { return corrections_from_json(text); });
  for (const std::string& warning : corrections.warnings) {
    warn(path_text(path) + ": " + warning);
  }
  return corrections;
}

Rigged rig_and_save(const RigArguments& arguments) {
  const OutputOptions& output = arguments.output;
  require_writable_folder(output.path, output.overwrite);
  const Corrections corrections =
      arguments.plan.empty() ? Corrections{} : read_corrections(arguments.plan);
  Image picture = read_picture(arguments.picture);

  Progress progress;
  const auto report = [&](std::string_view stage, float done) { progress.show(stage, done); };
  Rigged rigged = about_file(arguments.picture,
                             [&] { return rig_picture(std::move(picture), corrections, report); });
  progress.show("Saving", 0.8F);
  save_character_folder(rigged.character, output.path, output.overwrite,
                        {{"plan.json", to_json(rigged.plan)}});
  return rigged;
}

void run_rig(const RigArguments& arguments) {
  const Rigged rigged = rig_and_save(arguments);
  for (const std::string& line : rigged.notes) {
    note(line);
  }
  print_result(path_text(arguments.output.path) + ": " + describe(rigged));
}

}  // namespace

void add_rig_command(CLI::App& app) {
  const auto arguments = std::make_shared<RigArguments>();
  CLI::App& command = *app.add_subcommand("rig", "Turn a picture into a character that moves");
  add_path_option(command, "PICTURE", arguments->picture, "A PNG, JPEG or WebP of one figure")
      ->required();
  add_output_options(command, arguments->output, "The character folder to write");
  add_path_option(command, "--plan", arguments->plan, "A JSON file of landmarks to correct");
  command.add_flag("--offline", "Use nothing that needs a download");
  add_examples(command, {"pliant rig hero.png -o hero",
                         "pliant rig hero.png -o hero --plan hero/plan.json --force"});
  command.callback([arguments] { run_rig(*arguments); });
}

}  // namespace pliant
