// The constants of direction(), which its vector form shares so as to give the same bits.
#pragma once

#include <array>
#include <numbers>

namespace pliant::trigonometry {

inline constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;
inline constexpr float quarters_per_degree = 1.0F / 90;

// A float this large has no fraction. Adding it rounds, and leaves the whole number in the low
// bits.
inline constexpr float rounder = 1.5F * (1 << 23);

// Only an angle so large that a float can't tell its quarter leaves more degrees over than this.
inline constexpr float most_left_over = 46;

// Taylor series in the square, after their first terms. They are good to a float's precision within
// 45 degrees of zero.
inline constexpr std::array cosine_series = {-0.5F, 1.0F / 24, -1.0F / 720, 1.0F / 40320};
inline constexpr std::array sine_series = {-1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880};

}  // namespace pliant::trigonometry
