// Checks vertices, triangles, weights and deforms.
#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "character/check/report.hpp"
#include "character/text.hpp"

namespace pliant::checking {
namespace {

// Wide enough for weights that a person rounded to two decimals.
constexpr float weight_sum_tolerance = 0.01001F;

// What editors and GPU skinning keep for a vertex.
constexpr std::size_t usual_influences = 4;

void check_points(const std::vector<Vec2>& points, std::string_view one, Report& report) {
  Culprits insane(one);
  for (std::size_t i = 0; i < points.size(); ++i) {
    insane.add_if(!is_sane(points[i]), i);
  }
  report.expect_sane(insane);
}

void check_triangles(const Geometry& geometry, Report& report) {
  if (geometry.triangles.empty() && geometry.vertices.size() < 3) {
    report.error("empty-geometry", "has no triangles, and too few vertices for a polygon or a path",
                 "add some, or remove the geometry");
  }
  Culprits out_of_range("triangle");
  Culprits flat("triangle");
  Culprits clockwise("triangle");
  Culprits anticlockwise("triangle");
  for (std::size_t i = 0; i < geometry.triangles.size(); ++i) {
    const Triangle& triangle = geometry.triangles[i];
    if (std::ranges::max(triangle) >= geometry.vertices.size()) {
      out_of_range.add_if(true, i);
      continue;
    }
    const Vec2 corner = geometry.vertices[triangle[0]];
    const float turn =
        cross(geometry.vertices[triangle[1]] - corner, geometry.vertices[triangle[2]] - corner);
    flat.add_if(turn == 0, i);
    clockwise.add_if(turn > 0, i);
    anticlockwise.add_if(turn < 0, i);
  }
  report.error(out_of_range, "bad-index", "uses a vertex that does not exist",
               "count the vertices from 0");
  report.warning(flat, "flat-triangle", "has no area", "remove it, or move its corners apart");
  report.warning(clockwise.count() < anticlockwise.count() ? clockwise : anticlockwise,
                 "flipped-triangle", "faces the other way from the rest",
                 "move the vertex that folds it over, or swap two of its corners");
}

void check_weights(const Geometry& geometry, const Index& index, Report& report) {
  Culprits unbound("vertex");
  Culprits negative("vertex");
  Culprits wrong_sum("vertex");
  Culprits crowded("vertex");
  Culprits insane("vertex");
  std::unordered_set<std::string_view> bones_seen;
  for (std::size_t i = 0; i < geometry.weights.size(); ++i) {
    const std::vector<Influence>& influences = geometry.weights[i];
    float sum = 0;
    for (const Influence& influence : influences) {
      if (bones_seen.insert(influence.bone).second) {
        report.expect_found(index.bones, influence.bone);
      }
      negative.add_if(influence.weight < 0, i);
      insane.add_if(!is_sane(influence.local.value_or(Vec2{})), i);
      sum += influence.weight;
    }
    const bool sums_to_one = std::abs(sum - 1) <= weight_sum_tolerance;  // false for NaN
    unbound.add_if(influences.empty(), i);
    wrong_sum.add_if(!influences.empty() && !sums_to_one, i);
    crowded.add_if(influences.size() > usual_influences, i);
  }
  report.expect_sane(insane);
  report.error(unbound, "unbound-vertex", "is bound to no bone", "give it a weight");
  report.error(negative, "negative-weight", "has a negative weight", "use weights from 0 to 1");
  report.error(wrong_sum, "weight-sum", "has weights that don't sum to 1",
               "scale them so that they do");
  report.warning(crowded, "many-influences", "is bound to more than four bones",
                 "keep the four largest weights");
}

void check_offset_count(const Geometry& geometry, const Deform& deform, Report& report) {
  if (!deform.local) {
    check_vertex_count(geometry, deform.offsets.size(), "offsets", report);
  } else if (std::cmp_not_equal(std::ranges::distance(geometry.weights | std::views::join),
                                deform.offsets.size())) {
    report.error("length-mismatch", "is local, but has not as many offsets as there are weights",
                 "give one for each weight of each vertex");
  }
}

}  // namespace

void check_vertex_count(const Geometry& geometry, std::size_t count, const std::string& what,
                        Report& report) {
  if (count != geometry.vertices.size()) {
    report.error("length-mismatch",
                 "has " + std::to_string(count) + " " + what + " for " +
                     std::to_string(geometry.vertices.size()) + " vertices",
                 "give one for each vertex");
  }
}

void check_geometries(const Character& character, const Index& index, Report& report) {
  for (const Geometry& geometry : character.geometries) {
    report.about("geometry", geometry.id);
    check_points(geometry.vertices, "vertex", report);
    check_triangles(geometry, report);
    check_vertex_count(geometry, geometry.weights.size(), "sets of weights", report);
    check_weights(geometry, index, report);
    for (const Deform& deform : geometry.deforms) {
      report.about("geometry " + in_quotes(geometry.id) + ", deform", deform.id);
      check_offset_count(geometry, deform, report);
      check_points(deform.offsets, "offset", report);
    }
  }
}

}  // namespace pliant::checking
