// Robust statistics.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace pliant {

// The value that `share` of the values lie below; zero if there are none.
inline float quantile(std::vector<float> values, float share) {
  if (values.empty()) {
    return 0;
  }
  const auto rank = static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, values.begin() + rank);
  return values[rank];
}

// Of an even number of values, the higher of the middle two. There must be a value.
inline float upper_median(std::vector<float> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace pliant
