// The presets that are deforms on a grid of controls.
#include <algorithm>
#include <functional>
#include <iterator>
#include <numbers>

#include <pliant/error.hpp>

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "character/text.hpp"
#include "geometry/bounds.hpp"
#include "geometry/rounding.hpp"
#include "rigger/grids.hpp"
#include "rigger/numbers.hpp"
#include "rigger/presets/motions.hpp"
#include "rigger/presets/refine.hpp"
#include "rigger/presets/shape.hpp"

namespace pliant::presets {
namespace {

// A place in a control's range: -1 at its least, 0 at rest and 1 at its most.
struct Stop {
  float share = 0;
  std::string name;  // for the deform's id
};

struct WarpAxis {
  Control control;  // added if the character has none with its id
  std::vector<Stop> stops;
};

// How far a point moves, given the share on the first axis and on the second.
using Warp = std::function<Vec2(Vec2 point, Vec2 shares)>;

float value_at_share(const Control& control, float share) {
  return control.rest + std::abs(share) * ((share < 0 ? control.min : control.max) - control.rest);
}

// The axis on the character's own control, without the stops that its range has no room for.
WarpAxis fitted(WarpAxis axis, const Character& character) {
  const auto found = std::ranges::find(character.controls, axis.control.id, &Control::id);
  if (found != character.controls.end()) {
    axis.control = *found;
  }
  std::erase_if(axis.stops, [&](const Stop& stop) {
    return stop.share != 0 && value_at_share(axis.control, stop.share) == axis.control.rest;
  });
  if (axis.stops.size() < 2) {
    throw Error("control " + in_quotes(axis.control.id) + " rests where this preset would end",
                "give it another rest value");
  }
  return axis;
}

GridAxis add_axis(const WarpAxis& axis, Character& character) {
  if (std::ranges::count(character.controls, axis.control.id, &Control::id) == 0) {
    character.controls.push_back(axis.control);
  }
  GridAxis added = {axis.control.id};
  for (const Stop& stop : axis.stops) {
    added.stops.push_back(value_at_share(axis.control, stop.share));
  }
  return added;
}

// How much of one of a grid's poses shows while the controls rest.
float rest_share(const Character& character, const Grid& grid, std::size_t pose) {
  float share = 1;
  for (const auto& [control, stops] : grid.axes) {
    const float rest = std::ranges::find(character.controls, control, &Control::id)->rest;
    const std::size_t stop = pose % stops.size();
    share *= stop > 0 ? ramp(rest, stops[stop - 1], stops[stop]) : 1;
    share *= stop + 1 < stops.size() ? ramp(rest, stops[stop + 1], stops[stop]) : 1;
    pose /= stops.size();
  }
  return share;
}

float rest_weight(const Character& character, const Deform& deform) {
  const Channel channel = {deform.id, Property::weight};
  float weight = 0;
  for (const Grid& grid : character.grids) {
    for (std::size_t pose = 0; pose < grid.poses.size(); ++pose) {
      for (const Delta& delta : grid.poses[pose]) {
        weight += delta.channel == channel ? delta.value * rest_share(character, grid, pose) : 0;
      }
    }
  }
  return weight;
}

// With the deforms that show at rest: a mouth that one holds shut must stay shut as it is warped.
std::vector<Vec2> shown_points(const Character& character, const Geometry& geometry) {
  std::vector<Vec2> points = rest_points(geometry, make_skeleton(character.bones));
  for (const Deform& deform : geometry.deforms) {
    if (const float weight = rest_weight(character, deform); weight != 0 && !deform.local) {
      for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] += deform.offsets[i] * weight;
      }
    }
  }
  return points;
}

// Returns the pose that gives the new deform its whole weight.
Pose add_deform(Character& character, std::span<Geometry* const> geometries,
                const std::string& wanted_id, const Warp& warp, Vec2 shares) {
  const std::string id = first_free(
      wanted_id, [&](const std::string& wanted) { return has_deform(character, wanted); });
  for (Geometry* geometry : geometries) {
    Deform deform = {id};
    for (const Vec2 point : shown_points(character, *geometry)) {
      deform.offsets.push_back(rounded(warp(point, shares), 3));
    }
    geometry->deforms.push_back(std::move(deform));
  }
  return {{{id, Property::weight}, 1}};
}

// A grid of one or two axes, with a deform at each combination of stops but the rest.
void add_warp(Character& character, const Part& part, Preset preset, std::vector<WarpAxis> axes,
              const Warp& warp) {
  for (WarpAxis& axis : axes) {
    axis = fitted(axis, character);
  }
  Grid grid = {motion_id(part, preset)};
  for (const WarpAxis& axis : axes) {
    grid.axes.push_back(add_axis(axis, character));
  }
  const std::vector<Geometry*> geometries = refine_part(character, part);
  for (const Stop& second : axes.size() > 1 ? axes[1].stops : std::vector<Stop>(1)) {
    for (const Stop& first : axes[0].stops) {
      const Vec2 shares = {first.share, second.share};
      const std::string id = grid.id + second.name + first.name;
      grid.poses.push_back(shares == Vec2{} ? Pose()
                                            : add_deform(character, geometries, id, warp, shares));
    }
  }
  character.grids.push_back(std::move(grid));
}

