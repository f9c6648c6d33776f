#include "pixels/haze.hpp"

#include <algorithm>
#include <vector>

#include <pliant/error.hpp>

#include "pixels/mask.hpp"
#include "pixels/quantile.hpp"

namespace pliant {
namespace {

// Up to here, even black or white changes a grey ground by less than 12/255.
constexpr int faint_alpha = 22;

// Haze is judged in square cells, this many along the longer side.
constexpr int cells_across = 400;

// A wide glow keeps one value of alpha for this many cells before it drops to the next.
constexpr int longest_plateau = 6;

Plane<std::uint8_t> peak_alphas(const Image& picture, int cell) {
  Plane<std::uint8_t> peaks((picture.width + cell - 1) / cell, (picture.height + cell - 1) / cell);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      std::uint8_t& peak = peaks.at(x / cell, y / cell);
      peak = std::max(peak, picture.at(x, y).a);
    }
  }
  return peaks;
}

// The alpha of a veil over the whole canvas; usually zero.
float veil_of(const Plane<std::uint8_t>& peaks) {
  std::vector<float> faint;
  std::ranges::copy_if(peaks.values, std::back_inserter(faint),
                       [](std::uint8_t peak) { return peak <= faint_alpha; });
  return quantile(faint, 0.2F);
}

// The visible cells, and those that can be reached from them by going downhill in alpha.
Mask with_fading_tails(const Plane<std::uint8_t>& peaks, Mask kept) {
  struct Step {
    int x = 0;
    int y = 0;
    int level_for = 0;
  };
  std::vector<Step> queue;
  for_each_inside(kept, [&](int x, int y) { queue.push_back({x, y}); });
  const float veil = veil_of(peaks);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [x, y, level_for] = queue[next];
    for (Step step : {Step{x - 1, y}, Step{x + 1, y}, Step{x, y - 1}, Step{x, y + 1}}) {
      const int peak = peaks.at_or(step.x, step.y);
      step.level_for = peak == peaks.at(x, y) ? level_for + 1 : 0;
      if (peak > veil && peak <= peaks.at(x, y) && step.level_for <= longest_plateau &&
          kept.at(step.x, step.y) == 0) {
        kept.at(step.x, step.y) = 255;
        queue.push_back(step);
      }
    }
  }
  return kept;
}

}  // namespace

void clear_haze(Image& picture) {
  const int cell = 1 + std::max(picture.width, picture.height) / cells_across;
  const Plane<std::uint8_t> peaks = peak_alphas(picture, cell);
  const Mask visible = mask_where(peaks, [](std::uint8_t peak) { return peak > faint_alpha; });
  if (area(visible) == 0) {
    throw Error("nothing is visible in the picture", "choose a picture that shows a character");
  }
  const Mask kept = united(with_fading_tails(peaks, visible), dilated(visible, 1.5F));
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (picture.at(x, y).a != 0 && kept.at(x / cell, y / cell) == 0) {
        picture.at(x, y).a = 0;
      }
    }
  }
}

}  // namespace pliant
