#include "rigger/presets/shape.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numbers>
#include <optional>

#include "character/lookup.hpp"
#include "character/text.hpp"
#include "geometry/bounds.hpp"
#include "geometry/triangle.hpp"
#include "pixels/mask.hpp"
#include "pixels/rect.hpp"

namespace pliant::presets {
namespace {

constexpr int lattice_side = 48;
constexpr int least_drawn_alpha = 32;

struct RestMesh {
  const Geometry* geometry = nullptr;
  std::vector<Vec2> points;
  const Art* art = nullptr;
  std::span<const Vec2> uvs;
};

std::vector<RestMesh> rest_meshes(const Character& character, const Skeleton& skeleton,
                                  const Part& part) {
  const bool is_shown = std::ranges::any_of(character.meshes, [&](const Mesh& mesh) {
    return mesh.part == part.id && mesh.variant == part.variant;
  });
  std::vector<RestMesh> meshes;
  for (const Mesh& mesh : character.meshes) {
    if (mesh.part == part.id && (!is_shown || mesh.variant == part.variant)) {
      const Mesh& shaping = leader_of(character, mesh);
      const Geometry* geometry = find_by_id(character.geometries, shaping.geometry);
      meshes.push_back({geometry, rest_points(*geometry, skeleton),
                        find_by_id(character.art, mesh.art),
                        mesh.uvs.empty() ? shaping.uvs : mesh.uvs});
    }
  }
  return meshes;
}

// From the cells of a square lattice over the box to the canvas.
Affine lattice_over(const Bounds& box) {
  const Vec2 step = box.size() / lattice_side;
  return {{step.x, 0}, {0, step.y}, box.min};
}

bool has_art_at(const RestMesh& mesh, const Triangle& triangle, std::array<float, 3> shares) {
  if (mesh.art == nullptr) {
    return true;
  }
  const Corners uvs = corners_of(mesh.uvs.empty() ? mesh.geometry->vertices : mesh.uvs, triangle);
  const Vec2 origin = mesh.uvs.empty() ? mesh.art->origin : Vec2{};
  const Vec2 uv = point_in(uvs, shares) - origin;
  return value_at(mesh.art->image, uv).a >= least_drawn_alpha;
}

void mark_drawn_cells(const RestMesh& mesh, const Affine& lattice, Mask& cells) {
  const Affine to_cells = inverse(lattice);
  for (const Triangle& triangle : mesh.geometry->triangles) {
    Corners corners = corners_of(mesh.points, triangle);
    std::ranges::transform(corners, corners.begin(), [&](Vec2 point) { return to_cells * point; });
    if (signed_area(corners) == 0) {
      continue;
    }
    const Rect area = intersection(enclosing(bounds_of(corners)), whole(cells));
    for (int y = area.y; y < area.bottom(); ++y) {
      for (int x = area.x; x < area.right(); ++x) {
        const std::array<float, 3> shares = barycentric(corners, pixel_centre(x, y));
        if (std::ranges::min(shares) >= 0 && has_art_at(mesh, triangle, shares)) {
          cells.at(x, y) = 255;
        }
      }
    }
  }
}

Mask drawn_cells(std::span<const RestMesh> meshes, const Affine& lattice) {
  Mask cells(lattice_side, lattice_side);
  for (const RestMesh& mesh : meshes) {
    mark_drawn_cells(mesh, lattice, cells);
  }
  return cells;
}

std::vector<Vec2> drawn_points(std::span<const RestMesh> meshes, const Bounds& box) {
  const Affine lattice = lattice_over(box);
  return values_inside(drawn_cells(meshes, lattice),
                       [&](int x, int y) { return lattice * pixel_centre(x, y); });
}

// Of the bones that carry a fair share of the meshes, the one nearest the skeleton's root; or -1.
int base_bone(std::span<const RestMesh> meshes, const Skeleton& skeleton) {
  constexpr float fair_share = 0.25F;  // of what the bone that carries most does
  std::map<int, float> loads;
  float most = 0;
  for (const RestMesh& mesh : meshes) {
    for (const std::vector<Influence>& influences : mesh.geometry->weights) {
      for (const Influence& influence : influences) {
        most = std::max(most, loads[skeleton.index_of.at(influence.bone)] += influence.weight);
      }
    }
  }
  const auto found = std::ranges::find_if(
      loads, [&](const auto& load) { return load.second >= fair_share * most; });
  return found == loads.end() ? -1 : found->first;
}

// The meshes of the other parts on a bone, without those so small that they ride on this one.
std::vector<RestMesh> host_meshes(const Character& character, const Part& part, const Shape& shape,
                                  int bone, const Skeleton& skeleton) {
  std::vector<RestMesh> hosts;
  for (const Part& other : character.parts) {
    const std::vector<RestMesh> meshes = rest_meshes(character, skeleton, other);
    if (&other == &part || base_bone(meshes, skeleton) != bone) {
      continue;
    }
    std::ranges::copy_if(meshes, std::back_inserter(hosts), [&](const RestMesh& mesh) {
      const Vec2 size = bounds_of(mesh.points).size();
      const Vec2 own = shape.bounds.size();
      return mesh.art != nullptr && 2 * size.x * size.y >= own.x * own.y;
    });
  }
  return hosts;
}

Vec2 top_of(const Shape& shape) {
  std::vector<Vec2> top;
  std::ranges::copy_if(shape.points, std::back_inserter(top), [&](Vec2 point) {
    return point.y <= shape.bounds.min.y + 0.1F * shape.bounds.size().y;
  });
  return {mean_of(top).x, shape.bounds.min.y};
}

Vec2 attachment_of(const Character& character, const Part& part, const Shape& shape) {
  const Skeleton skeleton = make_skeleton(character.bones);
  const int bone = base_bone(rest_meshes(character, skeleton, part), skeleton);
  const std::vector<RestMesh> hosts = host_meshes(character, part, shape, bone, skeleton);

  const Affine lattice = lattice_over(shape.bounds);
  const Affine to_cells = inverse(lattice);
  const Mask covered = drawn_cells(hosts, lattice);
  std::vector<Vec2> overlap;
  std::ranges::copy_if(shape.points, std::back_inserter(overlap),
                       [&](Vec2 point) { return value_at(covered, to_cells * point) != 0; });

  const Vec2 found = overlap.empty() ? skeleton.rest[bone].origin : mean_of(overlap);
  // A place in the middle says nothing about which end is free.
  const bool is_to_one_side = distance(found, shape.centre) > 0.12F * length(shape.bounds.size());
  return is_to_one_side ? found : top_of(shape);
}

// The id in lower case, without "left" and "right", or else without a last letter L or R.
std::string without_side(const std::string& id) {
  std::string bare = lower_case(id);
  for (const std::string_view side : {"left", "right"}) {
    if (const std::size_t at = bare.find(side); at != std::string::npos) {
      return bare.replace(at, side.size(), "*");
    }
  }
  if (bare.ends_with('l') || bare.ends_with('r')) {
    bare.back() = '*';
  }
  return bare;
}

// The part that is called the same, but for its side.
const Part* twin_of(const Character& character, const Part& part) {
  const auto found = std::ranges::find_if(character.parts, [&](const Part& other) {
    return &other != &part && without_side(other.id) == without_side(part.id);
  });
  return found == character.parts.end() ? nullptr : &*found;
}

// The middle of the smallest part that is around the eye, and too large to be a piece of it.
std::optional<Vec2> face_around(const Character& character, const Shape& eye) {
  constexpr float least_ratio = 2.5F;
  std::optional<Shape> face;
  for (const Part& part : character.parts) {
    Shape shape = shape_of(character, part);
    const Vec2 size = shape.bounds.size();
    const Vec2 least = eye.bounds.size() * least_ratio;
    if (size.x > least.x && size.y > least.y && shape.surrounds(eye.centre) &&
        (!face || length(size) < length(face->bounds.size()))) {
      face = std::move(shape);
    }
  }
  return face ? std::optional(face->centre) : std::nullopt;
}

}  // namespace

std::vector<Vec2> rest_points(const Geometry& geometry, const Skeleton& skeleton) {
  std::vector<Vec2> points = geometry.vertices;
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (const auto& [bone, weight, local] : geometry.weights[i]) {
      if (local) {
        const Vec2 carried = skeleton.rest[skeleton.index_of.at(bone)] * *local;
        points[i] += (carried - geometry.vertices[i]) * weight;
      }
    }
  }
  return points;
}

