// A crowd outgrows the caches, and an actor's many small arrays leave a processor nothing to guess
// the next address from. So each actor's memory is asked for while those before it are updated.
#pragma once

#include <span>

#include <pliant/actor.hpp>

namespace pliant {

// `coming` are those after the one that is about to be updated. Call it for each in turn.
void prefetch_actors(std::span<Actor* const> coming);

}  // namespace pliant
