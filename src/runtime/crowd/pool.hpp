// The threads that a crowd brings along.
#pragma once

#include <pliant/crowd.hpp>

namespace pliant {

// Empty if the caller's thread is the only one, as it always is in wasm. 0 is one for each core.
Crowd::Scheduler start_pool(int threads);

}  // namespace pliant
