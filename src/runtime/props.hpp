// Whole actors that hang on the bones of another.
#pragma once

#include <memory>

#include "runtime/actor_state.hpp"

namespace pliant {

// Makes an actor for each of the rig's props, dressed and playing as the rig says.
void make_props(const std::shared_ptr<ActorState>& host);

// The host must have been posed. The arguments are those of pose_tree().
void pose_prop(ActorState& host, std::uint32_t index, float seconds, const EventSink* sink,
               Scratch scratch);

}  // namespace pliant
