// How a character chooses and mixes its clips.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <pliant/math.hpp>
#include <pliant/rig.hpp>

namespace pliant {

// Something that the host tells the animator.
struct Parameter {
  std::string id;
  ParameterType type = ParameterType::number;
  float value = 0;  // at first; 1 or 0 for a flag
};

struct BlendPoint {
  std::string clip;
  Vec2 at;  // the parameters' values at which this clip plays alone
};

// Plays as a looping clip does. Its clips keep in step: each is at the same fraction of its length.
struct Blend {
  std::string name;
  std::string x;  // a parameter
  std::string y;  // a second one, or empty
  std::vector<BlendPoint> points;
};

struct State {
  std::string id;    // unique among all layers
  std::string clip;  // or a blend; empty to play nothing
  float speed = 1;
};

enum class Comparison : std::uint32_t { is_set, is_clear, above, below, equals };

struct Condition {
  std::string parameter;
  Comparison test = Comparison::is_set;
  float value = 0;  // for the last three
};

// Of those that could be taken at one moment, the first listed is.
struct Transition {
  std::string from;  // empty for any state
  std::string to;
  std::vector<Condition> conditions;  // all must hold
  // It waits for this fraction of the clip, which in a loop comes round again each time.
  std::optional<float> exit_time;
  float fade = 0.2F;
};

struct Layer {
  std::string id;
  bool additive = false;  // adds its clips' departures from rest, in place of overriding
  float weight = 1;
  std::vector<std::string> bones;  // it moves only these and their descendants; if none, all
  std::vector<State> states;       // it starts in the first
  std::vector<Transition> transitions;
};

}  // namespace pliant
