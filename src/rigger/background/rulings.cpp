// Duda and Hart, "Use of the Hough Transformation to Detect Lines and Curves in Pictures", 1972.
#include "rigger/background/rulings.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "pixels/mask.hpp"
#include "pixels/quantile.hpp"

namespace pliant {
namespace {

// A ruling has faded into the paper this many pixels from its middle.
constexpr int half_width = 5;
constexpr int core_half_width = 2;

// A page is photographed at most this far askew: about 8 degrees.
constexpr float steepest_slope = 0.14F;

// Shares of a line's length: where it must show on bare paper, and where it may be missing.
constexpr float least_bare = 0.15F;
constexpr float least_bare_among_others = 0.04F;
constexpr float most_missing = 0.12F;

// Bounds the time spent on hatching.
constexpr std::size_t most_candidates = 6000;

// From the left edge to the right one.
struct Ruling {
  int left_y = 0;
  int rise = 0;
  float contrast = 0;

  int y_at(int x, int width) const {
    return left_y + static_cast<int>(std::floor(static_cast<float>(rise) * x / width + 0.5F));
  }
};

Plane<float> transposed(const Plane<float>& plane) {
  return plane_of(plane.height, plane.width, [&](int x, int y) { return plane.at(y, x); });
}

float peak_near(const Plane<float>& contrast, int x, int y) {
  return std::max({contrast.at_or(x, y - 1), contrast.at_or(x, y), contrast.at_or(x, y + 1)});
}

bool has_paper_beside(const Plane<float>& contrast, int x, int y, float tolerance) {
  const float limit = std::min(tolerance, peak_near(contrast, x, y) / 2);
  return contrast.at_or(x, y - half_width) < limit && contrast.at_or(x, y + half_width) < limit;
}

// For each rise (a row) and left end (a column), the number of thin marks on that line.
Plane<int> count_votes(const Plane<float>& contrast, float tolerance, int most_rise) {
  Plane<int> votes(contrast.height + 2 * most_rise, 2 * most_rise + 1);
  for (int y = 0; y < contrast.height; ++y) {
    for (int x = 0; x < contrast.width; x += 2) {
      const float here = contrast.at(x, y);
      if (here < 0.7F * tolerance || here < peak_near(contrast, x, y) ||
          !has_paper_beside(contrast, x, y, tolerance)) {
        continue;
      }
      for (int rise = -most_rise; rise <= most_rise; ++rise) {
        const int left_y = y - Ruling{0, rise}.y_at(x, contrast.width);
        votes.at(left_y + most_rise, rise + most_rise) += 2;
      }
    }
  }
  return votes;
}

// The line's contrast, if it runs unbroken all the way.
std::optional<float> trace(const Plane<float>& contrast, Ruling line, float tolerance) {
  std::vector<float> bare;
  int missing = 0;
  for (int x = 0; x < contrast.width; ++x) {
    const int y = line.y_at(x, contrast.width);
    if (!contrast.contains(x, y)) {
      continue;
    }
    if (peak_near(contrast, x, y) < tolerance / 2) {
      ++missing;
    } else if (has_paper_beside(contrast, x, y, tolerance)) {
      bare.push_back(peak_near(contrast, x, y));
    }
  }
  if (missing > most_missing * contrast.width) {
    return std::nullopt;
  }
  return quantile(bare, 0.7F);
}

std::vector<Ruling> find_level_rulings(const Plane<float>& contrast, float tolerance) {
  const auto most_rise = static_cast<int>(steepest_slope * contrast.width);
  const Plane<int> votes = count_votes(contrast, tolerance, most_rise);
  std::vector<std::pair<int, Ruling>> candidates;
  for (int row = 0; row < votes.height; ++row) {
    for (int column = 0; column < votes.width; ++column) {
      if (votes.at(column, row) > least_bare_among_others * contrast.width) {
        candidates.emplace_back(votes.at(column, row), Ruling{column - most_rise, row - most_rise});
      }
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), &std::pair<int, Ruling>::first);
  candidates.resize(std::min(candidates.size(), most_candidates));
  std::vector<Ruling> rulings;
  for (const auto& candidate : candidates) {
    if (rulings.size() < 2 && candidate.first < least_bare * contrast.width) {
      break;
    }
    const Ruling line = candidate.second;
    const bool is_known = std::ranges::any_of(rulings, [&](const Ruling& other) {
      const int left = line.left_y - other.left_y;
      const int right = left + line.rise - other.rise;
      return left * right < 0 || std::min(std::abs(left), std::abs(right)) <= half_width;
    });
    if (const auto found = is_known ? std::nullopt : trace(contrast, line, tolerance)) {
      rulings.push_back({line.left_y, line.rise, *found});
    }
  }
  // One or two bold lines may be a stick figure's arms or spine.
  constexpr float boldest_guide = 110;
  if (rulings.size() < 3) {
    std::erase_if(rulings, [](const Ruling& line) { return line.contrast > boldest_guide; });
  }
  return rulings;
}

// Each pixel of a ruling takes after its neighbours off the line, unless it is bolder than print.
void erase(Plane<float>& contrast, const std::vector<Ruling>& rulings, float tolerance) {
  for (const Ruling& line : rulings) {
    for (int x = 0; x < contrast.width; ++x) {
      const int middle = line.y_at(x, contrast.width);
      const float above = contrast.at_or(x, middle - half_width - 1);
      const float below = contrast.at_or(x, middle + half_width + 1);
      for (int y = middle - half_width; y <= middle + half_width; ++y) {
        const bool in_core = std::abs(y - middle) <= core_half_width;
        const float beside = in_core ? std::min(above, below) : (y < middle ? above : below);
        if (contrast.contains(x, y) && contrast.at(x, y) < 1.3F * line.contrast + tolerance / 2) {
          contrast.at(x, y) = std::min(contrast.at(x, y), beside);
        }
      }
    }
  }
}

}  // namespace

void erase_rulings(Plane<float>& contrast, float tolerance) {
  constexpr int smallest_page = 100;
  if (std::min(contrast.width, contrast.height) < smallest_page) {
    return;
  }
  const std::vector<Ruling> upright = find_level_rulings(transposed(contrast), tolerance);
  erase(contrast, find_level_rulings(contrast, tolerance), tolerance);
  Plane<float> turned = transposed(contrast);
  erase(turned, upright, tolerance);
  contrast = transposed(turned);
}

}  // namespace pliant
