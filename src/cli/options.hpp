// Options and help text that several commands share.
#pragma once

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include <pliant/bake.hpp>

#include "io/files.hpp"

namespace pliant {

// Ends the command's --help with these lines.
void add_examples(CLI::App& command, std::initializer_list<std::string_view> examples);

// Refuses an empty value, as from a variable that isn't set.
std::string refuse_empty(const std::string& text);

// An option or positional argument that takes one path.
CLI::Option* add_path_option(CLI::App& command, const std::string& name,
                             std::filesystem::path& path, const std::string& description);

// The required SOURCE.
void add_source_argument(CLI::App& command, std::filesystem::path& source);

// The same, for one or more.
void add_sources_argument(CLI::App& command, std::vector<std::filesystem::path>& sources);

void warn_about(const std::filesystem::path& file, std::span<const std::string> notes);

// Loads SOURCE ready to play, and shows the notices of baking it as warnings.
Baked open_source(const std::filesystem::path& source, const BakeOptions& options = {});

struct OutputOptions {
  std::filesystem::path path;
  Overwrite overwrite = Overwrite::no;
};

// The required -o, and --force.
void add_output_options(CLI::App& command, OutputOptions& output, const std::string& description);

// An option that takes a whole number from `least` to `most`.
CLI::Option* add_count_option(CLI::App& command, const std::string& name, int& count, int least,
                              int most, const std::string& description);

// An option that takes a number over zero. Help shows its present value as the default.
CLI::Option* add_positive_option(CLI::App& command, const std::string& name, float& number,
                                 const std::string& description);

// Lets an option take only the keys of the map, and keeps them for choices_of().
CLI::Validator one_of(const auto& map) {
  std::string words;
  for (const auto& [key, value] : map) {
    words += (words.empty() ? "" : " ") + key;
  }
  return CLI::IsMember(map).description("").name(words);
}

// With spaces between them. Empty if the option takes anything.
std::string choices_of(const CLI::Option& option);

// The number that the whole text is, if it is a finite one.
template <typename Number>
std::optional<Number> parse_finite(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  Number number = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size() ||
      !std::isfinite(number)) {
    return std::nullopt;
  }
  return number;
}

}  // namespace pliant
