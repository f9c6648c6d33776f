#include "edit/posed.hpp"

#include "character/flat_weights.hpp"
#include "character/lookup.hpp"
#include "character/names.hpp"
#include "geometry/triangle.hpp"
#include "pixels/rect.hpp"

namespace pliant::edit {
namespace {

// Fainter paint is seen through, so a click goes through it too.
constexpr int least_picked_alpha = 24;

// The rig numbers a part's variants in the order that its meshes first name them.
std::vector<std::string_view> variants_of(const Character& character, std::string_view part) {
  std::vector<std::string_view> variants;
  for (const Mesh& mesh : character.meshes) {
    if (mesh.part == part && std::ranges::count(variants, mesh.variant) == 0) {
      variants.emplace_back(mesh.variant);
    }
  }
  return variants;
}

bool is_worn(const Preview& preview, const std::string& outfit) {
  const int index = preview.index(Kind::outfit, outfit);
  const float keyed = preview.actor().value(Property::worn, index);
  return keyed < 0 ? preview.actor().is_on(Kind::outfit, index) : keyed > 0;
}

void add_deform(const Deform& deform, float weight, const Skeleton& skeleton, FlatWeights& flat) {
  for (std::size_t vertex = 0; vertex + 1 < flat.firsts.size(); ++vertex) {
    for (std::size_t i = flat.firsts[vertex]; i < flat.firsts[vertex + 1]; ++i) {
      const Affine& to_bone = skeleton.to_bone[flat.bones[i]];
      const Vec2 offset =
          deform.local ? deform.offsets[i] : transform_vector(to_bone, deform.offsets[vertex]);
      flat.points[i] += offset * weight;
    }
  }
}

bool has_paint_at(const Character& character, const Mesh& mesh, std::span<const Vec2> vertices,
                  Vec2 point) {
  const Geometry& geometry = geometry_of(character, mesh);
  if (mesh.art.empty() || vertices.size() != geometry.vertices.size()) {
    return false;
  }
  const Image& image = get_by_id(character.art, mesh.art, "art").image;
  const std::vector<Vec2> uvs = uvs_of(character, mesh);
  return std::ranges::any_of(geometry.triangles, [&](const Triangle& triangle) {
    const auto [shares, distance] = nearest_on(corners_of(vertices, triangle), point);
    return distance == 0 &&
           value_at(image, point_in(corners_of(uvs, triangle), shares)).a >= least_picked_alpha;
  });
}

// Whether a part of a prop, or of a prop within it, has paint at the point.
bool has_prop_paint_at(const Character& rig, const PartView& view, Vec2 point) {
  const auto is_painted = [&](const Mesh& mesh) {
    return name_of(get_by_id(rig.parts, mesh.part, "part")) == view.name &&
           has_paint_at(rig, mesh, view.vertices, point);
  };
  return std::ranges::any_of(rig.meshes, is_painted) ||
         std::ranges::any_of(rig.rigs, [&](const Character& inner) {
           return has_prop_paint_at(inner, view, point);
         });
}

}  // namespace

const Geometry& geometry_of(const Character& character, const Mesh& mesh) {
  return get_by_id(character.geometries, leader_of(character, mesh).geometry, "geometry");
}

std::vector<Vec2> uvs_of(const Character& character, const Mesh& mesh) {
  const std::vector<Vec2>& given = mesh.uvs.empty() ? leader_of(character, mesh).uvs : mesh.uvs;
  if (!given.empty()) {
    return given;
  }
  const Vec2 origin = get_by_id(character.art, mesh.art, "art").origin;
  std::vector<Vec2> uvs = geometry_of(character, mesh).vertices;
  for (Vec2& uv : uvs) {
    uv -= origin;
  }
  return uvs;
}

const Mesh* shown_mesh(const Character& character, const Preview& preview, std::string_view part) {
  const std::vector<std::string_view> variants = variants_of(character, part);
  const float variant = preview.actor().value(Property::variant, preview.index(Kind::part, part));
  if (variant < 0 || variant >= static_cast<float>(variants.size())) {
    return nullptr;
  }
  const auto rank = [](const Mesh& mesh) { return std::pair(!mesh.extra, !mesh.outfit.empty()); };
  const Mesh* shown = nullptr;
  for (const Mesh& mesh : character.meshes) {
    if (mesh.part == part && mesh.variant == variants[static_cast<std::size_t>(variant)] &&
        (mesh.outfit.empty() || is_worn(preview, mesh.outfit)) &&
        (shown == nullptr || rank(mesh) > rank(*shown))) {
      shown = &mesh;
    }
  }
  return shown;
}

PosedSkeleton::PosedSkeleton(const Character& character, const Preview& shown)
    : skeleton(make_skeleton(character.bones)), preview(shown) {
  for (const Bone* bone : skeleton.bones) {
    worlds.push_back(preview.bone_world(bone->id));
  }
}

std::vector<Vec2> posed_vertices(const PosedSkeleton& pose, const Geometry& geometry) {
  FlatWeights flat = flatten_weights(geometry, pose.skeleton);
  for (const Deform& deform : geometry.deforms) {
    const int index = pose.preview.index(Kind::deform, deform.id);
    if (const float weight = index < 0 ? 0 : pose.preview.actor().value(Property::weight, index);
        weight != 0) {
      add_deform(deform, weight, pose.skeleton, flat);
    }
  }
  return skinned(flat, pose.worlds);
}

std::vector<Vec2> posed_vertices(const Character& character, const Preview& preview,
                                 const Geometry& geometry) {
  return posed_vertices(PosedSkeleton(character, preview), geometry);
}

Picked pick(const Character& character, const Preview& preview, Vec2 point) {
  const Actor& actor = preview.actor();
  for (int i = actor.visible_part_count() - 1; i >= 0; --i) {
    const PartView view = actor.visible_part(i);
    if (view.prop >= 0) {
      const Prop& prop = character.props[view.prop];
      if (has_prop_paint_at(get_by_id(character.rigs, prop.rig, "rig"), view, point)) {
        return {.prop = prop.id, .visible_part = i};
      }
      continue;
    }
    const std::string& part = character.parts[view.part].id;
    const Mesh* mesh = shown_mesh(character, preview, part);
    if (mesh != nullptr && has_paint_at(character, *mesh, view.vertices, point)) {
      return {.part = part};
    }
  }
  return {};
}

}  // namespace pliant::edit
