#include "rigger/builder/binding.hpp"

#include "geometry/bounds.hpp"
#include "geometry/rounding.hpp"
#include "rigger/builder/meshing.hpp"

namespace pliant {
namespace {

// How a mesh's vertices move.
struct Movement {
  std::function<WeightSums(Vec2)> weights;
  std::vector<Shape> shapes;
  bool is_held_by_cuts = true;
};

Movement of_piece(const Binding& binding, std::size_t piece) {
  const Body& body = binding.body;
  const bool is_trunk = piece == binding.trunk;
  Movement movement = {[&binding, &body, piece, is_trunk](Vec2 point) {
                         WeightSums sums = weights_near(point, binding.guide, piece);
                         if (is_trunk) {
                           sums = with_sway(std::move(sums), body, binding.cloth, point);
                         }
                         if (is_trunk && !body.is_head_layered) {
                           sums = with_sway(std::move(sums), body, binding.hair, point);
                         }
                         if (body.is_head_layered) {
                           sums = blended(std::move(sums), {{body.head_bone, 1}},
                                          head_share_at(*binding.turn, body, Tissue::body, point));
                         }
                         return sums;
                       },
                       body_shapes(body)};
  if (binding.turn) {
    std::ranges::move(head_shapes(*binding.turn, body, Tissue::body),
                      std::back_inserter(movement.shapes));
  }
  return movement;
}

Movement of_head(const Binding& binding, Tissue tissue) {
  const Body& body = binding.body;
  if (!body.is_head_layered) {
    return of_piece(binding, binding.face_piece);
  }
  return {[&binding, &body, tissue](Vec2 point) {
            WeightSums sums = {{body.head_bone, 1}};
            if (tissue == Tissue::hair) {
              sums = with_sway(std::move(sums), body, binding.hair, point);
            }
            const float share = head_share_at(*binding.turn, body, tissue, point);
            return share < 1
                       ? blended(weights_near(point, binding.guide, binding.trunk), sums, share)
                       : sums;
          },
          head_shapes(*binding.turn, body, tissue)};
}

// Each vertex moves as the point that `places` has for it.
void bind_geometry(Geometry& geometry, std::span<const Vec2> places, const Body& body,
                   const Movement& movement) {
  const auto mobility = [&](Vec2 place) {
    return movement.is_held_by_cuts ? mobility_at(body, place) : 1;
  };
  std::vector<VertexWeights> weights;
  for (const Vec2 place : places) {
    weights.push_back(settled(movement.weights(place), mobility(place)));
    std::vector<Influence>& influences = geometry.weights.emplace_back();
    for (const auto& [bone, weight] : weights.back()) {
      influences.push_back({body.bones[bone].id, weight});
    }
  }
  for (const Shape& shape : movement.shapes) {
    Deform deform = {shape.id};
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Vec2 offset = shape.offset(places[i], weights[i]) * mobility(places[i]);
      deform.offsets.push_back(rounded(offset, 2));
    }
    if (std::ranges::any_of(deform.offsets, [](Vec2 offset) { return offset != Vec2{}; })) {
      geometry.deforms.push_back(std::move(deform));
    }
  }
}

void add_part(Character& character, Part part, Geometry geometry, Art art) {
  character.meshes.push_back(
      {.part = part.id, .geometry = geometry.id, .art = art.image.empty() ? "" : art.id});
  character.parts.push_back(std::move(part));
  character.geometries.push_back(std::move(geometry));
  if (!art.image.empty()) {
    character.art.push_back(std::move(art));
  }
}

void add_layer(Character& character, const Binding& binding, const Cel& layer,
               const TriangleMesh& mesh, const Movement& movement) {
  if (mesh.triangles.empty()) {
    return;
  }
  Geometry geometry = {layer.id, mesh.vertices, mesh.triangles};
  bind_geometry(geometry, mesh.vertices, binding.body, movement);
  const Rect area = intersection(enclosing(bounds_of(mesh.vertices)), binding.silhouette.field);
  add_part(character, {layer.id}, std::move(geometry),
           {layer.id, layer.within(area), top_left(area)});
}

}  // namespace

Guide guide_for(const Binding& binding, const Limb& limb, const Cel& layer) {
  return solve_limb(binding.body, limb, mesh_layer(layer, binding.body, binding.silhouette));
}

void add_head_layer(Character& character, const Binding& binding, const Cel& layer, Tissue tissue) {
  add_layer(character, binding, layer, mesh_layer(layer, binding.body, binding.silhouette),
            of_head(binding, tissue));
}

void add_piece_layer(Character& character, const Binding& binding, const Cel& layer,
                     std::size_t piece) {
  add_layer(character, binding, layer, mesh_layer(layer, binding.body, binding.silhouette),
            of_piece(binding, piece));
}

void add_limb_layer(Character& character, const Binding& binding, const Cel& layer,
                    const Guide& limb) {
  add_layer(
      character, binding, layer, mesh_layer(layer, binding.body, binding.silhouette),
      {[&](Vec2 point) { return weights_near(point, limb, 0); }, body_shapes(binding.body), false});
}

void add_rigid_layer(Character& character, const Binding& binding, const Cel& layer, int bone) {
  const Body without_hinges = {.size = binding.body.size};
  add_layer(character, binding, layer, mesh_layer(layer, without_hinges, binding.silhouette),
            {[=](Vec2) { return WeightSums{{bone, 1}}; }, {}, false});
}

void add_feature(Character& character, const Binding& binding, const Feature& feature) {
  Movement movement = of_head(binding, Tissue::face);
  std::erase_if(movement.shapes, [](const Shape& shape) { return shape.id == mouth_jaw; });
  for (FacePart part : feature.parts) {
    // Lids that meet must still meet when the head turns, so all of a column moves alike.
    std::vector<Vec2> places = part.geometry.vertices;
    std::ranges::transform(places, places.begin(),
                           [&](Vec2 vertex) { return nearest_point(feature.axis, vertex); });
    bind_geometry(part.geometry, places, binding.body, movement);
    add_part(character, std::move(part.part), std::move(part.geometry), std::move(part.art));
  }
}

}  // namespace pliant
