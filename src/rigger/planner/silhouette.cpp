#include "rigger/planner/silhouette.hpp"

#include <algorithm>
#include <cmath>

#include <pliant/error.hpp>

#include "pixels/rect.hpp"
#include "pixels/resize.hpp"
#include "rigger/cuts.hpp"

namespace pliant::planner {
namespace {

constexpr int faintest_alpha = 16;  // anything fainter can't be seen
constexpr int margin = 4;           // empty pixels around the working copy
constexpr float widest_seam = 2;    // pieces of a figure this near are joined, in working pixels
constexpr int largest_pinhole = 6;  // in working pixels

// Half of the strongest alpha, so that a ghost has an outline too.
int solid_alpha(const Image& figure) {
  int strongest = 0;
  for (const Rgba pixel : figure.values) {
    strongest = std::max<int>(strongest, pixel.a);
  }
  if (strongest < faintest_alpha) {
    throw Error("the picture is empty", "give one with a visible figure");
  }
  return (strongest + 1) / 2;
}

// The largest piece, with whatever all but touches it.
Mask main_piece(const Mask& mask) {
  return intersection(mask, largest_island(dilated(mask, widest_seam)));
}

// Where the figure is, leaving out signatures, sparks and other things that float beside it.
Rect figure_extent(const Mask& solid) {
  const Rect all = extent(solid);
  const int factor = 1 + std::max(all.width, all.height) / static_cast<int>(2 * working_size);
  const Rect coarse = extent(main_piece(coarsened(cropped(solid, all), factor)));
  const Rect near = {all.x + coarse.x * factor, all.y + coarse.y * factor, coarse.width * factor,
                     coarse.height * factor};
  const Rect exact = extent(cropped(solid, near));
  return {near.x + exact.x, near.y + exact.y, exact.width, exact.height};
}

Mask body_mask(const Image& image) {
  // A low threshold keeps the thin strokes of a stick figure, which shrinking makes faint.
  constexpr int least_alpha = 64;
  Mask mask = alpha_mask(image, least_alpha);
  if (area(mask) == 0) {
    mask = cropped(Mask(image.width - 2 * margin, image.height - 2 * margin, 255),
                   {-margin, -margin, image.width, image.height});
  }
  mask = main_piece(mask);
  // Closing would also seal the narrow gaps beside arms, so it is only for figures in pieces.
  if (area(largest_island(mask)) < 0.9F * area(mask)) {
    mask = united(mask, eroded(dilated(mask, widest_seam), widest_seam - 1));
  }
  mask = largest_island(mask);
  // Line art with no fill encloses more than it covers.
  const Mask filled = with_holes_filled(mask, mask.width * mask.height);
  return area(filled) > 2 * area(mask) ? filled : with_holes_filled(mask, largest_pinhole);
}

Plane<Run> find_runs(const Mask& mask) {
  Plane<Run> runs(mask.width, mask.height);
  for (int y = 0; y < mask.height; ++y) {
    int start = 0;
    for (int x = 0; x < mask.width; ++x) {
      if (mask.at(x, y) == 0) {
        std::fill(&runs.at(start, y), &runs.at(x, y),
                  Run{static_cast<float>(start), static_cast<float>(x)});
        start = x + 1;
      }
    }
  }
  return runs;
}

Vec2 find_core(const Plane<float>& depth) {
  double total = 0;
  double x_sum = 0;
  double y_sum = 0;
  for (int y = 0; y < depth.height; ++y) {
    for (int x = 0; x < depth.width; ++x) {
      total += depth.at(x, y);
      x_sum += depth.at(x, y) * (x + 0.5);
      y_sum += depth.at(x, y) * (y + 0.5);
    }
  }
  return {static_cast<float>(x_sum / total), static_cast<float>(y_sum / total)};
}

bool is_cut_off_below(const Image& figure, Rect box) {
  const float lowest_tenth = box.bottom() - 0.1F * box.height;
  return std::ranges::any_of(find_cuts(figure), [&](const Segment& cut) {
    return cut.from.y == cut.to.y && cut.from.y >= lowest_tenth;
  });
}

}  // namespace

Silhouette trace_silhouette(const Image& figure) {
  const int least_alpha = solid_alpha(figure);
  const Rect box = figure_extent(alpha_mask(figure, least_alpha));
  Image solid = cropped(figure, box);
  for (Rgba& pixel : solid.values) {
    pixel.a = pixel.a >= least_alpha ? 255 : 0;
  }
  const float scale = working_size / std::max(box.width, box.height);
  const int width = std::max(1, static_cast<int>(std::lround(box.width * scale)));
  const int height = std::max(1, static_cast<int>(std::lround(box.height * scale)));

  Silhouette result;
  result.image = cropped(resized(solid, width, height), grown({0, 0, width, height}, margin));
  result.mask = body_mask(result.image);
  for (std::size_t i = 0; i < result.mask.values.size(); ++i) {
    Rgba& pixel = result.image.values[i];
    pixel = pixel.a == 0 ? Rgba{255, 255, 255} : pixel;  // unfilled line art is on white paper
    pixel.a = result.mask.values[i];
  }
  result.depth = distance_to(inverted(result.mask));
  result.runs = find_runs(result.mask);
  result.extent = extent(result.mask);
  result.core = find_core(result.depth);
  result.cut_off_below = is_cut_off_below(figure, box);
  const Vec2 step = {static_cast<float>(box.width) / width,
                     static_cast<float>(box.height) / height};
  result.to_picture = {{step.x, 0}, {0, step.y}, top_left(box) - step * margin};
  return result;
}

float reach(const Silhouette& silhouette, Vec2 start, Vec2 heading, float limit) {
  float travelled = 0;
  while (travelled < limit) {
    const float depth = value_at(silhouette.depth, start + heading * travelled);
    if (depth == 0) {
      return travelled;
    }
    travelled += std::max(0.5F, depth - 1.5F);
  }
  return limit;
}

Vec2 nearest_inside(const Silhouette& silhouette, Vec2 point, float depth) {
  const float wanted = std::min(std::max(depth, 1.0F), std::ranges::max(silhouette.depth.values));
  if (value_at(silhouette.depth, point) >= wanted) {
    return point;
  }
  Vec2 nearest = point;
  float least = std::numeric_limits<float>::infinity();
  for (int y = 0; y < silhouette.depth.height; ++y) {
    for (int x = 0; x < silhouette.depth.width; ++x) {
      if (silhouette.depth.at(x, y) >= wanted && distance(pixel_centre(x, y), point) < least) {
        nearest = pixel_centre(x, y);
        least = distance(nearest, point);
      }
    }
  }
  return nearest;
}

std::vector<Run> runs_at(const Silhouette& silhouette, float y) {
  std::vector<Run> found;
  for (int x = 0; x < silhouette.runs.width; ++x) {
    const Run run = value_at(silhouette.runs, {static_cast<float>(x), y});
    if (run.width() > 0) {
      found.push_back(run);
      x = static_cast<int>(run.right);
    }
  }
  return found;
}

}  // namespace pliant::planner
