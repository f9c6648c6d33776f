// Checks what is drawn: the canvas, art, parts and meshes.
#include <algorithm>
#include <map>

#include "character/check/report.hpp"
#include "character/lookup.hpp"
#include "character/text.hpp"

namespace pliant::checking {
namespace {

// Outlines stand a little clear of the art, so that its soft edge is drawn whole.
constexpr float uv_slack = 1;

void check_size(int width, int height, const std::string& kind, Report& report) {
  const std::string size = std::to_string(width) + " x " + std::to_string(height) + " pixels";
  if (width <= 0 || height <= 0) {
    report.error("empty-" + kind, "is " + size, "make it at least 1 x 1");
  } else if (std::max(width, height) > max_picture_side) {
    report.error("large-" + kind, "is " + size,
                 "keep each side within " + std::to_string(max_picture_side));
  }
}

void check_art(const Art& art, Report& report) {
  const Image& image = art.image;
  report.about("art", art.id);
  report.expect_sane("origin", {art.origin.x, art.origin.y});
  check_size(image.width, image.height, "art", report);
  const std::int64_t pixels = std::int64_t{image.width} * image.height;
  if (pixels != static_cast<std::int64_t>(image.values.size())) {
    report.error("length-mismatch", "its pixels don't fill its width and height",
                 "give it width x height pixels");
  }
}

void check_color(const Color& color, Report& report) {
  for (const float value : {color.red, color.green, color.blue, color.opacity}) {
    const bool in_range = value >= 0 && value <= 1;  // false for NaN
    if (!in_range) {
      report.error("bad-color", "has " + number_text(value) + " in its colour",
                   "use numbers from 0 to 1");
      break;
    }
  }
}

void check_part(const Part& part, const Index& index, Report& report) {
  report.about("part", part.id);
  report.expect_text("variant", part.variant);
  report.expect_found_unless_empty(index.parts, part.mask);
  if (part.mask == part.id && !part.id.empty()) {
    report.error("mask-cycle", "is its own mask", "name another part");
  }
  check_color(part.color, report);
  check_color({part.dark.red, part.dark.green, part.dark.blue}, report);
  if (index.is_unknown_variant(part.id, part.variant)) {
    report.warning("unknown-variant",
                   "is hidden, because it has no mesh for its variant " + in_quotes(part.variant),
                   "add that mesh, or use the variant \"\" to hide it on purpose");
  }
}

void check_uvs(const Mesh& mesh, const Art* art, Report& report) {
  Culprits insane("uv");
  Culprits outside("uv");
  for (std::size_t i = 0; i < mesh.uvs.size(); ++i) {
    const Vec2 uv = mesh.uvs[i];
    insane.add_if(!is_sane(uv), i);
    if (art != nullptr && is_sane(uv)) {
      const float overhang = std::max({-uv.x, -uv.y, uv.x - static_cast<float>(art->image.width),
                                       uv.y - static_cast<float>(art->image.height)});
      outside.add_if(overhang > uv_slack, i);
    }
  }
  report.expect_sane(insane);
  report.warning(outside, "uv-outside", "lies outside the art", "give uvs in the art's pixels");
}

// The mesh of each part and variant that those of outfits can follow.
using OwnMeshes = std::map<std::pair<std::string_view, std::string_view>, const Mesh*>;

// Its own or the one that it follows; null if there is none.
const Geometry* check_geometry_of(const Mesh& mesh, const OwnMeshes& own_meshes,
                                  const Character& character, const Index& index, Report& report) {
  const auto own = own_meshes.find({mesh.part, mesh.variant});
  std::optional<std::size_t> found;
  if (!mesh.geometry.empty()) {
    found = report.expect_found(index.geometries, mesh.geometry);
  } else if (own != own_meshes.end() && own->second != &mesh) {
    found = index.geometries.find(own->second->geometry);
  } else {
    report.error("missing-reference", "has no geometry, and its part has no mesh for it to follow",
                 "give it a geometry");
  }
  return found ? &character.geometries[*found] : nullptr;
}

void check_mesh(const Mesh& mesh, const OwnMeshes& own_meshes, const Character& character,
                const Index& index, Report& report) {
  const std::string in_outfit = mesh.outfit.empty() ? "" : " in outfit " + in_quotes(mesh.outfit);
  report.about("mesh " + in_quotes(mesh.variant) + in_outfit + " of part", mesh.part);
  report.expect_text("variant", mesh.variant);
  if (mesh.variant.empty()) {
    report.error("empty-id", "its variant is empty, which is kept for hiding a part",
                 "name the variant");
  }
  report.expect_found(index.parts, mesh.part);
  report.expect_found_unless_empty(index.outfits, mesh.outfit);
  report.expect_found_unless_empty(index.parts, mesh.clips_until);
  check_color(mesh.color, report);
  report.expect_sane("depth", {static_cast<float>(mesh.depth)});
  const Geometry* geometry = check_geometry_of(mesh, own_meshes, character, index, report);
  const auto art = mesh.art.empty() ? std::nullopt : report.expect_found(index.art, mesh.art);
  if (geometry != nullptr && !mesh.uvs.empty()) {
    check_vertex_count(*geometry, mesh.uvs.size(), "uvs", report);
  }
  if (geometry != nullptr && !mesh.art.empty() && geometry->triangles.empty()) {
    report.error("empty-geometry", "has art, but its geometry has no triangles to draw it on",
                 "add some, or remove the art");
  }
  check_uvs(mesh, art ? &character.art[*art] : nullptr, report);
}

// Warns of each of `ids` that no mesh has as its `member`.
void check_used(const Ids& ids, const std::vector<Mesh>& meshes, std::string Mesh::* member,
                Report& report) {
  std::unordered_set<std::string_view> used;
  for (const Mesh& mesh : meshes) {
    used.insert(mesh.*member);
  }
  for (const std::string_view id : ids.in_order) {
    if (!used.contains(id)) {
      report.about(ids.kind, id);
      report.warning("unused-" + ids.kind, "no mesh uses it", "remove it, or add a mesh");
    }
  }
}

}  // namespace

void check_drawing(const Character& character, const Index& index, Report& report) {
  const Rect& canvas = character.canvas;
  report.about("canvas");
  report.expect_sane("position", {static_cast<float>(canvas.x), static_cast<float>(canvas.y)});
  check_size(canvas.width, canvas.height, "canvas", report);
  report.about("outline");
  report.expect_within("width", character.outline.width, 0, max_picture_side);

  for (const Art& art : character.art) {
    check_art(art, report);
  }
  for (const Part& part : character.parts) {
    check_part(part, index, report);
  }
  OwnMeshes own_meshes;
  for (const Mesh& mesh : character.meshes) {
    if (is_parts_own(mesh)) {
      own_meshes[{mesh.part, mesh.variant}] = &mesh;
    }
  }
  for (const Mesh& mesh : character.meshes) {
    check_mesh(mesh, own_meshes, character, index, report);
  }
  check_used(index.art, character.meshes, &Mesh::art, report);
  check_used(index.geometries, character.meshes, &Mesh::geometry, report);
}

}  // namespace pliant::checking
