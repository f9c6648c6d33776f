#include "runtime/frame.hpp"

#include <atomic>
#include <cmath>
#include <utility>

#include "runtime/controls.hpp"
#include "runtime/props.hpp"

namespace pliant {
namespace {

// A rig that needs more scratch memory than this has its own in each actor.
constexpr std::size_t scratch_on_stack = 48 << 10;

void write_channels(ActorState& state, Scratch scratch) {
  const RigData& rig = state.data();
  // In two halves, which the C library copies with vectors rather than a string instruction.
  const std::size_t half = rig.layout.size() / 2;
  std::ranges::copy(rig.rest_values.first(half), state.channels.begin());
  std::ranges::copy(rig.rest_values.subspan(half), &state.channels[half]);

  apply_life(rig, state.life, state.channels);
  apply_animator(rig, state.animator, state.channels, scratch);
  for (const auto [channel, value] : state.held) {
    state.channels[channel] = value;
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

void pose_bones(ActorState& state, float seconds, const Affine& frame, Scratch scratch) {
  const RigData& rig = state.data();
  const std::shared_ptr<const ActorState> body = state.body.lock();
  const Vec2 flips = flips_of(state);
  if (std::exchange(state.flips, flips) != flips) {
    // Both flips at once mirror nothing, so the springs can't tell this jump from a swing.
    for_each_in_tree(state, [](ActorState& inner) { stop_springs(inner.rigging); });
  }
  const Affine to_world =
      body ? body->to_world : frame * state.placement * flipping(rig.canvas, flips);
  state.to_world = to_world;

  const std::span<Axes> axes = scratch.take<Axes>(rig.bones.size());
  find_local_axes(rig.layout, state.channels.data(), axes);
  std::ranges::fill(state.kept.lags, Lag::none);
  Armature armature = {rig, state.channels, state.matrices.data() + 1, axes.data(),
                       state.kept.lags.data()};
  if (body) {
    armature.body = body->posed().data();
    armature.namesakes = state.namesakes.data();
  }
  run_bone_program(armature, state.wardrobe, to_world, seconds, state.rigging, scratch);
  transform_bones(to_world, state.posed(), state.placed.data());
  std::ranges::copy(state.channels.first(rig.layout.of_bones()), state.kept.of_bones.begin());
}

// True if other outfits or props are shown than before.
bool pose_alone(ActorState& state, float seconds, const Affine& frame, const Color& tint,
                Scratch scratch) {
  write_channels(state, scratch);
  const std::span<const std::uint32_t> changed =
      keep_changes(state.kept, state.channels, scratch.take<std::uint32_t>(state.channels.size()));
  const bool redressed = update_shown(state.data(), state.channels, changed, state.wardrobe);
  pose_bones(state, seconds, frame, scratch);
  update_appearance(state, tint, changed, redressed);
  return redressed;
}

std::size_t scratch_for_posing(const RigData& rig) {
  return std::max(scratch_for_mixing(rig), Scratch::size_of<std::uint32_t>(rig.layout.size()) +
                                               Scratch::size_of<Axes>(rig.bones.size()) +
                                               scratch_for_bone_program(rig));
}

// Each actor's channels and matrices last the whole frame. The stages share the rest.
std::size_t scratch_for_frame(std::span<ActorState* const> actors) {
  std::size_t lasting = 0;
  std::size_t shared = scratch_for_drawing(actors[0]->data().capacity);
  for (const ActorState* actor : actors) {
    const RigData& rig = actor->data();
    lasting +=
        Scratch::size_of<float>(rig.layout.size()) + Scratch::size_of<Affine>(rig.bones.size());
    shared = std::max(shared, scratch_for_posing(rig));
  }
  return lasting + shared;
}

void run_frame(ActorState& state, float seconds, const EventSink* sink) {
  Output& output = *state.output;
  alignas(Scratch::alignment) std::array<std::byte, scratch_on_stack> stack;
  Scratch scratch(output.own_scratch.empty() ? std::span<std::byte>(stack)
                                             : std::span<std::byte>(output.own_scratch));
  for (ActorState* actor : output.buffers.actors) {
    actor->channels = scratch.take<float>(actor->data().layout.size());
    actor->placed = scratch.take<Affine>(actor->posed().size());
  }
  // Springs set out from the pose that the setters ask for, not from the one before them.
  if (output.springs_waiting && seconds > 0) {
    output.springs_waiting = false;
    pose_tree(state, 0, nullptr, scratch);
  }
  pose_tree(state, seconds, sink, scratch);
  draw_tree(output.buffers, scratch);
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

void pose_tree(ActorState& state, float seconds, const EventSink* sink, Scratch scratch,
               const Affine& frame, const Color& tint) {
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

  const bool redressed = pose_alone(state, seconds, frame, tint, scratch);
  for (std::uint32_t i = 0; i < state.props.size(); ++i) {
    if (state.wardrobe.props.shown[i] != 0) {
      pose_prop(state, i, seconds, sink, scratch);
    } else if (redressed) {
      for_each_in_tree(state.prop(i), [](ActorState& inner) { stop_springs(inner.rigging); });
    }
  }
}

void start_tree(ActorState& state) {
  const Capacity& capacity = state.data().capacity;
  state.output = std::make_unique<Output>();
  Output& output = *state.output;
  static std::atomic<std::uint64_t> actors_made = 0;
  output.serial = ++actors_made;
  Buffer<ActorState*>& actors = output.buffers.actors;
  actors.reserve(capacity.actors);
  for_each_in_tree(state, [&](ActorState& actor) {
    actor.index_in_tree = static_cast<std::uint32_t>(actors.size());
    actors.push_back(&actor);
  });
  make_room_to_draw(capacity, output.buffers);
  output.events.reserve(std::min<std::uint64_t>(capacity.events, max_events));
  if (const std::size_t needed = scratch_for_frame(actors); needed > scratch_on_stack) {
    output.own_scratch.resize(needed);
  }
  run_frame(state, 0, nullptr);
}

void update_tree(ActorState& state, float seconds) {
  state.output->events.clear();
  state.prop_cues.clear();
  const EventSink sink = {.events = &state.output->events, .prop_cues = &state.prop_cues};
  run_frame(state, seconds, &sink);
}

}  // namespace pliant
