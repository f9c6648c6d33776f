// The program replaces operator new and delete with ones that count, for `pliant bench`.
#pragma once

#include "inspect/bench.hpp"

namespace pliant {

HeapUse heap_use_of_this_thread();

}  // namespace pliant
