// The program's commands, one to a file.
#pragma once

#include <CLI/CLI.hpp>

namespace pliant {

// Each declares its options and the callback that runs it. A callback reports bad input by throwing
// Error, and wrong usage by throwing CLI::ValidationError.

void add_rig_command(CLI::App& app);
void add_check_command(CLI::App& app);
void add_pose_command(CLI::App& app);
void add_render_command(CLI::App& app);
void add_play_command(CLI::App& app);
void add_edit_command(CLI::App& app);
void add_serve_command(CLI::App& app);
void add_export_command(CLI::App& app);
void add_bench_command(CLI::App& app);
void add_completion_command(CLI::App& app);

}  // namespace pliant
