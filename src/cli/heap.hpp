// The program replaces operator new and delete with ones that count, for `pliant bench`.
#pragma once

#include "inspect/bench.hpp"

namespace pliant {

// Of all threads. Counting starts with the first call.
HeapUse heap_use();

}  // namespace pliant
