// Options and help text that several commands share.
#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

#include <pliant/bake.hpp>

#include "io/files.hpp"

namespace pliant {

// Ends the command's --help with these lines.
void add_examples(CLI::App& command, std::initializer_list<std::string_view> examples);

// An option or positional argument that takes one path.
CLI::Option* add_path_option(CLI::App& command, const std::string& name,
                             std::filesystem::path& path, const std::string& description);

// The required SOURCE.
void add_source_argument(CLI::App& command, std::filesystem::path& source);

// Loads SOURCE ready to play, and shows the notices of baking it as warnings.
Baked open_source(const std::filesystem::path& source);

struct OutputOptions {
  std::filesystem::path path;
  Overwrite overwrite = Overwrite::no;
};

// The required -o, and --force.
void add_output_options(CLI::App& command, OutputOptions& output, const std::string& description);

// An option that takes a whole number from `least` to `most`.
CLI::Option* add_count_option(CLI::App& command, const std::string& name, int& count, int least,
                              int most, const std::string& description);

}  // namespace pliant
