#include <algorithm>
#include <memory>

#include "cli/agent_options.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "io/agent/review_loop.hpp"
#include "io/rigging/cast.hpp"
#include "io/rigging/sheet_folder.hpp"
#include "server/editor/commit.hpp"

namespace pliant {
namespace {

struct RigArguments {
  RigRequest request;
  OutputOptions output;
  Sheets sheets = Sheets::recognised;
  AgentSettings agent;
};

// `about` starts each warning and note.
void print_outcome(const RigOutcome& outcome, const std::filesystem::path& folder,
                   const std::string& about) {
  for (const std::string& line : outcome.warnings) {
    warn(about + line);
  }
  for (const std::string& line : outcome.notes) {
    note(about + line);
  }
  print_result(path_text(folder) + ": " + outcome.summary);
}

void run_cast(const std::vector<CastMember>& cast, const RigRequest& request,
              const RigFunction& rig) {
  print_result(describe_cast(cast));
  const auto print = [&](const CastMember& member, const RigOutcome& outcome) {
    print_outcome(outcome, request.folder / path_from_text(member.name), member.name + ": ");
  };
  const CastOutcome outcome = rig_cast(cast, request, rig, print);
  std::ranges::for_each(outcome.errors, print_error);
  if (!outcome.errors.empty()) {
    print_error(outcome.summary);
    throw CLI::RuntimeError(exit_bad_input);
  }
  print_result(outcome.summary);
}

void run_rig(const RigArguments& arguments) {
  Progress progress;
  RigRequest request = arguments.request;
  std::erase_if(request.references, [](const auto& entry) { return entry.second.empty(); });
  request.folder = arguments.output.path;
  server::finish_commits(request.folder);
  request.overwrite = arguments.output.overwrite;
  request.version = PLIANT_VERSION;
  request.report = [&](std::string_view stage, float done) { progress.show(stage, done); };

  const RigFunction rig = [&](const RigRequest& one) {
    return is_for_sheet(one, arguments.sheets) ? split_sheet_into_folder(one)
                                               : rig_with_review(one, arguments.agent);
  };
  if (const std::vector<CastMember> cast = cast_of(request, arguments.sheets); !cast.empty()) {
    run_cast(cast, request, rig);
  } else {
    print_outcome(rig(request), request.folder, "");
  }
}

void add_sheet_flag(CLI::App& command, Sheets& sheets) {
  const auto store = [&sheets](std::int64_t count) {
    sheets = count > 0 ? Sheets::always : Sheets::never;
  };
  command.add_flag_function("--sheet,!--no-sheet", store,
                            "Whether PICTURE is a sheet of limbs, if it is taken wrongly");
}

void add_pictures_argument(CLI::App& command, std::vector<std::filesystem::path>& pictures) {
  const auto store = [&pictures](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      if (text.empty()) {
        throw CLI::ValidationError("PICTURE", "the path is empty");
      }
      pictures.push_back(path_from_text(text));
    }
  };
  command
      .add_option_function<std::vector<std::string>>(
          "PICTURE", store,
          "A figure and its expressions, layered art, a sheet of limbs, or a cast")
      ->type_name("PATH")
      ->required();
}

}  // namespace

void add_rig_command(CLI::App& app) {
  const auto arguments = std::make_shared<RigArguments>();
  RigRequest& request = arguments->request;
  CLI::App& command = *app.add_subcommand("rig", "Turn a picture into a character that moves");
  const auto add_file = [&](const char* name, std::filesystem::path& path, const char* help) {
    add_path_option(command, name, path, help)->type_name("FILE");
  };
  add_pictures_argument(command, request.pictures);
  add_output_options(command, arguments->output,
                     "The character folder to write, or the folder for a cast");
  command.get_option("--force")->description("Rig into a folder that exists, keeping your edits");
  command.add_flag("--fresh", request.is_fresh,
                   "With --force, discard your edits, corrections and repaintings");
  command.add_flag("--alone", request.is_alone, "Use no other pictures from beside PICTURE");
  add_sheet_flag(command, arguments->sheets);
  add_file("--flat", request.references["flat"], "The figure without eyes, brows and mouth");
  add_file("--blink", request.references["blink"], "The figure with its eyes closed");
  add_file("--mouth-closed", request.references["mouth_closed"],
           "The figure with its mouth closed");
  add_file("--plan", request.plan, "A JSON file of landmarks and masks to correct");
  command.add_flag("--offline", request.is_offline, "Use nothing that needs a download");
  add_path_option(
      command, "--model", request.model,
      "A folder with model.safetensors of facebook/dinov2-small, in place of a download")
      ->type_name("DIR");
  add_file("--heads", request.heads, "A planner that you trained, as ONNX");
  add_agent_options(command, arguments->agent);
  add_examples(command,
               {"pliant rig hero.png -o hero",
                "pliant rig hero.png hero.happy.png --blink closed.png -o hero",
                "pliant rig hero.psd -o hero --force", "pliant rig cast/*.png -o characters"});
  command.callback([arguments] { run_rig(*arguments); });
}

}  // namespace pliant
