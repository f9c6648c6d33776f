// The shape of the way from one key to the next.
#pragma once

#include <pliant/character.hpp>

namespace pliant {

// The value at a fraction of the time from `from` to `to`.
double value_between(const Key& from, const Key& to, double fraction);

}  // namespace pliant
