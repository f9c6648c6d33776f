#include "rigger/alignment.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <pliant/error.hpp>

#include "pixels/colour.hpp"
#include "pixels/paint.hpp"
#include "pixels/rect.hpp"
#include "pixels/resize.hpp"
#include "pixels/smooth.hpp"

namespace pliant {
namespace {

// When two pictures count as showing the same thing in a window.
struct Likeness {
  float details_across;  // how finely they are looked at
  float difference;      // of colours that are still alike
  float share;           // of the figure that must be alike
};

constexpr Likeness copied_body = {100, 28, 0.8F};
constexpr Likeness retouched = {100, 28, 0.5F};
// A head drawn anew from another side has about 0.55, and other characters' heads under 0.3.
constexpr Likeness redrawn = {16, 45, 0.42F};

// A larger difference of colour counts no more, so that a redrawn mouth doesn't pull.
constexpr float unlike_difference = 100;

constexpr int silhouette_alpha = 128;

float paint_difference(const Paint& a, const Paint& b) {
  return distance(a.colour, b.colour) + 255 * std::abs(a.alpha - b.alpha);
}

// A picture at its own size, half of that, and so on.
class Pyramid {
 public:
  explicit Pyramid(const Image& image) : image_(image) {
    for (const Image* last = &image; std::min(last->width, last->height) >= 8;
         last = &halves_.back()) {
      halves_.push_back(resized(*last, last->width / 2, last->height / 2));
    }
  }

  // The smallest whose pixels are at most `blur` of the picture's own wide.
  const Image& level(float blur) const {
    const int halvings =
        std::min(std::ilogb(std::max(blur, 1.0F)), static_cast<int>(halves_.size()));
    return halvings == 0 ? image_ : halves_[halvings - 1];
  }

  // Bilinear. `point` is in the picture's own pixels.
  Paint sample(const Image& from, Vec2 point) const {
    if (point.x < 0 || point.y < 0 || point.x > image_.width || point.y > image_.height) {
      return {};
    }
    const float x = point.x * from.width / image_.width - 0.5F;
    const float y = point.y * from.height / image_.height - 0.5F;
    const auto left = static_cast<int>(std::floor(x));
    const auto top = static_cast<int>(std::floor(y));
    Paint sum;
    for (int row = top; row <= top + 1; ++row) {
      for (int column = left; column <= left + 1; ++column) {
        const Rgba pixel = clamped_at(from, column, row);
        const float weight = (1 - std::abs(x - column)) * (1 - std::abs(y - row)) * pixel.a / 255;
        sum.colour += to_rgb(pixel) * weight;
        sum.alpha += weight;
      }
    }
    return sum;
  }

 private:
  const Image& image_;
  std::vector<Image> halves_;
};

// Where the original's points lie in the other picture.
struct Fit {
  float scale = 1;
  Vec2 shift;

  Vec2 operator()(Vec2 point) const { return point * scale + shift; }
};

// A grid of the original's colours.
struct Probes {
  float blur = 1;
  std::vector<std::pair<Vec2, Paint>> points;
};

// Finds a window of the original in the other picture, from coarse to fine.
class Matcher {
 public:
  Matcher(const Pyramid& original, const Pyramid& other, Rect window)
      : original_(original),
        other_(other),
        window_(window),
        size_(std::sqrt(static_cast<float>(window.width) * window.height)),
        centre_(middle_of(window)) {}

  // With one scale, that is fixed.
  Fit find(const std::vector<float>& scales) const {
    const float coarsest = std::max(size_ / 12, 1.0F);
    const Probes coarse = probes(coarsest, 16);
    const Probes fine = probes(1, 96);
    std::vector<Fit> fits(scales.size());
    std::ranges::transform(scales, fits.begin(), [&](float scale) { return scan(coarse, scale); });
    std::ranges::stable_sort(fits, {}, [&](const Fit& fit) { return cost(coarse, fit); });
    fits.resize(std::min<std::size_t>(fits.size(), 3));
    for (int blur = 1 << std::ilogb(coarsest); blur >= 1; blur /= 2) {
      const Probes finer = probes(static_cast<float>(blur), 48);
      for (Fit& fit : fits) {
        fit = descend(finer, fit, blur / 2.0F, scales.size() > 1);
      }
    }
    const Fit best = std::ranges::min(fits, {}, [&](const Fit& fit) { return cost(fine, fit); });
    return settled(fine, best);
  }

