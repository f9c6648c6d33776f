// Chains that trail behind their animated pose.
//
// Each link's end is a mass in the world, and springs between neighbours pull them back towards the
// animated shape. They pull both ways, so a long chain swings as one and doesn't whip itself up.
//
// The masses are stepped at a fixed rate whatever the frame rate. Within a frame, the animated pose
// moves evenly from where it last was. What is shown is each link's deflection, mixed between the
// last two steps.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/bones/solvers.hpp"

namespace pliant {

// The fixed steps that fall within one frame.
struct SpringSteps {
  std::uint32_t first = 0;  // of all since the clock began
  std::uint32_t count = 0;
  float first_fraction = 0;  // of the frame, at which the first ends
  float fraction_each = 0;
  float overhang = 0;  // of a step, by which the frame ends after the last
  bool time_passes = false;
};

struct SpringClock {
  std::uint32_t steps = 0;
  double overhang = 0;
};

// Places count from the chain's root, so that they keep their precision far out in the world.
struct SpringLink {
  Vec2 position;
  Vec2 velocity;
  Vec2 animated_before;  // its end in the animated pose, when time last passed
  // After the last two steps: the direction() of its deflection, on top of that of the links before
  // it, or the shift of a bone that slides.
  Vec2 effect_before;
  Vec2 effect;
};

enum class SpringPhase : std::uint8_t {
  stopped,
  ready,  // at rest in the last pose, and goes with it until time passes
  running,
};

struct SpringChain {
  SpringPhase phase = SpringPhase::stopped;
  bool is_mirrored = false;
  Vec2 root_before;  // in the world
};

// What all the springs of an actor feel in one frame.
struct SpringWorld {
  Affine placement;
  float size = 1;
  float handedness = 1;
  Vec2 wind;
  SpringSteps steps;
};

// Moves the clock on. A long frame is cut short, so that catching up takes bounded time.
SpringWorld spring_world(const Affine& placement, Vec2 wind, SpringClock& clock, float seconds);

// `links` has one for each of `bones`, and `share` is the constraint's mix.
void solve_spring(const Stack& stack, std::span<const LinkRow> bones, float share,
                  const SpringRow& spring, const SpringWorld& world, SpringChain& chain,
                  SpringLink* links);

std::size_t scratch_for_spring(std::size_t links);

}  // namespace pliant
