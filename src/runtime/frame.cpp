#include "runtime/frame.hpp"

#include <cmath>
#include <utility>

#include "runtime/controls.hpp"
#include "runtime/props.hpp"

namespace pliant {
namespace {

void apply_held(std::span<const float> held, std::span<float> channels) {
  for (std::size_t i = 0; i < held.size(); ++i) {
    channels[i] = std::isnan(held[i]) ? channels[i] : held[i];
  }
}

void write_channels(ActorState& state) {
  const RigData& rig = state.data();
  std::ranges::copy(rig.rest_values, state.channels.begin());
  apply_life(rig, state.life, state.channels);
  apply_animator(rig, state.animator, state.channels);
  if (state.ever_held) {
    apply_held(state.held, state.channels);
  }
  apply_expressions(rig, state.wardrobe, state.channels);
  apply_controls(rig, state.channels);
}

// -1 for each way that it is flipped.
Vec2 flips_of(const ActorState& state) {
  const auto sign = [&](Property flip) {
    return state.channels[state.data().layout.channel(flip)] >= 0.5F ? -1.0F : 1.0F;
  };
  return {sign(Property::flip_x), sign(Property::flip_y)};
}

Affine flipping(Rect canvas, Vec2 flips) {
  return {{flips.x, 0},
          {0, flips.y},
          {static_cast<float>(flips.x < 0 ? canvas.x + canvas.right() : 0),
           static_cast<float>(flips.y < 0 ? canvas.y + canvas.bottom() : 0)}};
}

void pose_bones(ActorState& state, float seconds, const Affine& frame) {
  const std::shared_ptr<const ActorState> body = state.body.lock();
  const Vec2 flips = flips_of(state);
  if (std::exchange(state.flips, flips) != flips) {
    // Both flips at once mirror nothing, so the springs can't tell this jump from a swing.
    for_each_in_tree(state, [](ActorState& inner) { stop_springs(inner.rigging); });
  }
  const Affine to_world =
      body ? body->to_world : frame * state.placement * flipping(state.data().canvas, flips);
  state.to_world = to_world;

  Armature armature = {state.data(), state.channels, state.posed};
  if (body) {
    armature.body = body->posed;
    armature.namesakes = state.namesakes;
  }
  run_bone_program(armature, state.wardrobe, to_world, seconds, state.rigging);
  std::ranges::transform(state.posed, state.placed.begin(),
                         [&](const Affine& bone) { return to_world * bone; });
}

void send_ambient(const RigData& rig, const EventSink& sink) {
  for (const AmbientRow& row : rig.ambient) {
    sink.send({.kind = row.loop != 0 ? EventKind::ambient : EventKind::cue,
               .name = "",
               .text = "",
               .sound = static_cast<int>(row.sound),
               .volume = row.volume});
  }
}

}  // namespace

void pose_tree(ActorState& state, float seconds, const EventSink* sink, const Affine& frame,
               const Color& tint) {
  const RigData& rig = state.data();
  if (sink != nullptr) {
    if (!std::exchange(state.has_begun, true)) {
      send_ambient(rig, *sink);
    }
    advance_animator(rig, state.animator,
                     std::max(seconds - static_cast<float>(sink->elapsed), 0.0F), *sink);
  }
  advance_life(state.life, seconds);
  advance_expressions(state.wardrobe, seconds);

  write_channels(state);
  const bool redressed = update_shown(rig, state.channels, state.wardrobe);
  pose_bones(state, seconds, frame);
  update_appearance(state, tint, redressed);

  for (std::uint32_t i = 0; i < state.props.size(); ++i) {
    if (state.wardrobe.props.shown[i] != 0) {
      pose_prop(state, i, seconds, sink);
    } else if (redressed) {
      for_each_in_tree(state.prop(i), [](ActorState& inner) { stop_springs(inner.rigging); });
    }
  }
}

void update_tree(ActorState& state, float seconds) {
  Output& output = *state.output;
  output.events.clear();
  state.prop_cues.clear();
  const EventSink sink = {.events = &output.events, .prop_cues = &state.prop_cues};
  // Springs set out from the pose that the setters ask for, not from the one before them.
  if (output.springs_waiting && seconds > 0) {
    output.springs_waiting = false;
    pose_tree(state, 0, nullptr);
  }
  pose_tree(state, seconds, &sink);
  draw_tree(state, output.buffers);
}

}  // namespace pliant
