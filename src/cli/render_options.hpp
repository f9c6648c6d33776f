// The options of `pliant render`.
#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>
#include <optional>

#include "cli/options.hpp"
#include "cli/pose_options.hpp"
#include "publish/native/render_file.hpp"

namespace pliant {

struct RenderArguments {
  std::filesystem::path source;
  std::filesystem::path backdrop;  // empty unless the background is a picture or a scene
  OutputOptions output;
  PoseOptions pose;
  RenderOptions render;
  FileOptions file;
  float scale = 1;  // counts only if it was given
  float opacity = 1;
  std::optional<Outline> outline;
  bool reports = false;  // progress goes to stdout, for a program to read
};

void add_render_options(CLI::App& command, RenderArguments& arguments);

// The output's format. Throws CLI::ValidationError if it has none, or the options don't suit it.
RenderFormat checked_format(const CLI::App& command, const RenderArguments& arguments);

}  // namespace pliant