  bool has(const Likeness& likeness, const Fit& fit) const {
    const Probes grid = probes(size_ / likeness.details_across, 96);
    const Image& level = other_.level(grid.blur * fit.scale);
    int compared = 0;
    int alike = 0;
    for (const auto& [at, paint] : grid.points) {
      const Paint found = other_.sample(level, fit(at));
      if (std::max(paint.alpha, found.alpha) > 0.5F) {
        ++compared;
        alike += paint_difference(paint, found) < likeness.difference ? 1 : 0;
      }
    }
    return static_cast<float>(alike) > likeness.share * static_cast<float>(compared);
  }

 private:
  Probes probes(float blur, int across) const {
    Probes grid = {blur};
    const Image& level = original_.level(blur);
    const int step = std::max(static_cast<int>(size_) / across, 1);
    for (int y = window_.y + step / 2; y < window_.bottom(); y += step) {
      for (int x = window_.x + step / 2; x < window_.right(); x += step) {
        grid.points.emplace_back(pixel_centre(x, y), original_.sample(level, pixel_centre(x, y)));
      }
    }
    return grid;
  }

  // Gives up once it is over `limit`.
  float cost(const Probes& grid, const Fit& fit,
             float limit = std::numeric_limits<float>::max()) const {
    const Image& level = other_.level(grid.blur * fit.scale);
    float sum = 0;
    for (const auto& [at, paint] : grid.points) {
      sum += std::min(paint_difference(paint, other_.sample(level, fit(at))), unlike_difference);
      if (sum > limit) {
        break;
      }
    }
    return sum;
  }

  // The best of all places.
  Fit scan(const Probes& grid, float scale) const {
    const Image& picture = other_.level(1);
    const int step = std::max({static_cast<int>(grid.blur * scale * 0.7F), 1,
                               std::max(picture.width, picture.height) / 200});
    Fit best = {scale};
    float least = cost(grid, best);
    for (int y = 0; y < picture.height; y += step) {
      for (int x = 0; x < picture.width; x += step) {
        const Fit fit = {scale, pixel_centre(x, y) - centre_ * scale};
        if (const float found = cost(grid, fit, least); found < least) {
          best = fit;
          least = found;
        }
      }
    }
    return best;
  }

  // Moves by `step` of the original's pixels for as long as that helps.
  Fit descend(const Probes& grid, Fit best, float step, bool may_scale) const {
    float least = cost(grid, best);
    constexpr int most_moves = 12;
    for (int move = 0; move < most_moves; ++move) {
      const Fit from = best;
      const float before = least;
      const auto attempt = [&](const Fit& fit) {
        if (const float found = cost(grid, fit, least); found < least) {
          best = fit;
          least = found;
        }
      };
      for (const float way : {-step, step}) {
        const float reach = way * from.scale;
        for (const Vec2 along : {Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}, Vec2{1, -1}}) {
          attempt({from.scale, from.shift + along * reach});
        }
        if (may_scale) {
          const float scale = from.scale + reach / size_;
          attempt({scale, from(centre_) - centre_ * scale});
        }
      }
      if (least == before) {
        break;
      }
    }
    return best;
  }

  // Most pictures are copies of the original's canvas, moved by whole pixels or scaled as a whole.
  Fit settled(const Probes& grid, Fit fit) const {
    if (std::abs(fit.scale - 1) < 0.015F) {
      const Vec2 shift = fit(centre_) - centre_;
      const Fit moved = descend(grid, {1, {std::round(shift.x), std::round(shift.y)}}, 1, false);
      return cost(grid, {}) <= cost(grid, moved) ? Fit{} : moved;
    }
    for (const float step : {0.5F, 0.25F, 0.125F}) {
      fit = descend(grid, fit, step, true);
    }
    const Fit stretched = {static_cast<float>(other_.level(1).height) / original_.level(1).height};
    return cost(grid, stretched) <= 1.05F * cost(grid, fit) ? stretched : fit;
  }

