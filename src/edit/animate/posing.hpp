// Reading and changing a pose, wherever it is kept. Values here are as keys have them, also for a
// named pose or a step, which store deltas.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include <pliant/character.hpp>

#include "character/bake/numbering.hpp"
#include "edit/preview.hpp"

namespace pliant::edit {

struct StepPlace {
  std::size_t sequence = 0;
  std::size_t step = 0;
};

// A named pose, a step of a clip, or a moment of a clip. With no pose and no clip, the rest pose.
struct Place {
  std::string pose;
  std::string clip;
  float time = 0;
  std::optional<StepPlace> step;
};

// The character must be sound, and as the preview last baked it.
class PoseReader {
 public:
  PoseReader(const Character& character, const Preview& preview);

  bool has(const Channel& channel) const;
  // These throw Error for a channel that the character lacks.
  Delta rest(const Channel& channel) const;
  Delta value(const Place& place, const Channel& channel) const;
  Delta as_delta(Delta value) const;

  // Whether it has a key or a delta of its own there.
  bool is_set(const Place& place, const Channel& channel) const;
  // The values that are not at rest.
  Pose departures(const Place& place) const;

 private:
  Delta from_runtime(const Channel& channel, float value) const;
  Delta from_delta(Delta delta) const;
  Delta in_clip(const Clip& clip, float time, const Channel& channel) const;

  const Character* character_;
  const RigData* rig_;
  Numbering numbering_;
};

// Makes the place show those values. A clip's keys leave room for what its sequences add, and a
// track that starts later than its clip gets a key at rest first.
void write_values(Character& character, const PoseReader& reader, const Place& place,
                  const Pose& values);

// The same, and all other channels go back to rest.
void write_whole_pose(Character& character, const PoseReader& reader, const Place& place,
                      Pose values);

// Removes the keys or deltas that the place has for those channels.
void clear_values(Character& character, const Place& place, std::span<const Channel> channels);

}  // namespace pliant::edit
