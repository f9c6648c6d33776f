#include "rigger/builder/looseness.hpp"

#include "pixels/rect.hpp"
#include "rigger/layers/head_layers.hpp"

namespace pliant {
namespace {

constexpr float cells_in_a_unit = 24;
constexpr float most_loose_cells = 200;  // along a picture's side

// A grid over the figure, with `is_inside(point)` for each cell.
struct LooseGrid {
  float cell = 1;
  int width = 0;
  int height = 0;

  LooseGrid(Vec2 far_corner, float unit)
      : cell(std::max({unit / cells_in_a_unit, far_corner.x / most_loose_cells,
                       far_corner.y / most_loose_cells, 1.0F})),
        width(static_cast<int>(far_corner.x / cell) + 1),
        height(static_cast<int>(far_corner.y / cell) + 1) {}

  template <typename Predicate>
  Mask where(Predicate is_inside) const {
    return mask_like(Mask(width, height),
                     [&](int x, int y) { return is_inside(pixel_centre(x, y) * cell); });
  }
};

bool is_on_scalp(const Body& body, Vec2 point) {
  const Vec2 local = inverse(*body.head) * point;
  return length(local) < 1.12F && local.y < 0.05F;
}

// The lines through the plan's joints, whether or not they have bones.
std::vector<Segment> skeleton_of(const Plan& plan) {
  std::vector<Segment> lines;
  for (const std::string side : {"_left", "_right"}) {
    for (const auto& [from, to] : skeleton_links) {
      if (plan.landmarks.contains(from + side) && plan.landmarks.contains(to + side)) {
        lines.push_back({plan.landmarks.at(from + side).at, plan.landmarks.at(to + side).at});
      }
    }
  }
  return lines;
}

}  // namespace

Looseness loose_hair(const Body& body, const Division& head) {
  const auto cell = static_cast<float>(head.cell);
  const float unit = 2 * length(body.head->y_axis);
  const LooseGrid grid(size_of(whole(head.owners)) * cell, unit);
  const auto cells_of = [&](HeadStratum stratum) {
    const Mask owned = cells_owned_by(head, stratum);
    return grid.where([&](Vec2 point) { return value_at(owned, point / cell) != 0; });
  };
  const Mask worn = cells_of(HeadStratum::accessory);
  const Islands things = find_islands(worn);
  const Mask hats = mask_where(things.labels, [&](int label) {
    return label >= 0 && static_cast<float>(things.list[label].area) * grid.cell * grid.cell >
                             0.15F * unit * unit;
  });
  const Mask all =
      united(worn, united(cells_of(HeadStratum::back_hair), cells_of(HeadStratum::front_hair)));
  const Mask scalp = grid.where([&](Vec2 point) { return is_on_scalp(body, point); });
  return {"hair",
          body.head_bone,
          grid.cell,
          all,
          united(scalp, hats),
          cells_of(HeadStratum::face),
          body.head->origin.x,
          unit,
          10};
}

Looseness loose_on_head(const Body& body, const Silhouette& silhouette, const Guide& guide,
                        std::size_t trunk) {
  const float unit = 2 * length(body.head->y_axis);
  const LooseGrid grid(bottom_right(silhouette.field), unit);
  const Mask solid =
      grid.where([&](Vec2 point) { return silhouette.holds(silhouette.solid, point); });
  const Mask skull =
      grid.where([&](Vec2 point) { return length(inverse(*body.head) * point) < 1.15F; });
  const Mask others = grid.where([&](Vec2 point) {
    return value_at(solid, point / grid.cell) != 0 &&
           weights_near(point, guide, trunk)[body.head_bone] < 0.9F;
  });
  return {"hair", body.head_bone, grid.cell,           difference(solid, others),
          skull,  others,         body.head->origin.x, unit,
          7};
}

Looseness loose_clothes(const Body& body, const Plan& plan, const Silhouette& silhouette,
                        const Piece& trunk) {
  const float unit = 0.8F * body.size;
  const LooseGrid grid(bottom_right(silhouette.field), unit);
  std::vector<Segment> lines = skeleton_of(plan);
  const Vec2 pelvis = body.bones[hips_bone].span.from;
  lines.push_back({pelvis, body.bones[body.head_bone].span.to});
  const auto is_free_leg = [](const Limb& limb) {
    return limb.kind == LimbKind::leg && limb.clearing;
  };
  const bool has_free_legs = std::ranges::count_if(body.limbs, is_free_leg) == 2;
  const auto is_within = [](std::span<const Segment> segments, Vec2 point, float reach) {
    return std::ranges::any_of(segments,
                               [&](const Segment& line) { return distance(line, point) < reach; });
  };
  const Mask own = grid.where([&](Vec2 point) {
    return silhouette.holds(trunk.own, point) && silhouette.holds(silhouette.solid, point);
  });
  const Mask firm = grid.where([&](Vec2 point) {
    const bool is_skirt = has_free_legs && point.y > pelvis.y;
    const bool is_of_head = point.y < body.bones[body.head_bone].span.from.y ||
                            length(inverse(*body.head) * point) < 1.5F;
    return is_of_head || (!is_skirt && is_within(lines, point, 0.22F * body.size));
  });
  const Mask held = grid.where([&](Vec2 point) {
    const Shown part = value_at(plan.parts.pixels, point);
    const bool is_arm = part == Shown::arm_left || part == Shown::arm_right;
    return is_within(trunk.seams, point, grid.cell) ||
           (is_arm && value_at(own, point / grid.cell) != 0);
  });
  return {"cloth", hips_bone, grid.cell, own, intersection(own, firm), held, pelvis.x, unit, 6};
}

}  // namespace pliant
