// Smooth fields over planes of numbers or of Rgb: blurring, sampling and filling in.
#pragma once

#include <algorithm>

#include "pixels/mask.hpp"

namespace pliant {

// The plane of `convert(value)`.
template <typename Value, typename Convert>
auto converted(const Plane<Value>& plane, Convert convert) {
  Plane<decltype(convert(Value{}))> result(plane.width, plane.height);
  std::ranges::transform(plane.values, result.values.begin(), convert);
  return result;
}

// 1 inside the mask, and 0 outside.
inline Plane<float> as_coverage(const Mask& mask) {
  return converted(mask, [](std::uint8_t value) { return value != 0 ? 1.0F : 0.0F; });
}

// The value at (x, y), or at the nearest pixel beyond the edges.
template <typename Value>
const Value& clamped_at(const Plane<Value>& plane, int x, int y) {
  return plane.at(std::clamp(x, 0, plane.width - 1), std::clamp(y, 0, plane.height - 1));
}

// A slight blur, with the weights 1, 2, 1 along each axis.
template <typename Value>
Plane<Value> softened(const Plane<Value>& plane) {
  const auto pass = [](const Plane<Value>& source, int dx, int dy) {
    Plane<Value> result(source.width, source.height);
    for (int y = 0; y < source.height; ++y) {
      for (int x = 0; x < source.width; ++x) {
        const Value sides = clamped_at(source, x - dx, y - dy) + clamped_at(source, x + dx, y + dy);
        result.at(x, y) = sides * 0.25F + source.at(x, y) * 0.5F;
      }
    }
    return result;
  };
  return pass(pass(plane, 1, 0), 0, 1);
}

// Nearly a Gaussian blur that reaches 2 * `radius`, in a time that doesn't depend on that.
template <typename Value>
Plane<Value> blurred(const Plane<Value>& plane, int radius) {
  // Each pass averages along the rows, and turns them into columns.
  const auto pass = [radius](const Plane<Value>& source) {
    Plane<Value> result(source.height, source.width);
    const float share = 1 / static_cast<float>(2 * radius + 1);
    for (int y = 0; y < source.height; ++y) {
      Value sum = {};
      for (int x = -radius; x <= radius; ++x) {
        sum += clamped_at(source, x, y);
      }
      for (int x = 0; x < source.width; ++x) {
        result.at(y, x) = sum * share;
        sum += clamped_at(source, x + radius + 1, y) - clamped_at(source, x - radius, y);
      }
    }
    return result;
  };
  return plane.empty() ? plane : pass(pass(pass(pass(plane))));
}

// Bilinear interpolation between the centres of pixels.
template <typename Value>
Value interpolated(const Plane<Value>& plane, Vec2 point) {
  const float x = std::clamp(point.x - 0.5F, 0.0F, static_cast<float>(plane.width - 1));
  const float y = std::clamp(point.y - 0.5F, 0.0F, static_cast<float>(plane.height - 1));
  const auto left = static_cast<int>(x);
  const auto top = static_cast<int>(y);
  const int right = std::min(left + 1, plane.width - 1);
  const auto along_row = [&](int row) {
    return plane.at(left, row) + (plane.at(right, row) - plane.at(left, row)) * (x - left);
  };
  const Value upper = along_row(top);
  return upper + (along_row(std::min(top + 1, plane.height - 1)) - upper) * (y - top);
}

// The value under pixel (x, y) of `target`, were the plane stretched to its size.
template <typename Value, typename Other>
Value stretched_at(const Plane<Value>& plane, const Plane<Other>& target, int x, int y) {
  return interpolated(
      plane, {(x + 0.5F) * plane.width / target.width, (y + 0.5F) * plane.height / target.height});
}

// Makes each value outside `known` the mean of its neighbours.
template <typename Value>
void relax(Plane<Value>& plane, const Mask& known) {
  for (int y = 0; y < plane.height; ++y) {
    for (int x = 0; x < plane.width; ++x) {
      if (known.at(x, y) == 0) {
        const Value across = clamped_at(plane, x - 1, y) + clamped_at(plane, x + 1, y);
        const Value down = clamped_at(plane, x, y - 1) + clamped_at(plane, x, y + 1);
        plane.at(x, y) = (across + down) * 0.25F;
      }
    }
  }
}

// The plane with everything outside `known` continued smoothly from what is inside: the pull-push
// of Gortler and others, "The Lumigraph", 1996. A few `sweeps` at each size bring it close to a
// membrane, which meets the known values without a step.
template <typename Value>
Plane<Value> filled_in(Plane<Value> plane, const Mask& known, int sweeps = 0) {
  if (plane.values.size() <= 1) {
    return plane;
  }
  Plane<Value> half((plane.width + 1) / 2, (plane.height + 1) / 2);
  Mask counts(half.width, half.height);
  for (int y = 0; y < plane.height; ++y) {
    for (int x = 0; x < plane.width; ++x) {
      if (known.at(x, y) != 0) {
        Value& mean = half.at(x / 2, y / 2);
        const float count = ++counts.at(x / 2, y / 2);
        mean += (plane.at(x, y) - mean) / count;
      }
    }
  }
  half = filled_in(std::move(half), counts, sweeps);
  for (int y = 0; y < plane.height; ++y) {
    for (int x = 0; x < plane.width; ++x) {
      if (known.at(x, y) == 0) {
        plane.at(x, y) = interpolated(half, {(x + 0.5F) / 2, (y + 0.5F) / 2});
      }
    }
  }
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    relax(plane, known);
  }
  return plane;
}

}  // namespace pliant
