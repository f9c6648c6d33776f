#include "edit/dress/outfits.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

#include "character/lookup.hpp"
#include "edit/deforms/shapes.hpp"
#include "edit/mesh/art_map.hpp"
#include "edit/mesh/locator.hpp"
#include "edit/mesh/relayout.hpp"
#include "edit/mesh/skin_vertex.hpp"
#include "edit/posed.hpp"
#include "edit/removal.hpp"
#include "geometry/mesher.hpp"
#include "geometry/rounding.hpp"
#include "pixels/mask.hpp"
#include "pixels/rect.hpp"

namespace pliant::edit {
namespace {

// Its own mesh at rest, or else any that is drawn. Null if it has none.
const Mesh* guide_of(const Character& character, const Part& part, const Mesh* but = nullptr) {
  const auto rank = [&](const Mesh& mesh) {
    return std::pair(is_parts_own(mesh), mesh.variant == part.variant);
  };
  const Mesh* guide = nullptr;
  for (const Mesh& mesh : character.meshes) {
    if (mesh.part == part.id && !mesh.art.empty() && &mesh != but &&
        (guide == nullptr || rank(mesh) > rank(*guide))) {
      guide = &mesh;
    }
  }
  return guide;
}

// That of its own part, or for a part that has no other, of the one just behind.
const Mesh* mesh_beneath(const Character& character, const Mesh& mesh) {
  const Part& part = get_by_id(character.parts, mesh.part, "part");
  const Mesh* guide = guide_of(character, part, &mesh);
  return guide != nullptr || &part == character.parts.data() ? guide
                                                             : guide_of(character, *(&part - 1));
}

bool is_same_size(const Image& picture, int width, int height) {
  return picture.width == width && picture.height == height;
}

// Whether the guide's mesh would draw all of it.
bool is_repaint(const Image& picture, const Image& original) {
  return is_same_size(picture, original.width, original.height) &&
         std::ranges::equal(picture.values, original.values,
                            [](Rgba fresh, Rgba old) { return fresh.a == 0 || old.a > 0; });
}

Vec2 origin_of_piece(const Character& character, const Mesh& guide, const Image& picture) {
  const Art& art = get_by_id(character.art, guide.art, "art");
  if (is_same_size(picture, art.image.width, art.image.height)) {
    return art.origin;
  }
  if (is_same_size(picture, character.canvas.width, character.canvas.height)) {
    return top_left(character.canvas);
  }
  const Vec2 size = size_of(whole(picture));
  const std::vector<Vec2> rest =
      rest_vertices(geometry_of(character, guide), make_skeleton(character.bones));
  return rounded(frame_around(rest).pivot - size / 2, 0);
}

// From the piece's pixels to the canvas at rest. One of the size of the guide's art lies as that
// does, which may have been moved, turned or scaled.
Affine placing_of_piece(const Character& character, const Mesh& guide, const Art& art) {
  const Image& own = get_by_id(character.art, guide.art, "art").image;
  const Geometry& geometry = geometry_of(character, guide);
  const std::vector<Vec2> rest = rest_vertices(geometry, make_skeleton(character.bones));
  if (!is_same_size(art.image, own.width, own.height) ||
      (guide.uvs.empty() && rest == geometry.vertices)) {
    return {.origin = art.origin};
  }
  return PointField(uvs_of(character, guide), rest).fit;
}

// The points get the weights and deforms that the guide has beneath them.
Geometry laid_over(const Geometry& guide, const Skeleton& skeleton, std::string id,
                   const TriangleMesh& mesh) {
  Geometry geometry = laid_out(guide, skeleton, new_layout(mesh.vertices, mesh.triangles));
  geometry.id = std::move(id);
  geometry.triangles = mesh.triangles;
  std::erase_if(geometry.deforms, moves_nothing);
  return geometry;
}

TriangleMesh cover_piece(const Character& character, const Art& art) {
  const float cell = std::max(static_cast<float>(character.canvas.height) / 32,
                              static_cast<float>(std::max(art.image.width, art.image.height)) / 40);
  return mesh_mask(alpha_mask(art.image, 1), {.edge_length = [cell](Vec2) { return cell; }});
}

bool has_weights_of(const Geometry& geometry, const Geometry& other) {
  const auto is_same = [](const Influence& a, const Influence& b) {
    return a.bone == b.bone && std::abs(a.weight - b.weight) < 0.002F;
  };
  return std::ranges::equal(geometry.weights | std::views::join, other.weights | std::views::join,
                            is_same);
}

// Whether it has just what laid_over() would give it.
bool is_laid_over(const Geometry& geometry, const Geometry& guide, const Skeleton& skeleton) {
  const Geometry laid =
      laid_over(guide, skeleton, "", {rest_vertices(geometry, skeleton), geometry.triangles});
  const auto is_same_shape = [](const Deform& a, const Deform& b) {
    return std::ranges::equal(a.offsets, b.offsets,
                              [](Vec2 x, Vec2 y) { return distance(x, y) < 0.05F; });
  };
  return has_weights_of(geometry, laid) &&
         std::ranges::equal(geometry.deforms, laid.deforms, is_same_shape);
}

// One that no other mesh draws or follows.
Geometry& geometry_to_move(Character& character, Mesh& mesh) {
  if (mesh.geometry.empty() ||
      std::ranges::count(character.meshes, mesh.geometry, &Mesh::geometry) > 1) {
    Geometry copy = geometry_of(character, mesh);
    copy.id = free_id(character.geometries, mesh.art);
    mesh.geometry = character.geometries.emplace_back(std::move(copy)).id;
  }
  return get_by_id(character.geometries, mesh.geometry, "geometry");
}

}  // namespace

std::size_t add_piece(Character& character, Piece piece) {
  get_by_id(character.outfits, piece.outfit, "outfit");
  const Part& part = get_by_id(character.parts, piece.part, "part");
  const Mesh* found = guide_of(character, part);
  if (found == nullptr) {
    throw Error("part " + in_quotes(piece.part) + " has no art to dress", "choose one that has");
  }
  if (extent(alpha_mask(piece.picture, 1)).empty()) {
    throw Error("the picture is empty", "use one that shows something");
  }
  const Mesh guide = *found;
  const bool follows = piece.role != PieceRole::new_part && is_parts_own(guide) &&
                       is_repaint(piece.picture, get_by_id(character.art, guide.art, "art").image);
  const Vec2 origin = origin_of_piece(character, guide, piece.picture);
  Art art = {free_id(character.art, piece.name), std::move(piece.picture), origin};
  Mesh mesh = {.part = part.id,
               .variant = guide.variant,
               .art = art.id,
               .outfit = piece.outfit,
               .extra = piece.role == PieceRole::over};
  if (!follows) {
    TriangleMesh cover = cover_piece(character, art);
    const std::vector<Vec2> pixels = cover.vertices;
    const Affine placing = placing_of_piece(character, guide, art);
    for (Vec2& vertex : cover.vertices) {
      vertex = placing * vertex;
    }
    Geometry geometry = laid_over(geometry_of(character, guide), make_skeleton(character.bones),
                                  free_id(character.geometries, art.id), cover);
    const auto shows = [&](Vec2 vertex, Vec2 pixel) {
      return distance(vertex - origin, pixel) < 0.01F;
    };
    if (!std::ranges::equal(geometry.vertices, pixels, shows)) {
      mesh.uvs = pixels;
    }
    mesh.geometry = character.geometries.emplace_back(std::move(geometry)).id;
  }
  if (piece.role == PieceRole::new_part) {
    mesh.part = free_id(character.parts, piece.name);
    mesh.variant = Part().variant;
    character.parts.insert(character.parts.begin() + (&part - character.parts.data()) + 1,
                           {.id = mesh.part});
  }
  character.art.push_back(std::move(art));
  character.meshes.push_back(mesh);
  if (piece.role == PieceRole::replace) {
    remove_meshes(character, [&](const Mesh& old) {
      return old.part == mesh.part && old.variant == mesh.variant && old.outfit == mesh.outfit &&
             !old.extra && old.art != mesh.art;
    });
  }
  return character.meshes.size() - 1;
}

void move_piece(Character& character, Mesh& mesh, const Move& move) {
  if (mesh.art.empty()) {
    throw Error("this piece has no art to move", "choose another");
  }
  const Skeleton skeleton = make_skeleton(character.bones);
  const Mesh* beneath = mesh_beneath(character, mesh);
  const bool is_led =
      beneath != nullptr &&
      (mesh.geometry.empty() ||
       is_laid_over(geometry_of(character, mesh), geometry_of(character, *beneath), skeleton));
  mesh.uvs = uvs_of(character, mesh);
  Geometry& geometry = geometry_to_move(character, mesh);
  std::vector<std::uint32_t> all(geometry.vertices.size());
  std::iota(all.begin(), all.end(), 0);
  const Affine matrix = matrix_of(move);
  change_vertices(geometry, skeleton, all, [&](std::uint32_t /*index*/, SkinVertex& vertex) {
    vertex.rest = rounded(matrix * vertex.rest, 3);
    vertex.bound = rounded(matrix * vertex.bound, 3);
  });
  if (is_led) {
    geometry = laid_over(geometry_of(character, *beneath), skeleton, geometry.id,
                         {rest_vertices(geometry, skeleton), geometry.triangles});
  }
}

const Mesh* piece_at(const Character& character, const Preview& preview, const std::string& outfit,
                     Vec2 point) {
  const PosedSkeleton pose(character, preview);
  const Mesh* front = nullptr;
  int front_place = preview.index(Kind::part, pick(character, preview, point).part);
  for (const Mesh& mesh : character.meshes) {
    const int place = preview.index(Kind::part, mesh.part) + mesh.depth;
    if (outfit.empty() || mesh.outfit != outfit || mesh.art.empty() || place < front_place) {
      continue;
    }
    const Geometry& geometry = geometry_of(character, mesh);
    const std::vector<Vec2> posed = posed_vertices(pose, geometry);
    if (MeshLocator(posed, geometry.triangles).nearest(point).distance == 0) {
      front = &mesh;
      front_place = place;
    }
  }
  return front;
}

void remove_piece(Character& character, const Mesh& mesh) {
  const std::string part = mesh.part;
  if (std::ranges::count(character.meshes, part, &Mesh::part) == 1) {
    remove_thing(character, Kind::part, part);
  } else {
    remove_meshes(character, [&](const Mesh& each) { return &each == &mesh; });
  }
}

}  // namespace pliant::edit
