// The commands of Mesh mode. Points are on the canvas at rest.
#include "character/lookup.hpp"
#include "edit/arguments.hpp"
#include "edit/mesh/art_map.hpp"
#include "edit/mesh/cover.hpp"
#include "edit/mesh/net_edges.hpp"
#include "edit/mesh/net_vertices.hpp"
#include "edit/mesh/polygons.hpp"
#include "edit/mesh/skin_vertex.hpp"
#include "edit/mesh/surface.hpp"
#include "edit/mesh/uv_reset.hpp"
#include "edit/posed.hpp"

namespace pliant::edit {
namespace {

constexpr auto cover_pattern_names = std::to_array<std::string_view>({"grid", "outline"});

LineShape line_shape_in(const Edit& edit) {
  const std::optional<JsonReader> shape = edit.arguments.find("shape");
  return shape ? static_cast<LineShape>(shape->choice(line_shape_names)) : LineShape::polygon;
}

std::vector<Vec2> rest_of_chosen(Edit& edit) {
  return rest_vertices(chosen_geometry(edit), make_skeleton(edit.character.bones));
}

// "to" has one for each of "vertices".
std::vector<Vec2> places_in(const Edit& edit, const Vertices& vertices) {
  std::vector<Vec2> places = points_from(edit.arguments.at("to"));
  if (places.size() != vertices.size()) {
    throw Error("there are not as many places as vertices", "give one for each");
  }
  return places;
}

NetEdge edge_in(Edit& edit) {
  const std::vector<JsonReader> ends = edit.arguments.at("edge").items(2);
  return {vertex_from(ends[0], chosen_geometry(edit)), vertex_from(ends[1], chosen_geometry(edit))};
}

void change_net(Edit& edit, const auto& change) {
  Geometry& geometry = chosen_geometry(edit);
  MeshNet net = net_of(edit.character, geometry);
  change(net);
  relayout(edit.character, geometry, layout_of(net, geometry.vertices.size()));
}

// The lengths that a constraint gives for a path's curves no longer fit them.
void relayout_line(Edit& edit, const MeshLayout& layout) {
  relayout(edit.character, chosen_geometry(edit), layout);
  for (Constraint& constraint : edit.character.constraints) {
    auto* path = std::get_if<FollowPath>(&constraint.rule);
    if (path != nullptr && constraint.target == chosen_mesh(edit).part) {
      path->lengths.clear();
    }
  }
}

void run_remesh(Edit& edit) {
  const JsonReader arguments = edit.arguments;
  const CoverRequest request = {
      static_cast<CoverPattern>(arguments.at("pattern").choice(cover_pattern_names)),
      number_within(arguments.at("cell"), 1, 1e4F),
      std::clamp(number_or(arguments, "detail", 0.5F), 0.0F, 1.0F),
      flag_or(arguments, "all_art", false)};
  const auto [layout, why_outline_stays] = cover_mesh(edit.character, chosen_mesh(edit), request);
  relayout(edit.character, chosen_geometry(edit), layout);
  if (!why_outline_stays.empty()) {
    edit.notes.push_back("the outline was kept, because " + why_outline_stays);
  }
}

void run_move_vertices(Edit& edit) {
  const Vertices vertices = vertices_from(edit.arguments.at("vertices"), chosen_geometry(edit));
  move_vertices(edit.character, chosen_mesh(edit), vertices, places_in(edit, vertices),
                flag_or(edit.arguments, "stretch", false) ? ArtMotion::follows : ArtMotion::stays);
}

void run_add_vertex(Edit& edit) {
  const std::vector<Vec2> rest = rest_of_chosen(edit);
  const Vec2 point = ArtLimits(edit.character, chosen_mesh(edit), rest)
                         .nearest(point_from(edit.arguments.at("at")));
  if (chosen_geometry(edit).triangles.empty()) {
    const auto [layout, added] = with_point(rest, line_shape_in(edit), point);
    relayout_line(edit, layout);
    edit.result = added;
    return;
  }
  change_net(edit, [&](MeshNet& net) {
    edit.result = insert_vertex(net, point, number_or(edit.arguments, "reach", 0));
  });
}

void run_remove_vertices(Edit& edit) {
  Geometry& geometry = chosen_geometry(edit);
  Vertices removed = vertices_from(edit.arguments.at("vertices"), geometry);
  if (geometry.triangles.empty()) {
    relayout_line(edit, without_points(rest_of_chosen(edit), line_shape_in(edit), removed));
    return;
  }
  MeshNet net = net_of(edit.character, geometry);
  for (const std::uint32_t vertex : removed) {
    unlink_vertex(net, vertex);
  }
  for (const Triangle& triangle : geometry.triangles) {
    std::ranges::copy_if(triangle, std::back_inserter(removed),
                         [&](std::uint32_t vertex) { return net.fan(vertex).empty(); });
  }
  relayout(edit.character, geometry, layout_of(net, geometry.vertices.size(), removed));
}

void run_flip_edge(Edit& edit) {
  change_net(edit, [&](MeshNet& net) {
    if (!try_to_flip(net, edge_in(edit))) {
      throw Error("that edge can't be flipped",
                  "choose one whose two triangles make a four-sided shape without a dent");
    }
  });
}

void run_force_edge(Edit& edit) {
  change_net(edit, [&](MeshNet& net) { force_edge(net, edge_in(edit)); });
}

void run_relax_edges(Edit& edit) { change_net(edit, relax_all_edges); }

void run_add_triangle(Edit& edit) {
  Triangle triangle = {};
  std::ranges::transform(
      edit.arguments.at("vertices").items(3), triangle.begin(),
      [&](JsonReader index) { return vertex_from(index, chosen_geometry(edit)); });
  change_net(edit, [&](MeshNet& net) {
    if (signed_area(net.corners(triangle)) < 0) {
      std::swap(triangle[1], triangle[2]);
    }
    if (!is_solid(net.corners(triangle))) {
      throw Error("those vertices lie on one line", "choose three that make a triangle");
    }
    if (!has_room_for(net, triangle)) {
      throw Error("that triangle would lie on another", "remove the other first");
    }
    net.add(triangle);
  });
}

// Its vertices stay, to be joined otherwise.
void run_remove_triangle(Edit& edit) {
  std::vector<Triangle>& triangles = chosen_geometry(edit).triangles;
  const std::size_t place = index_of(edit.arguments.at("triangle"), triangles.size());
  if (triangles.size() == 1) {
    throw Error("that is the mesh's last triangle", "add another first");
  }
  triangles.erase(triangles.begin() + static_cast<std::ptrdiff_t>(place));
}

void run_move_uvs(Edit& edit) {
  Mesh& mesh = chosen_mesh(edit);
  const Image& image = get_by_id(edit.character.art, mesh.art, "art").image;
  const Vertices vertices = vertices_from(edit.arguments.at("vertices"), chosen_geometry(edit));
  const std::vector<Vec2> places = places_in(edit, vertices);
  pin_art(edit.character, chosen_geometry(edit));
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    mesh.uvs[vertices[i]] = {std::clamp(places[i].x, 0.0F, static_cast<float>(image.width)),
                             std::clamp(places[i].y, 0.0F, static_cast<float>(image.height))};
  }
}

void run_reset_uvs(Edit& edit) { reset_uvs(edit.character, chosen_geometry(edit)); }

// With "mesh", it becomes the mask of that one's part, and moves as that does.
void run_add_line(Edit& edit) {
  Character& character = edit.character;
  if (character.bones.empty()) {
    throw Error("there is no bone to carry it", "add one in Bones");
  }
  const std::string id = first_free(edit.arguments.at("name").text(), [&](const std::string& each) {
    return find_by_id(character.parts, each) != nullptr ||
           find_by_id(character.geometries, each) != nullptr;
  });
  const Skeleton skeleton = make_skeleton(character.bones);
  Geometry geometry = {
      .vertices = line_through(points_from(edit.arguments.at("points")), line_shape_in(edit))};
  geometry.weights.assign(geometry.vertices.size(), {{skeleton.bones.front()->id}});
  if (edit.arguments.find("mesh")) {
    geometry = laid_out(chosen_geometry(edit), skeleton, new_layout(geometry.vertices));
    get_by_id(character.parts, chosen_mesh(edit).part, "part").mask = id;
  }
  geometry.id = id;
  character.geometries.push_back(std::move(geometry));
  character.parts.push_back({.id = id});
  character.meshes.push_back({.part = id, .geometry = id});
  edit.result = id;
}

// That of each part that shows, from back to front.
Json answer_shown_meshes(Question& question) {
  const Character& character = question.character;
  const Actor& actor = question.preview.actor();
  JsonArray indices;
  for (int i = 0; i < actor.visible_part_count(); ++i) {
    if (const PartView view = actor.visible_part(i); view.prop < 0) {
      const Mesh* mesh = shown_mesh(character, question.preview, character.parts[view.part].id);
      if (mesh != nullptr) {
        indices.emplace_back(mesh - character.meshes.data());
      }
    }
  }
  return indices;
}

}  // namespace

Commands mesh_commands() {
  return {{{"remesh", run_remesh},
           {"move_vertices", run_move_vertices},
           {"add_vertex", run_add_vertex},
           {"remove_vertices", run_remove_vertices},
           {"flip_edge", run_flip_edge},
           {"force_edge", run_force_edge},
           {"relax_edges", run_relax_edges},
           {"add_triangle", run_add_triangle},
           {"remove_triangle", run_remove_triangle},
           {"move_uvs", run_move_uvs, Needs::only_geometry},
           {"reset_uvs", run_reset_uvs},
           {"add_line", run_add_line}},
          {{"surface", answer_surface}, {"shown_meshes", answer_shown_meshes}}};
}

}  // namespace pliant::edit
