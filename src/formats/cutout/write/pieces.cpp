#include "formats/cutout/write/pieces.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "geometry/triangle.hpp"
#include "pixels/mask.hpp"
#include "pixels/rect.hpp"

namespace pliant::cutout {
namespace {

// A bone that leads on less of a mesh than this gets no piece.
constexpr double least_share = 0.004;

// A piece reaches under another by a few pixels, and further where its bone weighs this much.
constexpr float least_overlap = 4;
constexpr float overlap_weight = 0.02F;

// Only what hides it can be laid over a second copy of itself.
constexpr int hiding_alpha = 240;

// Of a pixel's own square about its centre.
constexpr double pixel_variance = 1.0 / 12;

std::array<float, 3> shares_at(const Flat& flat, int x, int y) {
  const Triangle& triangle = flat.geometry.triangles[flat.triangles.at(x, y)];
  return barycentric(corners_of(flat.points, triangle), pixel_centre(x, y));
}

// A bone that moves the mesh.
struct Candidate {
  std::string bone;
  std::vector<float> weights;  // for each vertex
};

std::vector<Candidate> candidates_of(const Cloth& cloth) {
  std::map<std::string, std::vector<float>> weights;
  for (std::size_t vertex = 0; vertex < cloth.geometry.weights.size(); ++vertex) {
    for (const Influence& influence : cloth.geometry.weights[vertex]) {
      std::vector<float>& own = weights[influence.bone];
      own.resize(cloth.vertices.size());
      own[vertex] += influence.weight;
    }
  }
  std::vector<Candidate> candidates;
  for (const std::string& bone : cloth.bones) {
    if (const auto found = weights.find(bone); found != weights.end()) {
      candidates.push_back({bone, std::move(found->second)});
    }
  }
  return candidates;
}

float weight_in(const Candidate& candidate, const Triangle& triangle,
                const std::array<float, 3>& shares) {
  return candidate.weights[triangle[0]] * shares[0] + candidate.weights[triangle[1]] * shares[1] +
         candidate.weights[triangle[2]] * shares[2];
}

// Calls `visit` with the x, y, triangle and shares of each pixel of the box that shows something.
void for_each_pixel(const Flat& flat, Rect box, const auto& visit) {
  for (int y = box.y; y < box.bottom(); ++y) {
    for (int x = box.x; x < box.right(); ++x) {
      if (const std::int32_t triangle = flat.triangles.at(x, y); triangle >= 0) {
        visit(x, y, flat.geometry.triangles[triangle], shares_at(flat, x, y));
      }
    }
  }
}

// For each pixel, the candidate that weighs most on it, or -1.
Plane<std::int32_t> leaders_of(const Flat& flat, const std::vector<Candidate>& candidates) {
  Plane<std::int32_t> leaders(flat.picture.width, flat.picture.height, -1);
  for_each_pixel(flat, whole(leaders), [&](int x, int y, const auto& triangle, const auto& shares) {
    const auto most = std::ranges::max_element(
        candidates, {}, [&](const Candidate& it) { return weight_in(it, triangle, shares); });
    leaders.at(x, y) = static_cast<std::int32_t>(most - candidates.begin());
  });
  return leaders;
}

std::vector<Candidate> without_minor(const std::vector<Candidate>& candidates,
                                     const Plane<std::int32_t>& leaders) {
  std::vector<double> areas(candidates.size());
  double total = 0;
  for (const std::int32_t leader : leaders.values) {
    if (leader >= 0) {
      ++areas[leader];
      ++total;
    }
  }
  const double enough = std::min(total * least_share, std::ranges::max(areas));
  std::vector<Candidate> major;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (areas[i] >= enough) {
      major.push_back(candidates[i]);
    }
  }
  return major;
}

// Sums over the pixels that a piece leads on, each taken as a square and weighted by its alpha.
void measure(const Flat& flat, const Mask& own, Rect box, Piece& piece) {
  struct Sums {
    double mass = 0;
    double x = 0;
    double y = 0;
  };
  std::vector<Sums> vertices(flat.points.size());
  Sums all;
  Sums squares;
  for_each_pixel(flat, box, [&](int x, int y, const Triangle& triangle, const auto& shares) {
    const double mass = own.at(x, y) != 0 ? flat.picture.at(x, y).a : 0;
    const Vec2 at = pixel_centre(x - box.x, y - box.y);
    all = {all.mass + mass, all.x + mass * at.x, all.y + mass * at.y};
    squares.x += mass * (double{at.x} * at.x + pixel_variance);
    squares.y += mass * (double{at.y} * at.y + pixel_variance);
    const Corners corners = corners_of(flat.points, triangle);
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec2 slope =
          perpendicular(corners[(i + 2) % 3] - corners[(i + 1) % 3]) / (2 * signed_area(corners));
      Sums& sums = vertices[triangle[i]];
      sums.mass += mass * shares[i];
      sums.x += mass * (double{shares[i]} * at.x + pixel_variance * slope.x);
      sums.y += mass * (double{shares[i]} * at.y + pixel_variance * slope.y);
    }
  });
  const double x = all.x / all.mass;
  const double y = all.y / all.mass;
  const auto point = [](double a, double b) {
    return Vec2{static_cast<float>(a), static_cast<float>(b)};
  };
  piece.middle = point(x, y);
  piece.variance = point(squares.x / all.mass - x * x, squares.y / all.mass - y * y);
  for (std::uint32_t i = 0; i < vertices.size(); ++i) {
    const Sums& sums = vertices[i];
    if (sums.mass != 0 || sums.x != 0 || sums.y != 0) {
      piece.pulls.push_back(
          {i, static_cast<float>(sums.mass / all.mass),
           point((sums.x - sums.mass * x) / all.mass, (sums.y - sums.mass * y) / all.mass)});
    }
  }
}

