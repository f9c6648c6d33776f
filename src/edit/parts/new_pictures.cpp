// Giving a part another picture, as a variant or in place of the one that it has.
#include "character/lookup.hpp"
#include "character/sheet/kit.hpp"
#include "edit/mesh/art_map.hpp"
#include "edit/mesh/relayout.hpp"
#include "edit/parts/art.hpp"
#include "edit/parts/layout.hpp"
#include "edit/parts/naming.hpp"
#include "edit/posed.hpp"
#include "edit/removal.hpp"
#include "geometry/bounds.hpp"
#include "geometry/rounding.hpp"
#include "pixels/mask.hpp"
#include "pixels/rect.hpp"

namespace pliant::edit {
namespace {

// Where the new picture's top left corner lies among the pixels of the part's art.
Vec2 corner_in_art(const Character& character, const PartLayout& layout, const Image& picture) {
  const Art* art = find_by_id(character.art, layout.mesh->art);
  if (art != nullptr && whole(art->image) == whole(picture)) {
    return {};
  }
  const Rect& canvas = character.canvas;
  if (art != nullptr && picture.width == canvas.width && picture.height == canvas.height) {
    return top_left(canvas) - art->origin;  // a layer of the drawing that the art was cut from
  }
  return rounded(middle_of(layout.box) - size_of(whole(picture)) / 2, 0);
}

// A mesh with art and geometry of its own, which takes the weights and deforms of the part's.
Mesh covered_like(Character& character, const PartLayout& layout, const std::string& wanted,
                  Image picture) {
  if (extent(alpha_mask(picture, 1)).empty()) {
    throw Error("nothing is visible in the picture", "choose one that shows something");
  }
  const Geometry& model = geometry_of(character, *layout.mesh);
  const Affine frame = layout.frame * Affine{.origin = corner_in_art(character, layout, picture)};
  TriangleMesh cover = sheets::mesh_art(picture);
  std::vector<Vec2> places = cover.vertices;
  std::ranges::for_each(places, [&](Vec2& place) { place = frame * place; });
  Geometry geometry =
      laid_out(model, make_skeleton(character.bones), new_layout(places, cover.triangles));
  geometry.id = free_id(character.geometries, wanted);
  geometry.triangles = std::move(cover.triangles);
  Mesh mesh = {.part = layout.mesh->part,
               .geometry = geometry.id,
               .art = free_id(character.art, wanted),
               .uvs = std::move(cover.vertices)};
  character.geometries.push_back(std::move(geometry));
  character.art.push_back({mesh.art, std::move(picture), rounded(frame.origin, 0)});
  return mesh;
}

// Those of outfits that follow the mesh take what they need from it, so that it can change.
void release_followers(Character& character, const Mesh& leader) {
  for (Mesh& mesh : character.meshes) {
    if (mesh.geometry.empty() && mesh.part == leader.part && mesh.variant == leader.variant) {
      mesh.uvs = mesh.art.empty() ? mesh.uvs : uvs_of(character, mesh);
      mesh.geometry = leader.geometry;
    }
  }
}

// Other meshes may share the art, and keep it.
void repaint_mesh(Character& character, Mesh& mesh, Image picture) {
  Art& art = get_by_id(character.art, mesh.art, "art");
  if (std::ranges::count(character.meshes, art.id, &Mesh::art) == 1) {
    art.image = std::move(picture);
    return;
  }
  mesh.art = free_id(character.art, mesh.part);
  character.art.push_back({mesh.art, std::move(picture), art.origin});
}

}  // namespace

std::string add_variant(Character& character, const std::string& part, const std::string& name,
                        Image picture) {
  const PartLayout layout = layout_of(layouts_of(character, rest_pose_of(character)), part);
  std::string variant = first_free(name.empty() ? "variant" : name, [&](const std::string& id) {
    return has_variant(character, part, id);
  });
  Mesh mesh = covered_like(character, layout, part + "_" + variant, std::move(picture));
  mesh.variant = variant;
  character.meshes.push_back(std::move(mesh));
  return variant;
}

void replace_picture(Character& character, const std::string& part, Image picture, Notes& notes) {
  const PartLayout layout = layout_of(layouts_of(character, rest_pose_of(character)), part);
  Mesh& mesh = character.meshes[layout.mesh - character.meshes.data()];
  const Geometry& geometry = geometry_of(character, mesh);
  if (!mesh.art.empty()) {
    const Vec2 old_size = size_of(whole(get_by_id(character.art, mesh.art, "art").image));
    const Vec2 size = size_of(whole(picture));
    const Vec2 factor = {size.x / old_size.x, size.y / old_size.y};
    const bool has_its_shape = std::abs(factor.x / factor.y - 1) < 0.01F;
    std::vector<Vec2> uvs = uvs_of(character, mesh);
    for (Vec2& uv : uvs) {
      uv = rounded({uv.x * factor.x, uv.y * factor.y}, 3);
    }
    const bool fits = has_its_shape && covers_paint(geometry, uvs, picture);
    if (fits || (has_its_shape && !geometry.deforms.empty())) {
      if (factor != Vec2{1, 1}) {
        release_followers(character, mesh);
        mesh.uvs = std::move(uvs);
      }
      if (!fits) {
        notes.emplace_back("the picture reaches beyond its mesh; cover it anew in Mesh");
      }
      repaint_mesh(character, mesh, std::move(picture));
      return;
    }
  }
  notes.emplace_back("the picture has another outline, so it got a new mesh");
  release_followers(character, mesh);
  const Mesh cover = covered_like(character, layout, part, std::move(picture));
  // The old mesh is put last and removed, so that what only it used goes with it.
  Mesh old = mesh;
  old.variant.clear();
  mesh.geometry = cover.geometry;
  mesh.art = cover.art;
  mesh.uvs = cover.uvs;
  character.meshes.push_back(std::move(old));
  remove_meshes(character, [](const Mesh& each) { return each.variant.empty(); });
}

}  // namespace pliant::edit
