// The order of the stages in a frame.
#pragma once

#include "runtime/actor_state.hpp"

namespace pliant {

// Poses an actor and its attached props, after `seconds` have passed. Without a sink for events, no
// time may pass, and clips neither start nor go on.
// The animator has had the sink's `elapsed` seconds already.
// `frame` and `tint` are what a prop gets from where it hangs.
void pose_tree(ActorState& state, float seconds, const EventSink* sink, Scratch scratch,
               const Affine& frame = {}, const Color& tint = {});

// Makes a new actor the outermost of its tree, and poses and draws it.
void start_tree(ActorState& state);

// Poses and draws the outermost actor of a tree.
void update_tree(ActorState& state, float seconds);

}  // namespace pliant