Shape shape_of(const Character& character, const Part& part) {
  const std::vector<RestMesh> meshes = rest_meshes(character, make_skeleton(character.bones), part);
  std::vector<Vec2> vertices;
  for (const RestMesh& mesh : meshes) {
    vertices.insert(vertices.end(), mesh.points.begin(), mesh.points.end());
  }
  Shape shape;
  if (!vertices.empty()) {
    shape.points = drawn_points(meshes, bounds_of(vertices));
  }
  if (shape.points.empty()) {
    shape.points = std::move(vertices);  // a polygon, or blank art
  }
  shape.bounds = bounds_of(shape.points);
  shape.centre = mean_of(shape.points);
  return shape;
}

Stem stem_of(const Character& character, const Part& part) {
  const Shape shape = shape_of(character, part);
  const Vec2 attachment = attachment_of(character, part, shape);
  const Vec2 along =
      attachment == shape.centre ? Vec2{0, 1} : normalized(shape.centre - attachment);
  Bounds reach;  // along and across
  for (const Vec2 point : shape.points) {
    reach.include({dot(point - attachment, along), std::abs(cross(along, point - attachment))});
  }
  const float start = std::max(reach.min.x, 0.0F);  // the joint may lie short of the part
  const float span = std::max(reach.max.x - start, 1.0F);
  constexpr float most_squeeze = 0.6F;  // of the inner side
  const float radians = most_squeeze * span / std::max(reach.max.y, 1.0F);
  return {attachment + along * start, along, span, radians * 180 / std::numbers::pi_v<float>};
}

bool is_left_eye(const Character& character, const Part& eye) {
  const Shape shape = shape_of(character, eye);
  if (const Part* twin = twin_of(character, eye)) {
    if (const Shape other = shape_of(character, *twin); !other.points.empty()) {
      return shape.centre.x < other.centre.x;
    }
  }
  const Vec2 canvas_middle = {character.canvas.x + character.canvas.width / 2.0F, 0};
  return shape.centre.x < face_around(character, shape).value_or(canvas_middle).x;
}

}  // namespace pliant::presets
