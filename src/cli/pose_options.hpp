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

struct NamedSetting {
  std::string name;  // of a control, or else of a parameter
  float value = 0;
};

struct PoseOptions {
  std::optional<std::string> clip;
  std::optional<double> time;  // in seconds; finite and not negative
  std::vector<NamedSetting> settings;
  std::vector<std::string> poses;
  std::vector<std::string> outfits;
  std::vector<std::string> props;
  std::vector<std::string> expressions;
  std::filesystem::path motion;
  bool no_springs = false;
  bool alive = false;
};

void add_pose_options(CLI::App& command, PoseOptions& options);

// From 0 to an hour. Anything else is wrong usage of the option.
double parse_seconds(const std::string& option, const std::string& text);

// An option that takes one or more names of a kind, such as --outfit.
void add_names_option(CLI::App& command, Kind kind, std::vector<std::string>& names,
                      const std::string& description);

// The functions below throw an Error about `source` for a name that the rig lacks, with the names
// that it has.

int require_named(const Rig& rig, Kind kind, const std::string& name,
                  const std::filesystem::path& source);

// Makes actors that are set up as the options say, but play no clip of theirs yet. A value beyond
// its control's range is clamped, with one warning.
std::function<Actor()> actor_maker(const Rig& rig, const PoseOptions& options,
                                   const std::filesystem::path& source);

// Such an actor, once it has played the clip for the time.
Actor posed_actor(const Rig& rig, const PoseOptions& options, const std::filesystem::path& source);

}  // namespace pliant
