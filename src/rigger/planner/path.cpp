#include "rigger/planner/path.hpp"

#include "geometry/segment.hpp"

namespace pliant::planner {

float length(const Path& path) {
  float total = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    total += distance(path[i - 1], path[i]);
  }
  return total;
}

Vec2 point_along(const Path& path, float travelled) {
  if (travelled <= 0) {
    return path.front();
  }
  for (std::size_t i = 1; i < path.size(); ++i) {
    const float step = distance(path[i - 1], path[i]);
    if (travelled < step) {
      return mix(path[i - 1], path[i], travelled / step);
    }
    travelled -= step;
  }
  return path.back();
}

Vec2 heading_along(const Path& path, float travelled, float span) {
  return normalized(point_along(path, travelled + span) - point_along(path, travelled - span));
}

float travel_to(const Path& path, Vec2 point) {
  float least = distance(path.front(), point);
  float best = 0;
  float travelled = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec2 nearest = nearest_point({path[i - 1], path[i]}, point);
    if (distance(nearest, point) < least) {
      least = distance(nearest, point);
      best = travelled + distance(path[i - 1], nearest);
    }
    travelled += distance(path[i - 1], path[i]);
  }
  return best;
}

Path stretch(const Path& path, float from, float to) {
  const int steps = std::max(1, static_cast<int>(std::abs(to - from)));
  Path result;
  for (int i = 0; i <= steps; ++i) {
    result.push_back(point_along(path, from + (to - from) * i / steps));
  }
  return result;
}

Path smoothed(Path path) {
  constexpr int rounds = 8;  // a blur of two pixels
  for (int round = 0; round < rounds; ++round) {
    const Path before = path;
    for (std::size_t i = 1; i + 1 < path.size(); ++i) {
      path[i] = (before[i - 1] + before[i] * 2 + before[i + 1]) / 4;
    }
  }
  return path;
}

}  // namespace pliant::planner
