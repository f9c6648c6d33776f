#include "rigger/builder/clearing.hpp"

#include <algorithm>
#include <set>

#include "pixels/quantile.hpp"

namespace pliant {
namespace {

constexpr int station_count = 48;

// At least the outer third of a limb must be free.
constexpr int last_seam_station = station_count * 2 / 3;

// A point on the bones.
struct Station {
  Vec2 at;
  float heading = 0;
  float along = 0;
};

std::vector<Station> stations_along(std::span<const Vec2> joints) {
  float total = 0;
  for (std::size_t i = 1; i < joints.size(); ++i) {
    total += distance(joints[i - 1], joints[i]);
  }
  std::vector<Station> stations;
  float bone_start = 0;
  for (std::size_t i = 1; i < joints.size(); ++i) {
    const Vec2 run = joints[i] - joints[i - 1];
    const auto next_along = [&] { return total * stations.size() / station_count; };
    while (next_along() < bone_start + length(run)) {
      const Vec2 at = joints[i - 1] + normalized(run) * (next_along() - bone_start);
      stations.push_back({at, angle_of(run), next_along()});
    }
    bone_start += length(run);
  }
  return stations;
}

// Zero if the bones mostly miss the figure.
float usual_radius(const Silhouette& silhouette, std::span<const Station> stations) {
  std::vector<float> depths;
  for (const Station& station : stations.subspan(stations.size() / 3)) {
    depths.push_back(silhouette.depth_at(station.at));
  }
  return upper_median(std::move(depths));
}

// The shortest way across at a station, if it is a limb's cross-section rather than a slice into
// the body.
std::optional<Segment> cross_section(const Silhouette& silhouette, const Mask& shape,
                                     const Station& station, float radius) {
  const auto width_of = [](const Segment& chord) { return distance(chord.from, chord.to); };
  std::vector<Segment> chords;
  for (const float tilt : {0.0F, -15.0F, 15.0F, -30.0F, 30.0F}) {
    const Vec2 across = direction(station.heading + 90 + tilt);
    chords.push_back(chord_through(silhouette, shape, station.at, across));
  }
  const Segment chord = std::ranges::min(chords, {}, width_of);
  const float width = width_of(chord);
  const Vec2 middle = mix(chord.from, chord.to, 0.5F);
  const float slack = 2.0F * silhouette.cell;
  const bool is_section = width > 0 && width <= 6 * radius + slack &&
                          width <= 2.8F * silhouette.depth_at(middle) + slack &&
                          distance(middle, station.at) <= 0.35F * width + slack;
  return is_section ? std::optional(chord) : std::nullopt;
}

std::optional<Mask> cells_beyond(const Silhouette& silhouette, const Mask& shape,
                                 const Segment& seam, std::span<const Station> outer,
                                 std::span<const Vec2> anchors) {
  const Islands islands =
      find_islands(difference(shape, cells_near(silhouette, seam, 0.9F * silhouette.cell)));
  const auto island_at = [&](Vec2 point) {
    return value_at(islands.labels, silhouette.to_cells(point), -1);
  };
  std::set<int> limb;
  for (const Station& station : outer) {
    if (distance(seam, station.at) > 2.0F * silhouette.cell) {
      limb.insert(island_at(station.at));
    }
  }
  limb.erase(-1);

  // Anchors can miss a thin figure, so the bulk of it counts as one too.
  const auto bulk = std::ranges::max_element(islands.list, {}, &Island::area);
  const auto is_on_limb = [&](Vec2 anchor) { return limb.contains(island_at(anchor)); };
  if (limb.empty() || limb.contains(static_cast<int>(bulk - islands.list.begin())) ||
      std::ranges::any_of(anchors, is_on_limb)) {
    return std::nullopt;
  }
  return mask_where(islands.labels, [&](int label) { return label >= 0 && limb.contains(label); });
}

bool is_laden(const Silhouette& silhouette, const Mask& cells, std::span<const Vec2> joints,
              float reach) {
  return area(cells_far_from(silhouette, cells, joints, reach)) > 0.03F * area(cells);
}

}  // namespace

std::optional<Clearing> find_clearing(const Silhouette& silhouette, const Mask& shape,
                                      std::span<const Vec2> joints, std::span<const Vec2> anchors) {
  const std::vector<Station> stations = stations_along(joints);
  if (stations.size() < station_count) {
    return std::nullopt;
  }
  const float radius = usual_radius(silhouette, stations);
  for (int i = 0; i <= last_seam_station && radius > 0; ++i) {
    const std::optional<Segment> seam = cross_section(silhouette, shape, stations[i], radius);
    if (!seam) {
      continue;
    }
    const auto outer = std::span(stations).subspan(i + 1);
    if (std::optional<Mask> cells = cells_beyond(silhouette, shape, *seam, outer, anchors)) {
      const bool laden =
          is_laden(silhouette, *cells, joints, radius + 0.4F * stations.back().along);
      return Clearing{std::move(*cells), *seam, stations[i].along, radius, laden};
    }
  }
  return std::nullopt;
}

Mask with_legs_parted(const Silhouette& silhouette, const Segment& left_shin,
                      const Segment& right_shin) {
  const float knees = std::max(left_shin.from.y, right_shin.from.y);
  const float thighs = knees - 0.5F * distance(left_shin.from, left_shin.to);
  const auto leftness = [&](int x, int y) {
    const Vec2 point = silhouette.centre_of(x, y);
    return distance(right_shin, point) - distance(left_shin, point);
  };

  Mask parted = silhouette.solid;
  bool below_crotch = false;
  int touching_rows = 0;
  for (int y = 0; y < parted.height; ++y) {
    for (int x = 1; x < parted.width && silhouette.centre_of(0, y).y > thighs; ++x) {
      if (leftness(x - 1, y) * leftness(x, y) > 0) {
        continue;
      }
      below_crotch |= silhouette.solid.at(x, y) == 0;
      if (below_crotch && parted.at(x, y) != 0) {
        parted.at(x - 1, y) = 0;
        parted.at(x, y) = 0;
        ++touching_rows;
      }
    }
  }
  const float most_contact = 0.6F * distance(left_shin.from, left_shin.to) / silhouette.cell;
  return touching_rows <= most_contact ? parted : silhouette.solid;
}

}  // namespace pliant
