#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <set>

#include "character/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/motion_option.hpp"
#include "cli/options.hpp"
#include "cli/pose_options.hpp"
#include "formats/chibi/chibi.hpp"
#include "formats/cutout/cutout.hpp"
#include "formats/godot/godot.hpp"
#include "io/character_folder.hpp"
#include "io/export.hpp"
#include "io/native/renpy/game.hpp"
#include "io/source.hpp"
#include "publish/package/package.hpp"
#include "publish/page.hpp"
#include "rigger/presets/presets.hpp"
#include "system/program.hpp"

namespace pliant {
namespace {

struct PartPreset {
  std::string part;
  Preset preset = Preset::bend;
};

struct ExportArguments {
  std::filesystem::path source;
  std::string format;
  int godot_version = 4;
  std::filesystem::path motion;
  std::optional<std::string> clip;
  std::vector<std::string> outfits;
  std::vector<PartPreset> presets;
  float scale = 0;  // none
  OutputOptions output;
};

PartPreset parse_preset(const std::string& text) {
  const std::size_t sign = text.rfind('=');  // a part's name may have one too
  if (sign == std::string::npos) {
    throw CLI::ValidationError("--preset", in_quotes(text) + " is not PART=TYPE");
  }
  return {text.substr(0, sign), preset_named(text.substr(sign + 1))};
}

void wear_at_first(Character& character, const std::string& id) {
  const auto chosen = std::ranges::find(character.outfits, id, &Outfit::id);
  if (chosen == character.outfits.end()) {
    std::vector<std::string_view> ids(character.outfits.size());
    std::ranges::transform(character.outfits, ids.begin(), &Outfit::id);
    throw Error("there is no outfit " + in_quotes(id),
                ids.empty() ? "this character has no outfits" : suggest_name(id, ids));
  }
  for (Outfit& outfit : character.outfits) {
    outfit.worn &= outfit.group.empty() || outfit.group != chosen->group;
  }
  chosen->worn = true;
}

Character dressed_character(const ExportArguments& arguments) {
  LoadReport report;
  Character character = load_character(arguments.source, report);
  warn_about(arguments.source, report.notices);
  for (const std::string& outfit : arguments.outfits) {
    about_file(arguments.source, [&] { wear_at_first(character, outfit); });
  }
  for (const PartPreset& given : arguments.presets) {
    about_file(arguments.source, [&] { apply_preset(character, given.part, given.preset); });
  }
  return character;
}

Character character_to_export(const ExportArguments& arguments) {
  Character character = dressed_character(arguments);
  add_motion(character, arguments.motion);
  return character;
}

Baked dressed_and_baked(const ExportArguments& arguments) {
  if (arguments.outfits.empty() && arguments.presets.empty()) {
    return open_source(arguments.source);
  }
  Baked baked = bake(dressed_character(arguments));
  warn_about(arguments.source, baked.notices);
  return baked;
}

Baked baked_to_export(const ExportArguments& arguments) {
  Baked baked = dressed_and_baked(arguments);
  std::optional<std::string> no_clip;
  baked.rig = with_motion(baked.rig, arguments.source, arguments.motion, no_clip);
  return baked;
}

void export_character(const ExportArguments& arguments) {
  const OutputOptions& output = arguments.output;
  require_writable_folder(output.path, output.overwrite);
  save_character_folder(character_to_export(arguments), output.path, output.overwrite);
}

void export_baked(const ExportArguments& arguments) {
  const OutputOptions& output = arguments.output;
  require_writable(output.path, output.overwrite);
  write_file(output.path, encode_baked(baked_to_export(arguments)), output.overwrite);
}

void export_package(const ExportArguments& arguments) {
  const OutputOptions& output = arguments.output;
  const PackagePlace place = package_place(output.path, output.overwrite);
  const Bytes rig_file = encode_baked(baked_to_export(arguments));
  save_package(package_contents(source_name(arguments.source), rig_file, share_folder()), place);
}

void export_web(const ExportArguments& arguments) {
  const OutputOptions& output = arguments.output;
  if (const std::string ending = lower_case(path_text(output.path.extension()));
      ending != ".html" && ending != ".htm") {
    export_package(arguments);
    return;
  }
  require_writable(output.path, output.overwrite);
  const std::string page =
      character_page(source_name(arguments.source), encode_baked(baked_to_export(arguments)));
  write_file(output.path, page, output.overwrite);
}

void export_files(const ExportArguments& arguments, const auto& write) {
  const Character character = character_to_export(arguments);
  const Exported exported =
      about_file(arguments.source, [&] { return write(character, source_name(arguments.source)); });
  save_exported(exported, arguments.output.path, arguments.output.overwrite);
  warn_about(arguments.output.path, exported.notes);
}

void export_cutout(const ExportArguments& arguments) { export_files(arguments, write_cutout); }

void export_godot(const ExportArguments& arguments) {
  const GodotVersion version = arguments.godot_version == 3 ? GodotVersion::v3 : GodotVersion::v4;
  export_files(arguments, [version](const Character& character, std::string_view name) {
    return write_godot(character, name, version);
  });
}

void export_renpy(const ExportArguments& arguments) {
  RenpyCharacter character = renpy_character(arguments.source, baked_to_export(arguments));
  if (arguments.scale > 0) {
    character.scale = arguments.scale;
  }
  const OutputOptions& output = arguments.output;
  const GameOutcome outcome =
      export_to_game(character, {output.path, share_folder(), output.overwrite});
  warn_about(output.path, outcome.notes);
  print_result(outcome.summary);
}

void export_take(const ExportArguments& arguments) {
  const OutputOptions& output = arguments.output;
  require_writable(output.path, output.overwrite);
  std::optional<std::string> name = arguments.clip;
  const Rig rig =
      with_motion(dressed_and_baked(arguments).rig, arguments.source, arguments.motion, name);
  if (!name) {
    throw CLI::ValidationError("--to chibimotion", "name a clip with --clip");
  }
  const int clip = require_named(rig, Kind::clip, *name, arguments.source);
  std::vector<std::string> notes;
  const std::string take =
      about_file(arguments.source, [&] { return write_chibi_motion(rig, clip, notes); });
  write_file(output.path, take, output.overwrite);
  warn_about(output.path, notes);
}

struct Exporter {
  void (*write)(const ExportArguments& arguments) = nullptr;
  // What follows its name, as one of several in the output folder. None if they all go into one.
  std::optional<std::string_view> ending;
};

std::map<std::string, Exporter> exporters() {
  return {
      {"baked", {export_baked, ".pliant"}},
      {"character", {export_character, ""}},
      {"chibimotion", {export_take, ".chibimotion.json"}},
      {"cutout", {export_cutout, ""}},
      {"godot", {export_godot, ""}},
      {"renpy", {export_renpy}},
      {"web", {export_web, ".html"}},
  };
}

// Returns whether all were exported. One that fails stops no other.
bool export_each(const std::vector<std::filesystem::path>& sources, ExportArguments arguments) {
  const Exporter exporter = exporters().at(arguments.format);
  const std::filesystem::path folder = arguments.output.path;
  std::filesystem::create_directory(folder);
  std::set<std::string> names;
  bool are_all_written = true;
  for (const std::filesystem::path& source : sources) {
    try {
      const std::string name = source_name(source);
      if (!names.insert(lower_case(name)).second) {
        throw Error("has the name of an earlier source", "export it on its own")
            .about(path_text(source));
      }
      arguments.source = source;
      arguments.output.path =
          exporter.ending ? folder / path_from_text(name + std::string(*exporter.ending)) : folder;
      exporter.write(arguments);
    } catch (const Error& error) {
      print_error(error.what());
      are_all_written = false;
    }
  }
  return are_all_written;
}

void run_export(const std::vector<std::filesystem::path>& sources, ExportArguments arguments) {
  if (arguments.clip && arguments.format != "chibimotion") {
    throw CLI::ValidationError("--clip", "only --to chibimotion takes a clip; the others keep all");
  }
  if (arguments.scale > 0 && arguments.format != "renpy") {
    throw CLI::ValidationError("--scale", "only --to renpy takes a scale");
  }
  const std::vector<std::filesystem::path> cast = characters_in_cast(sources[0]);
  if (sources.size() == 1 && cast.empty()) {
    arguments.source = sources[0];
    exporters().at(arguments.format).write(arguments);
  } else if (!export_each(sources.size() == 1 ? cast : sources, arguments)) {
    throw CLI::RuntimeError(exit_bad_input);
  }
}

}  // namespace

void add_export_command(CLI::App& app) {
  const auto arguments = std::make_shared<ExportArguments>();
  CLI::App& command = *app.add_subcommand("export", "Save a character in another form");
  const auto sources = std::make_shared<std::vector<std::filesystem::path>>();
  add_sources_argument(command, *sources);
  command.add_option("--to", arguments->format, "What to make; see the examples")
      ->type_name("FORM")
      ->check(one_of(exporters()))
      ->required();
  add_count_option(command, "--godot-version", arguments->godot_version, 3, 4,
                   "The Godot to write a scene for: 3 or 4")
      ->default_str("4");
  add_names_option(command, Kind::outfit, arguments->outfits, "Outfits to wear at first");
  const auto store_presets = [arguments](const std::vector<std::string>& texts) {
    std::ranges::transform(texts, std::back_inserter(arguments->presets), parse_preset);
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--preset", store_presets,
          "Make a part move: radial_blink, bend, soft_body, soft_strip or face_grid")
      ->type_name("PART=TYPE");
  add_positive_option(command, "--scale", arguments->scale,
                      "Its size in a Ren'Py game, in place of its sprites' or what fits")
      ->default_str("");
  add_motion_option(command, arguments->motion);
  command.add_option("--clip", arguments->clip, "The clip to write as a take")->type_name("NAME");
  add_output_options(command, arguments->output, "The file or folder to write");
  add_examples(command,
               {"pliant export hero --to baked -o hero.pliant      one file, ready for a player",
                "pliant export hero --to web -o hero.html          a page that plays it anywhere",
                "pliant export hero --to web -o dist/hero          that and the studio, with a zip",
                "pliant export hero.json --to character -o hero    an editable folder",
                "pliant export hero --to godot -o game/hero        a Godot scene with its art",
                "pliant export hero --to renpy -o mygame           a living character in Ren'Py",
                "pliant export cast --to renpy -o mygame           each character in that folder",
                "pliant export hero --to cutout -o game/hero       a folder for renpy-rigging",
                "pliant export hero --to chibimotion --clip nod -o nod.chibimotion.json"});
  command.callback([sources, arguments] { run_export(*sources, *arguments); });
}

}  // namespace pliant