// How steeply the line from an eye's left corner to its right one falls.
float slope_of(const Shape& eye) {
  const float corner_width = 0.15F * eye.bounds.size().x;
  std::vector<Vec2> left;
  std::vector<Vec2> right;
  std::ranges::copy_if(eye.points, std::back_inserter(left),
                       [&](Vec2 point) { return point.x <= eye.bounds.min.x + corner_width; });
  std::ranges::copy_if(eye.points, std::back_inserter(right),
                       [&](Vec2 point) { return point.x >= eye.bounds.max.x - corner_width; });
  const Vec2 across = mean_of(right) - mean_of(left);
  return across.y / std::max(across.x, 1.0F);
}

// Parts on a face that turns already share its dome, or else they would slide about on it.
Shape dome_for(const Character& character, const Part& part) {
  Shape own = shape_of(character, part);
  for (const Grid& grid : character.grids) {
    for (const Part& other : character.parts) {
      if (grid.id != motion_id(other, Preset::face_grid)) {
        continue;
      }
      if (Shape face = shape_of(character, other); face.surrounds(own.centre)) {
        return face;
      }
    }
  }
  return own;
}

}  // namespace

void add_radial_blink(Character& character, const Part& part) {
  constexpr float shut_thickness = 0.08F;  // what is left of the eye draws the line
  const Shape eye = shape_of(character, part);
  const Vec2 middle = middle_of(eye.bounds);
  const Vec2 size = eye.bounds.size();
  const float slope = slope_of(eye);
  // A tall part has too few vertices across it to follow a deep curve without folding.
  const float breadth = std::min(size.x / std::max(size.y, 1.0F), 1.0F);
  const float sag = 0.25F * std::min(size.x, size.y) * breadth * breadth;
  const auto warp = [&](Vec2 point, Vec2 /*shares*/) {
    const float across = std::clamp(2 * (point.x - middle.x) / std::max(size.x, 1.0F), -2.0F, 2.0F);
    const float line = middle.y + slope * (point.x - middle.x) + sag * (1 - across * across);
    return Vec2{0, (line - point.y) * (1 - shut_thickness)};
  };
  const Control open = {is_left_eye(character, part) ? "eye_left_open" : "eye_right_open", 0, 1, 1};
  add_warp(character, part, Preset::radial_blink, {{open, {{-1}, {0}}}}, warp);
}

void add_bend(Character& character, const Part& part) {
  const Stem stem = stem_of(character, part);
  const float full_turn = std::min(stem.safe_turn, 60.0F);
  // The stem keeps its length as an arc, and the rest of the part stays square to it.
  const auto warp = [&](Vec2 point, Vec2 shares) {
    const float fraction = stem.fraction_at(point);
    const float radius = stem.length / (shares.x * full_turn * std::numbers::pi_v<float> / 180);
    const Vec2 turn = direction(shares.x * full_turn * fraction);
    const Vec2 aside = perpendicular(stem.along);
    const Vec2 on_arc = stem.along * (radius * turn.y) + aside * (radius * (1 - turn.x));
    const Vec2 off_stem = point - stem.root - stem.along * (fraction * stem.length);
    return stem.root + on_arc + off_stem * turn.x + perpendicular(off_stem) * turn.y - point;
  };
  const Control bend = {name_of(part) + "_bend", -1, 1};
  const std::vector<Stop> stops = {
      {-1, "_back"}, {-0.5F, "_half_back"}, {0}, {0.5F, "_half_forth"}, {1, "_forth"}};
  add_warp(character, part, Preset::bend, {{bend, stops}}, warp);
}

void add_face_grid(Character& character, const Part& part) {
  const Bounds dome = dome_for(character, part).bounds;
  const Vec2 middle = middle_of(dome);
  const Vec2 radii = dome.size() * 0.6F + Vec2{1, 1};  // so that the outline turns a little too
  const auto warp = [&](Vec2 point, Vec2 shares) {
    constexpr float depth = 0.4F;  // of a radius; much more, and the far cheek would fold
    const Vec2 out = {(point.x - middle.x) / radii.x, (point.y - middle.y) / radii.y};
    const float height = depth * std::max(1 - dot(out, out), 0.0F);
    return Vec2{radii.x * direction(30 * shares.x).y, -radii.y * direction(20 * shares.y).y} *
           height;
  };
  const Control yaw = {"head_yaw", -30, 30};
  const Control pitch = {"head_pitch", -20, 20};
  const std::vector<Stop> across = {{-1, "_left"}, {0}, {1, "_right"}};
  const std::vector<Stop> upwards = {{-1, "_down"}, {0}, {1, "_up"}};
  add_warp(character, part, Preset::face_grid, {{yaw, across}, {pitch, upwards}}, warp);
}

}  // namespace pliant::presets
