#include "rigger/review/studio.hpp"

#include <algorithm>
#include <array>

#include "character/check.hpp"
#include "pixels/rect.hpp"

namespace pliant {
namespace {

// All that decides which pixels a triangle gives.
struct PaintedTriangle {
  std::array<Vec2, 3> positions;
  std::array<Vec2, 3> uvs;
  Rgba color;
  Rgba dark;
  std::uint32_t page = 0;

  friend bool operator==(const PaintedTriangle&, const PaintedTriangle&) = default;
};

std::vector<PaintedTriangle> painted_triangles(const DrawList& list) {
  std::vector<PaintedTriangle> triangles;
  triangles.reserve(list.indices.size() / 3);
  for (const DrawCommand& command : list.commands) {
    const auto indices = list.indices.subspan(command.first_index, command.index_count);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      const auto corners = [&](std::span<const Vec2> points) {
        return std::array{points[indices[i]], points[indices[i + 1]], points[indices[i + 2]]};
      };
      triangles.push_back({corners(list.positions), corners(list.uvs), list.colors[indices[i]],
                           command.dark, command.page});
    }
  }
  return triangles;
}

// The pixels of the view outside which two lists are sure to look alike: what they both start and
// end with can change nothing.
Rect changed_area(const DrawList& before, const DrawList& after, const View& view) {
  const Rect everything = {0, 0, view.width, view.height};
  if (!after.groups.empty()) {
    return everything;  // an outline reaches beyond the triangles
  }
  const std::vector<PaintedTriangle> one = painted_triangles(before);
  const std::vector<PaintedTriangle> other = painted_triangles(after);
  const auto [one_first, other_first] = std::ranges::mismatch(one, other);
  const auto [one_last, other_last] =
      std::mismatch(one.rbegin(), std::make_reverse_iterator(one_first), other.rbegin(),
                    std::make_reverse_iterator(other_first));
  Bounds changed;
  for (const auto& between :
       {std::span(one_first, one_last.base()), std::span(other_first, other_last.base())}) {
    for (const PaintedTriangle& triangle : between) {
      for (const Vec2 position : triangle.positions) {
        changed.include(in_view(view, position));
      }
    }
  }
  return intersection(enclosing(changed), everything);
}

}  // namespace

std::vector<std::vector<ControlValue>> head_diagonals(const Character& character) {
  const auto yaw = std::ranges::find(character.controls, "head_yaw", &Control::id);
  const auto pitch = std::ranges::find(character.controls, "head_pitch", &Control::id);
  std::vector<std::vector<ControlValue>> poses;
  if (yaw != character.controls.end() && pitch != character.controls.end()) {
    for (const float up : {pitch->max, pitch->min}) {
      for (const float across : {yaw->min, yaw->max}) {
        poses.push_back({{yaw->id, across}, {pitch->id, up}});
      }
    }
  }
  return poses;
}

Studio::Studio(const Character& character)
    : baked_(bake(character, {.max_page_size = max_picture_side})),
      rasterizer_(baked_.pages),
      resting_(baked_.rig) {}

Actor Studio::posed(std::span<const ControlValue> values) const {
  Actor actor(rig());
  for (const auto& [control, value] : values) {
    actor.set_control(rig().find(Kind::control, control), value);
  }
  actor.update(0);
  return actor;
}

Image Studio::draw(const Actor& actor, const View& view) {
  return rasterizer_.draw(actor.draw_list(), view);
}

Image Studio::redraw(const Actor& actor, const View& view, Image rest) {
  const Rect area = changed_area(resting_.draw_list(), actor.draw_list(), view);
  const View window = {area.width, area.height, on_canvas(view, top_left(area)), view.scale,
                       view.background};
  paste(draw(actor, window), rest, area.x, area.y);
  return rest;
}

View small_view(const Bounds& box, int max_side) {
  const Rect area = enclosing(box);
  return view_of(area,
                 static_cast<float>(max_side) / std::max({area.width, area.height, max_side}));
}

}  // namespace pliant
