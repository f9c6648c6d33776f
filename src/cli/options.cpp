#include "cli/options.hpp"

#include <algorithm>
#include <charconv>
#include <format>

#include "cli/console.hpp"
#include "io/source.hpp"
#include "server/editor/commit.hpp"

namespace pliant {
namespace {

std::string not_empty(const std::string& path) { return path.empty() ? "the path is empty" : ""; }

}  // namespace

void add_examples(CLI::App& command, std::initializer_list<std::string_view> examples) {
  std::string text = "EXAMPLES:";
  for (const std::string_view example : examples) {
    text.append("\n  ").append(example);
  }
  command.footer(text);
}

std::string refuse_empty(const std::string& text) { return text.empty() ? "it is empty" : ""; }

CLI::Option* add_path_option(CLI::App& command, const std::string& name,
                             std::filesystem::path& path, const std::string& description) {
  const auto store = [&path](const std::string& text) { path = path_from_text(text); };
  return command.add_option_function<std::string>(name, store, description)
      ->type_name("PATH")
      ->check(not_empty);
}

void add_source_argument(CLI::App& command, std::filesystem::path& source) {
  add_path_option(command, "SOURCE", source,
                  "A character, a scene, a .pliant file, another tool's rig or a picture")
      ->type_name("")
      ->required()
      ->each([](const std::string& text) { server::finish_commits(path_from_text(text)); });
}

void add_sources_argument(CLI::App& command, std::vector<std::filesystem::path>& sources) {
  const auto store = [&sources](const std::vector<std::string>& texts) {
    std::ranges::transform(texts, std::back_inserter(sources), path_from_text);
  };
  command
      .add_option_function<std::vector<std::string>>(
          "SOURCE", store, "Characters, scenes, other tools' rigs or pictures; or a cast's folder")
      ->type_name("")
      ->check(not_empty)
      ->required();
}

void warn_about(const std::filesystem::path& file, std::span<const std::string> notes) {
  for (const std::string& note : notes) {
    warn(path_text(file) + ": " + note);
  }
}

Baked open_source(const std::filesystem::path& source, const BakeOptions& options) {
  Baked baked = load_baked(source, options);
  warn_about(source, baked.notices);
  return baked;
}

void add_output_options(CLI::App& command, OutputOptions& output, const std::string& description) {
  add_path_option(command, "-o,--output", output.path, description)->required();
  command.add_flag_callback(
      "--force", [&output] { output.overwrite = Overwrite::yes; },
      "Replace the output if it exists");
}

CLI::Option* add_count_option(CLI::App& command, const std::string& name, int& count, int least,
                              int most, const std::string& description) {
  // CLI11's own conversion would take 010 for eight.
  const auto store = [&count, name, least, most](const std::string& text) {
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, count);
    if (parsed.ec != std::errc() || parsed.ptr != end || count < least || count > most) {
      throw CLI::ValidationError(name, '"' + text + "\" is not a whole number from " +
                                           std::to_string(least) + " to " + std::to_string(most));
    }
  };
  return command.add_option_function<std::string>(name, store, description)->type_name("N");
}

std::string choices_of(const CLI::Option& option) {
  try {
    // CLI11 gives its validators only to those who could change them.
    return const_cast<CLI::Option&>(option).get_validator(0)->get_name();
  } catch (const CLI::OptionNotFound&) {
    return {};
  }
}

CLI::Option* add_positive_option(CLI::App& command, const std::string& name, float& number,
                                 const std::string& description) {
  const auto store = [&number, name](const std::string& text) {
    number = parse_finite<float>(text).value_or(0);
    if (number <= 0) {
      throw CLI::ValidationError(name, '"' + text + "\" is not a number over zero");
    }
  };
  return command.add_option_function<std::string>(name, store, description)
      ->type_name("NUMBER")
      ->default_str(std::format("{}", number));
}

}  // namespace pliant
