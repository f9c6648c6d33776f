// All that one actor is. An actor and its props form a tree, which is updated and drawn as one.
#pragma once

#include <memory>
#include <vector>

#include <pliant/actor.hpp>
#include <pliant/character/drawing.hpp>

#include "runtime/animator/animator.hpp"
#include "runtime/bones/program.hpp"
#include "runtime/draw/appearance.hpp"
#include "runtime/draw/buffers.hpp"
#include "runtime/kept.hpp"
#include "runtime/life.hpp"
#include "runtime/wardrobe.hpp"

namespace pliant {

// What a prop's first layer was doing before a key took it over.
struct Interrupted {
  Playhead playhead;
  std::int32_t state = -1;
};

struct PropState {
  Actor actor;
  // The values that its host's channels last had.
  std::int32_t keyed_clip = -1;
  std::int32_t pose = -1;
  std::int32_t clip = -1;  // the one that a key has started
  Interrupted before_key;
};

// What only the outermost actor of a tree has.
struct Output {
  DrawBuffers buffers;
  Buffer<Event> events;
  std::uint64_t serial = 0;  // no other actor has it, not even a later one at the same address
  LaneBuffer<std::byte> own_scratch;  // only if the stack has too little
  bool springs_waiting = true;        // for time to pass, somewhere in the tree
  bool was_bound = false;             // to a body by the host, somewhere in the tree
};

struct ActorState {
  Rig rig;
  ActorState* host = nullptr;  // of a prop
  std::int32_t index_in_host = -1;
  std::uint32_t index_in_tree = 0;  // among DrawBuffers::actors

  // What the host has asked for.
  ChannelValues held;
  Affine placement;
  float opacity = 1;
  Outline outline;
  std::weak_ptr<const ActorState> body;  // of a bound skin
  Buffer<std::int32_t> namesakes;

  // What goes on from frame to frame.
  LifeState life;
  Animator animator;
  Wardrobe wardrobe;
  Rigging rigging;
  std::vector<PropState> props;
  Buffer<PropCue> prop_cues;  // of this update
  bool has_begun = false;     // it has been shown, and has sent its ambient sounds

  // The last pose.
  KeptChannels kept;
  Vec2 flips = {1, 1};
  Affine to_world;              // the placement, with flips and the hosts' placements
  LaneBuffer<Affine> matrices;  // the identity, and then those of posed()
  Appearance appearance;

  // These lie in scratch memory, and hold only within an update.
  std::span<float> channels;
  std::span<Affine> placed;  // each bone in the world

  std::unique_ptr<Output> output;

  const RigData& data() const { return rig.data(); }

  // `host` is null for the outermost.
  static std::shared_ptr<ActorState> make(Rig rig, ActorState* host, std::int32_t index_in_host);
  static Actor handle(std::shared_ptr<ActorState> state) { return Actor(std::move(state)); }
  static ActorState& of(const Actor& actor) { return *actor.state_; }

  // As of the last frame.
  Transform bone_local(std::uint32_t bone) const;
  Affine bone_world(std::uint32_t bone) const { return to_world * posed()[bone]; }

  // The same, in its own space.
  std::span<const Affine> posed() const { return std::span(matrices).subspan(1); }

  ActorState& prop(std::size_t index) const { return of(props[index].actor); }
  Output& tree_output() const { return host != nullptr ? host->tree_output() : *output; }
};

// Calls `visit` for an actor and every prop within it, attached or not.
void for_each_in_tree(ActorState& state, const auto& visit) {
  visit(state);
  for (std::size_t i = 0; i < state.props.size(); ++i) {
    for_each_in_tree(state.prop(i), visit);
  }
}

}  // namespace pliant