// A piece's own pixels, and those that it shares with the pieces in front. These lie in a disc
// across each seam, so that a bent joint is round.
Mask with_overlap(const Flat& flat, const Plane<std::int32_t>& leaders, const Mask& own,
                  std::int32_t index, const Candidate& candidate) {
  constexpr float touching = 1.5F;
  const Plane<float> away = distance_to(own);
  std::map<std::int32_t, Bounds> seams;
  for_each_pixel(flat, whole(own), [&](int x, int y, const auto&, const auto&) {
    if (leaders.at(x, y) > index && away.at(x, y) < touching) {
      seams[leaders.at(x, y)].include(pixel_centre(x, y));
    }
  });
  Mask taken = own;
  for_each_pixel(flat, whole(own), [&](int x, int y, const auto& triangle, const auto& shares) {
    const auto seam = seams.find(leaders.at(x, y));
    if (seam == seams.end() || flat.picture.at(x, y).a < hiding_alpha) {
      return;
    }
    const auto [low, high] = seam->second;
    const bool is_in_disc =
        distance(pixel_centre(x, y), mix(low, high, 0.5F)) <= distance(low, high) / 2;
    if (away.at(x, y) <= least_overlap ||
        (is_in_disc && weight_in(candidate, triangle, shares) >= overlap_weight)) {
      taken.at(x, y) = 255;
    }
  });
  return taken;
}

Piece piece_of(const Flat& flat, const Plane<std::int32_t>& leaders, const Mask& own,
               std::int32_t index, const Candidate& candidate) {
  const bool is_frontmost = std::ranges::max(leaders.values) == index;
  const Mask taken = is_frontmost ? own : with_overlap(flat, leaders, own, index, candidate);
  // A clear margin gives a turned picture a smooth edge, where the mesh's own is not cut off.
  const Rect box = intersection(grown(extent(taken), 1), whole(taken));
  Piece piece = {candidate.bone, Image(box.width, box.height)};
  for (int y = box.y; y < box.bottom(); ++y) {
    for (int x = box.x; x < box.right(); ++x) {
      piece.picture.at(x - box.x, y - box.y) = taken.at(x, y) != 0 ? flat.picture.at(x, y) : Rgba{};
    }
  }
  measure(flat, own, box, piece);
  return piece;
}

}  // namespace

std::vector<Piece> cut_into_pieces(const Cloth& cloth) {
  const Flat flat = lay_flat(cloth);
  const std::vector<Candidate> all = candidates_of(cloth);
  const std::vector<Candidate> candidates = without_minor(all, leaders_of(flat, all));
  const Plane<std::int32_t> leaders = leaders_of(flat, candidates);
  std::vector<Piece> pieces;
  for (std::int32_t i = 0; std::cmp_less(i, candidates.size()); ++i) {
    const Mask own = mask_where(leaders, [i](std::int32_t leader) { return leader == i; });
    if (area(own) > 0) {
      pieces.push_back(piece_of(flat, leaders, own, i, candidates[i]));
    }
  }
  return pieces;
}

Transform fit_piece(const Piece& piece, std::span<const Vec2> vertices, float expected) {
  // Counting from one of its vertices keeps the sums small.
  const Vec2 start = vertices[piece.pulls[0].vertex];
  Affine best = {{}, {}, start};
  for (const auto& [vertex, share, moment] : piece.pulls) {
    const Vec2 at = vertices[vertex] - start;
    best.origin += at * share;
    best.x_axis += at * moment.x;
    best.y_axis += at * moment.y;
  }
  // The direction u of the x axis makes (u.a)² + (u.b)² largest.
  const Vec2 a = best.x_axis / std::sqrt(piece.variance.x);
  const Vec2 b = perpendicular(best.y_axis) / std::sqrt(piece.variance.y);
  const Vec2 doubled = {a.x * a.x - a.y * a.y + b.x * b.x - b.y * b.y, 2 * (a.x * a.y + b.x * b.y)};
  const float rotation = expected + wrap_degrees(angle_of(doubled) - 2 * expected) / 2;
  const Vec2 along = direction(rotation);
  return {best.origin.x, best.origin.y, rotation, dot(along, best.x_axis) / piece.variance.x,
          dot(perpendicular(along), best.y_axis) / piece.variance.y};
}

}  // namespace pliant::cutout
