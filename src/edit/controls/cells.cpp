#include "edit/controls/cells.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/animate/mirror_pose.hpp"
#include "edit/bones/mirror.hpp"
#include "edit/controls/grids.hpp"
#include "edit/deforms/shapes.hpp"
#include "edit/mesh/locator.hpp"
#include "edit/references.hpp"
#include "edit/removal.hpp"
#include "geometry/rounding.hpp"
#include "pixels/quantile.hpp"
#include "runtime/channels.hpp"

namespace pliant::edit {
namespace {

// In the id of a shape that was made for a cell, and not by the artist.
constexpr const char* made_mark = "_cell_";

// The offsets of one shape, by geometry.
using ShapeOffsets = std::map<std::string, std::vector<Vec2>>;

int count_uses(const Character& character, const Channel& channel) {
  int uses = 0;
  for_each_channel(character, [&](const Channel& each) { uses += each == channel ? 1 : 0; });
  return uses;
}

ShapeOffsets offsets_of_shape(const Character& character, const std::string& shape) {
  ShapeOffsets offsets;
  for (const Geometry& geometry : character.geometries) {
    if (const Deform* deform = find_by_id(geometry.deforms, shape)) {
      offsets[geometry.id] = deform->offsets;
    }
  }
  return offsets;
}

bool is_local_shape(const Character& character, const std::string& shape) {
  return std::ranges::any_of(character.geometries, [&](const Geometry& geometry) {
    const Deform* deform = find_by_id(geometry.deforms, shape);
    return deform != nullptr && deform->local;
  });
}

// The id with left for right, if something has that one.
std::string other_side(const std::string& id, const auto& exists) {
  const std::optional<std::string> other = name_on_other_side(id);
  return other && exists(*other) ? *other : id;
}

// Whether the shape, on the whole, slides things across rather than up, down or apart.
bool slides_across(const Character& character, const std::string& shape) {
  Vec2 net;
  float way = 0;
  for (const auto& [geometry, offsets] : offsets_of_shape(character, shape)) {
    for (const Vec2 offset : offsets) {
      net += offset;
      way += length(offset);
    }
  }
  return std::abs(net.x) > std::abs(net.y) && 2 * std::abs(net.x) > way;
}

std::string twin_part(const Character& character, const std::string& id) {
  const auto other = name_on_other_side(name_of(get_by_id(character.parts, id, "part")));
  const auto twin = std::ranges::find_if(character.parts,
                                         [&](const Part& part) { return name_of(part) == other; });
  return twin == character.parts.end() ? id : twin->id;
}

Pose mirrored_cell(const Character& character, const Pose& pose) {
  Pose of_bones;
  Pose mirrored;
  for (Delta delta : pose) {
    auto& [target, property] = delta.channel;
    const std::optional<Kind> owner = owner_of(property);
    if (owner == Kind::bone) {
      of_bones.push_back(delta);
      continue;
    }
    std::string twin = other_side(
        target, [&](const std::string& id) { return owner && has_id(character, *owner, id); });
    if (owner == Kind::part) {
      twin = twin_part(character, target);
    } else if (owner == Kind::deform && twin == target && slides_across(character, target)) {
      delta.value = -delta.value;
    }
    target = twin;
    mirrored.push_back(delta);
  }
  std::ranges::move(mirrored_pose(character, of_bones, true), std::back_inserter(mirrored));
  for (Delta& delta : mirrored) {
    delta.value = rounded(delta.value, 4);
  }
  std::erase_if(mirrored, [](const Delta& delta) {
    return delta.value == neutral_delta(delta.channel.property);
  });
  return mirrored;
}

float middle_across(const Geometry& geometry) {
  const auto [left, right] = std::ranges::minmax(geometry.vertices, {}, &Vec2::x);
  return (left.x + right.x) / 2;
}

const Geometry& twin_geometry(const Character& character, const Geometry& geometry) {
  const auto exists = [&](const std::string& id) {
    return find_by_id(character.geometries, id) != nullptr;
  };
  return get_by_id(character.geometries, other_side(geometry.id, exists), "geometry");
}

// The upright line that most of the art is symmetrical about. It is one for all layers, so that
// those which were pushed together stay together.
float line_of_symmetry(const Character& character) {
  std::vector<float> middles;
  middles.reserve(character.geometries.size());
  for (const Geometry& geometry : character.geometries) {
    middles.push_back(
        (middle_across(geometry) + middle_across(twin_geometry(character, geometry))) / 2);
  }
  return upper_median(std::move(middles));
}

std::vector<Vec2> mirrored_offsets(const Geometry& from, const std::vector<Vec2>& offsets,
                                   const Geometry& to, float line) {
  MeshLocator locator(from.vertices, from.triangles);
  std::vector<Vec2> mirrored;
  for (const Vec2 vertex : to.vertices) {
    const Vec2 offset = locator.nearest({2 * line - vertex.x, vertex.y}).mix_of(offsets);
    mirrored.push_back(rounded(Vec2{-offset.x, offset.y}, 2));
  }
  return mirrored;
}

// The source's deltas and, apart from them, its own shape. The cell is then reset.
std::pair<Pose, ShapeOffsets> take_over(Character& character, Grid& grid, std::size_t cell,
                                        std::size_t source) {
  if (source == cell) {
    throw Error("this cell is in the middle, so none is opposite", "choose one at a side");
  }
  const std::string shape = own_shape(character, grid, source);
  Pose pose = grid.poses[source];
  std::erase_if(
      pose, [&](const Delta& delta) { return delta.channel == Channel{shape, Property::weight}; });
  reset_cell(character, grid, cell);
  return {std::move(pose), offsets_of_shape(character, shape)};
}

}  // namespace

std::string own_shape(const Character& character, const Grid& grid, std::size_t cell) {
  for (const Delta& delta : grid.poses[cell]) {
    if (delta.channel.property == Property::weight && delta.value == 1 &&
        count_uses(character, delta.channel) == 1 &&
        !is_local_shape(character, delta.channel.target)) {
      return delta.channel.target;
    }
  }
  return {};
}

Deform& own_deform(Character& character, Grid& grid, std::size_t cell, Geometry& geometry) {
  std::string shape = own_shape(character, grid, cell);
  if (shape.empty()) {
    shape = unused_id(character, Kind::deform, grid.id + made_mark + std::to_string(cell + 1));
    grid.poses[cell].push_back({{shape, Property::weight}, 1});
  }
  return geometry.deforms[ensure_deform(geometry, shape)];
}

void reset_cell(Character& character, Grid& grid, std::size_t cell) {
  if (const std::string shape = own_shape(character, grid, cell);
      shape.find(made_mark) != std::string::npos) {
    remove_thing(character, Kind::deform, shape);
  }
  grid.poses[cell].clear();
}

void mirror_cell(Character& character, Grid& grid, std::size_t cell) {
  const auto [pose, shape] = take_over(character, grid, cell, opposite_cell(grid, cell, 0));
  grid.poses[cell] = mirrored_cell(character, pose);
  const float line = shape.empty() ? 0 : line_of_symmetry(character);
  for (const auto& [id, offsets] : shape) {
    const Geometry& from = get_by_id(character.geometries, id, "geometry");
    Geometry& to = get_by_id(character.geometries, twin_geometry(character, from).id, "geometry");
    own_deform(character, grid, cell, to).offsets = mirrored_offsets(from, offsets, to, line);
  }
}

void reverse_cell(Character& character, Grid& grid, std::size_t cell) {
  auto [pose, shape] = take_over(character, grid, cell, grid.poses.size() - 1 - cell);
  for (Delta& delta : pose) {
    delta.value = 2 * neutral_delta(delta.channel.property) - delta.value;
  }
  grid.poses[cell] = std::move(pose);
  for (auto& [id, offsets] : shape) {
    for (Vec2& offset : offsets) {
      offset = Vec2() - offset;
    }
    own_deform(character, grid, cell, get_by_id(character.geometries, id, "geometry")).offsets =
        std::move(offsets);
  }
}

}  // namespace pliant::edit
