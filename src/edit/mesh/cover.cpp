#include "edit/mesh/cover.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "character/lookup.hpp"
#include "edit/mesh/art_map.hpp"
#include "edit/mesh/lattice.hpp"
#include "edit/mesh/skin_vertex.hpp"
#include "edit/posed.hpp"
#include "geometry/bounds.hpp"
#include "pixels/rect.hpp"
#include "runtime/bones/matrices.hpp"

namespace pliant::edit {
namespace {

// Fainter paint may come into view without anyone seeing it.
constexpr int least_noticed_alpha = 8;

// In the art's pixels, for the least detail and the most.
constexpr float widest_slack = 24;
constexpr float narrowest_slack = 1;

// Around the paint, so that its filtered edge is drawn whole.
constexpr float paint_margin = 2;

// The pixels whose centres the triangles hold.
Mask pixels_under(const TriangleMesh& mesh, const Image& art) {
  constexpr float on_edge = -1e-4F;
  Mask under(art.width, art.height);
  for (const Triangle& triangle : mesh.triangles) {
    const Corners corners = corners_of(mesh.vertices, triangle);
    const Rect box = intersection(enclosing(bounds_of(corners)), whole(art));
    for (int y = box.y; y < box.bottom() && signed_area(corners) != 0; ++y) {
      for (int x = box.x; x < box.right(); ++x) {
        if (std::ranges::min(barycentric(corners, pixel_centre(x, y))) >= on_edge) {
          under.at(x, y) = 255;
        }
      }
    }
  }
  return under;
}

bool clips_others(const Character& character, const Mesh& mesh) {
  return mesh.art.empty() || !mesh.clips_until.empty() ||
         std::ranges::count(character.parts, mesh.part, &Part::mask) > 0;
}

// In the mask's pixels, and within the frame.
TriangleMesh new_triangles(const Mask& paint, Rect frame, float cell, const CoverRequest& request) {
  const Mask framed = cropped(paint, frame);
  if (area(framed) == 0) {
    throw Error("there is no paint to cover", "paint the part's art first");
  }
  const float slack = widest_slack * std::pow(narrowest_slack / widest_slack, request.detail);
  TriangleMesh mesh =
      request.pattern == CoverPattern::grid
          ? grid_over(dilated(framed, paint_margin), cell)
          : mesh_mask(framed, {paint_margin, slack, [cell](Vec2 /*anywhere*/) { return cell; }});
  for (Vec2& vertex : mesh.vertices) {
    vertex += top_left(frame);
  }
  return mesh;
}

MeshLayout on_canvas(TriangleMesh mesh, const Affine& to_art) {
  const Affine to_canvas = inverse(to_art);
  for (Vec2& vertex : mesh.vertices) {
    vertex = to_canvas * vertex;
  }
  return new_layout(mesh.vertices, std::move(mesh.triangles));
}

MeshCover try_new_outline(Character& character, const Mesh& mesh, const CoverRequest& request) {
  const Geometry& geometry = geometry_of(character, mesh);
  const std::vector<Mesh*> meshes = meshes_on(character, geometry);
  const auto clips = [&](const Mesh* each) { return clips_others(character, *each); };
  if (mesh.art.empty() || (!request.all_art && std::ranges::any_of(meshes, clips))) {
    return {.why_outline_stays = "it can serve as a mask"};
  }
  const PointField uvs(rest_vertices(geometry, make_skeleton(character.bones)),
                       uvs_of(character, mesh));
  const float scale = size_of(uvs.fit);
  if (!uvs.is_even || scale < 1e-3F) {
    return {.why_outline_stays = "the art is stretched unevenly"};
  }

  const Image& art = get_by_id(character.art, mesh.art, "art").image;
  Mask paint(art.width, art.height);
  Mask noticed = paint;
  for (const Mesh* each : meshes) {
    const Art* other = find_by_id(character.art, each->art);
    if (other != nullptr && whole(other->image) == whole(art) &&
        uvs_of(character, *each) == uvs.values) {
      paint = united(paint, alpha_mask(other->image, 1));
      noticed = united(noticed, alpha_mask(other->image, least_noticed_alpha));
    } else if (other != nullptr) {
      return {.why_outline_stays = "other art shares this mesh"};
    }
  }
  const float cell = request.cell * scale;
  if (request.all_art) {
    return {on_canvas(new_triangles(paint, whole(art), cell, request), uvs.fit)};
  }
  const Mask shown = pixels_under({uvs.values, geometry.triangles}, art);
  const Rect frame = intersection(enclosing(bounds_of(uvs.values)), whole(art));
  TriangleMesh made = new_triangles(intersection(paint, shown), frame, cell, request);
  if (area(intersection(difference(pixels_under(made, art), shown), noticed)) > 0) {
    return {.why_outline_stays = "it cuts through the art"};
  }
  return {on_canvas(std::move(made), uvs.fit)};
}

}  // namespace

MeshCover cover_mesh(Character& character, const Mesh& mesh, const CoverRequest& request) {
  MeshCover cover = try_new_outline(character, mesh, request);
  if (cover.why_outline_stays.empty()) {
    return cover;
  }
  const Geometry& geometry = geometry_of(character, mesh);
  MeshNet net = net_of(character, geometry);
  refill_net(net, request.cell, request.pattern == CoverPattern::outline);
  Vertices loose;
  for (std::uint32_t vertex = 0; vertex < net.points.size(); ++vertex) {
    if (net.fan(vertex).empty()) {
      loose.push_back(vertex);
    }
  }
  cover.layout = layout_of(net, geometry.vertices.size(), loose);
  return cover;
}

}  // namespace pliant::edit
