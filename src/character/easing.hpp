// The shape of the way from one key to the next.
#pragma once

#include <array>

#include <pliant/character.hpp>

namespace pliant {

// The value at a fraction of the time from `from` to `to`. A faceted way counts as its Bézier.
double value_between(const Key& from, const Key& to, double fraction);

// The corners of a faceted way, as linear keys: `from`, and nine more before `to`.
std::array<Key, 10> facets_between(const Key& from, const Key& to);

}  // namespace pliant
