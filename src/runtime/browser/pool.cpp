#include "runtime/crowd/pool.hpp"

namespace pliant {

// Threads would need shared memory, which only specially served pages may have.
Crowd::Scheduler start_pool(int /*threads*/) { return {}; }

}  // namespace pliant
