// The options that say how a character is posed.
#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <pliant/actor.hpp>

namespace pliant {

struct ControlSetting {
  std::string control;
  float value = 0;
};

struct PoseOptions {
  std::optional<std::string> clip;
  std::optional<double> time;  // in seconds; finite and not negative
  std::vector<ControlSetting> settings;
};

// --clip, --time and --set.
void add_pose_options(CLI::App& command, PoseOptions& options);

// The functions below throw an Error about `source` for a name that the rig lacks, with the names
// that it has.

int require_clip(const Rig& rig, const std::string& name, const std::filesystem::path& source);

// Makes actors that hold the controls and play nothing yet. A value beyond its control's range is
// clamped, with one warning.
std::function<Actor()> actor_maker(const Rig& rig, const PoseOptions& options,
                                   const std::filesystem::path& source);

// Such an actor, once it has played the clip for the time.
Actor posed_actor(const Rig& rig, const PoseOptions& options, const std::filesystem::path& source);

}  // namespace pliant
