// A pose as the format has it: numbers that blend, and choices that switch.
#pragma once

#include <map>
#include <string>
#include <utility>

#include <pliant/character.hpp>

#include "runtime/channels.hpp"

namespace pliant::cutout {

using ChannelKey = std::pair<std::string, Property>;
using Numbers = std::map<ChannelKey, float>;  // as in a Delta

// The value of a delta that changes nothing.
constexpr float neutral_value(Property property) {
  return blending_of(property) == Blending::factor ? 1 : 0;
}

inline float number_in(const Numbers& numbers, const ChannelKey& key) {
  const auto found = numbers.find(key);
  return found == numbers.end() ? neutral_value(key.second) : found->second;
}

struct AttachmentState {
  std::string pose;   // empty for its rest
  std::string joint;  // empty for its usual one
  bool visible = true;
};

struct Choices {
  std::map<std::string, float> z;
  std::map<std::string, bool> visible;
  std::map<std::string, bool> overlays;
  std::map<std::string, AttachmentState> attachments;
  bool flip_x = false;
  bool flip_y = false;

  // Only a frame has these.
  std::map<std::string, bool> attached;
  bool step_flips_x = false;  // its step flips the character, about the canvas's middle
  bool step_flips_y = false;
};

struct Stance {
  Numbers numbers;
  Choices choices;
};

// The bones that the format has no joint for. Their brackets keep them from a joint's name.
inline std::string part_bone(const std::string& part) { return "(" + part + ")"; }
inline std::string pivot_bone(const std::string& part) { return "(" + part + " pivot)"; }
inline std::string hook_bone(const std::string& attachment, const std::string& joint = {}) {
  return "(" + attachment + (joint.empty() ? " hook" : " hook on " + joint) + ")";
}

}  // namespace pliant::cutout