  const Pyramid& original_;
  const Pyramid& other_;
  Rect window_;
  float size_;
  Vec2 centre_;
};

// Those of the canvases, and some around that of the figures, which a pose makes inexact.
std::vector<float> likely_scales(const Image& other, const Image& original, float of_figures) {
  std::vector<float> scales = {1};
  if (other.width != original.width || other.height != original.height) {
    scales.push_back(static_cast<float>(other.height) / original.height);
    scales.push_back(static_cast<float>(other.width) / original.width);
    for (const float factor : {0.7F, 0.8F, 0.9F, 1.0F, 1.12F, 1.25F, 1.4F}) {
      scales.push_back(of_figures * factor);
    }
  }
  return scales;
}

// The surest way in which the two agree. Throws Error if there is none.
Fit best_fit(const Matcher& body, const Matcher& head, const std::vector<float>& scales,
             std::vector<std::string>& warnings) {
  const Fit of_body = body.find(scales);
  if (body.has(copied_body, of_body)) {
    return of_body;
  }
  const Fit of_head = head.find(scales);
  if (head.has(retouched, of_head)) {
    return of_head;
  }
  if (body.has(retouched, of_body)) {
    return of_body;
  }
  // Two drawings of a head tell their scale only roughly, and artists mostly keep to one.
  const Fit unscaled = std::abs(of_head.scale - 1) < 0.15F ? head.find({1}) : of_head;
  if (!head.has(redrawn, unscaled)) {
    throw Error("has too little in common with the first picture to be aligned",
                "rig it on its own, or draw it over a copy of that picture");
  }
  warnings.emplace_back("its head is not the first picture's, so it is aligned only roughly");
  return unscaled;
}

Image laid_on(Rect canvas, const Pyramid& other, const Fit& fit) {
  if (fit.scale == 1) {
    return cropped(other.level(1), {static_cast<int>(fit.shift.x), static_cast<int>(fit.shift.y),
                                    canvas.width, canvas.height});
  }
  Image image(canvas.width, canvas.height);
  const Image& level = other.level(fit.scale);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Paint paint = other.sample(level, fit(pixel_centre(x, y)));
      if (paint.alpha > 0) {
        image.at(x, y) = to_rgba(paint.colour / paint.alpha, to_byte(255 * paint.alpha));
      }
    }
  }
  return image;
}

}  // namespace

Rect head_window(const Plan& plan, const Image& original) {
  if (!plan.landmarks.contains("head_top") || !plan.landmarks.contains("chin")) {
    return {};
  }
  const Vec2 top = plan.landmarks.at("head_top").at;
  const Vec2 chin = plan.landmarks.at("chin").at;
  const Vec2 reach = Vec2{0.5F, 0.55F} * distance(top, chin);
  const Vec2 middle = mix(top, chin, 0.5F);
  return intersection(enclosing({middle - reach, middle + reach}), whole(original));
}

Aligned align_figure(const Image& other, const Image& original, const Plan& plan) {
  const Mask other_mask = alpha_mask(other, silhouette_alpha);
  const Rect body = extent(alpha_mask(original, silhouette_alpha));
  const Rect other_body = extent(other_mask);
  if (body.empty() || other_body.empty()) {
    throw Error("shows too little to be aligned", "give a picture of the whole character");
  }
  const std::vector<float> scales =
      likely_scales(other, original, static_cast<float>(other_body.height) / body.height);
  const Pyramid originals(original);
  const Pyramid others(other);
  const Rect head = head_window(plan, original);

  Aligned aligned;
  const Fit fit =
      best_fit({originals, others, body}, {originals, others, head.empty() ? body : head}, scales,
               aligned.warnings);
  aligned.figure = laid_on(whole(original), others, fit);
  const float kept = area(alpha_mask(aligned.figure, silhouette_alpha)) * fit.scale * fit.scale;
  if (kept < 0.98F * area(other_mask)) {
    aligned.warnings.emplace_back(
        "reaches beyond the first picture's edges, and is cut off there; give that more margin");
  }
  return aligned;
}

}  // namespace pliant
