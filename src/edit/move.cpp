#include "edit/move.hpp"

#include "edit/arguments.hpp"
#include "geometry/rounding.hpp"
#include "runtime/bones/matrices.hpp"

namespace pliant::edit {

Move move_from_json(JsonReader json) {
  json.allow_keys({"pivot", "shift", "turn", "scale"});
  const auto point = [&](std::string_view key) {
    const std::optional<JsonReader> found = json.find(key);
    return found ? found->point() : Vec2();
  };
  const Move move = {point("pivot"), point("shift"), number_or(json, "turn", 0),
                     number_or(json, "scale", 1)};
  if (move.scale <= 0) {
    throw json.at("scale").error("is not above 0", "use 1 to keep the size");
  }
  return move;
}

Affine matrix_of(const Move& move) {
  const Vec2 goal = move.pivot + move.shift;
  return to_affine({goal.x, goal.y, move.turn, move.scale, move.scale}) *
         Affine{.origin = -move.pivot};
}

Transform moved_transform(Transform transform, const Affine& parent, const Move& move) {
  const Vec2 place =
      inverse(parent) * (matrix_of(move) * (parent * Vec2{transform.x, transform.y}));
  transform.x = rounded(place.x, 3);
  transform.y = rounded(place.y, 3);
  if (move.turn != 0) {
    transform.rotation =
        rounded(wrap_degrees(transform.rotation + move.turn * handedness(parent)), 2);
  }
  if (move.scale != 1) {
    // A scale of 0 would leave nothing to take hold of.
    for (float* scale : {&transform.scale_x, &transform.scale_y}) {
      *scale = std::copysign(std::max(rounded(std::abs(*scale) * move.scale, 3), 0.001F), *scale);
    }
  }
  return transform;
}

HandleFrame frame_around(std::span<const Vec2> points, const Affine& space) {
  const Affine to_space = inverse(space);
  Bounds bounds;
  for (const Vec2 point : points) {
    bounds.include(to_space * point);
  }
  const auto [low, high] = bounds.empty() ? Bounds{{}, {}} : bounds;
  return {{space * low, space * Vec2{high.x, low.y}, space * high, space * Vec2{low.x, high.y}},
          space * mix(low, high, 0.5F)};
}

Json handle_frame_json(const HandleFrame& frame) {
  return JsonObject{{"corners", JsonArray(frame.corners.begin(), frame.corners.end())},
                    {"pivot", frame.pivot}};
}

}  // namespace pliant::edit
