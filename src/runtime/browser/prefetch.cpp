#include "runtime/crowd/prefetch.hpp"

namespace pliant {

// WebAssembly has no instruction for it.
void prefetch_actors(std::span<Actor* const> /*coming*/) {}

}  // namespace pliant
