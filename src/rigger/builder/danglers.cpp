// A loose piece is measured from where it attaches, along itself. Its joints are the middles of the
// cells at equal distances, so a chain follows a lock however that curls.
#include "rigger/builder/danglers.hpp"

#include "pixels/paths.hpp"
#include "pixels/smooth.hpp"
#include "rigger/numbers.hpp"

namespace pliant {
namespace {

// Empty if the piece is too short to swing, or is a brim that stands out stiffly.
std::vector<Vec2> joints_through(const Mask& piece, const Plane<float>& along, float length_cells,
                                 const Looseness& looseness) {
  const float size = length_cells * looseness.cell / looseness.unit;
  const int count = std::min(1 + static_cast<int>(size / 0.4F), 3);
  std::vector<Vec2> joints;
  for (int joint = 0; joint <= count && size > 0.15F; ++joint) {
    Vec2 sum;
    float total = 0;
    for_each_inside(piece, [&](int x, int y) {
      const float off = (along.at(x, y) - static_cast<float>(joint) / count) * length_cells;
      const float weight = 1 / (1 + off * off * off * off);
      sum += pixel_centre(x, y) * weight;
      total += weight;
    });
    joints.push_back(sum / total * looseness.cell);
    if (joint > 0 && distance(joints[joint - 1], joints[joint]) < 1.5F * looseness.cell) {
      return {};
    }
  }
  const bool is_slender = static_cast<float>(area(piece)) < 0.8F * length_cells * length_cells;
  const bool hangs = !joints.empty() && normalized(joints.back() - joints.front()).y > 0.5F;
  return hangs || is_slender ? joints : std::vector<Vec2>();
}

void add_dangler(Body& body, const Looseness& looseness, std::span<const Vec2> joints) {
  const auto is_kin = [&](const Dangler& other) { return other.id.starts_with(looseness.name); };
  Dangler dangler = {
      .id = looseness.name + "_" + std::to_string(1 + std::ranges::count_if(body.danglers, is_kin)),
      .side = joints.back().x < looseness.axis ? -1.0F : 1.0F,
      .limit = looseness.limit};
  int parent = looseness.parent;
  for (std::size_t i = 1; i < joints.size(); ++i) {
    parent = add_bone(body, dangler.id + static_cast<char>('a' + i - 1), parent,
                      {joints[i - 1], joints[i]});
    dangler.bones.push_back(parent);
  }
  body.danglers.push_back(std::move(dangler));
}

}  // namespace

std::vector<Sway> add_danglers(Body& body, const Looseness& looseness) {
  const Plane<float> distances = cheapest_paths(free_within(looseness.anchor), looseness.loose,
                                                [](int, int, int, int) { return 1.0F; });
  const auto axis = static_cast<int>(looseness.axis / looseness.cell);
  const Mask reached = mask_where(distances, [](float gone) { return gone < unreached; });
  const Mask free = difference(reached, looseness.anchor);
  // What hangs down both sides parts in the middle, but not what stands on top.
  const int top = extent(looseness.anchor).y;
  const Islands islands = find_islands(
      mask_like(free, [&](int x, int y) { return free.at(x, y) != 0 && (x != axis || y <= top); }));
  const Plane<float> from_held = distance_to(looseness.held);
  const float hold = 0.2F * looseness.unit / looseness.cell;
  const Mask counted =
      united(looseness.anchor, mask_where(islands.labels, [](int it) { return it >= 0; }));

  std::vector<Sway> sways;
  for (int label = 0; label < std::ssize(islands.list); ++label) {
    const Mask piece = mask_where(islands.labels, [=](int each) { return each == label; });
    float longest = 0;
    float mobility = 0;
    for_each_inside(piece, [&](int x, int y) {
      longest = std::max(longest, distances.at(x, y));
      mobility =
          std::max(mobility, std::min(from_held.at(x, y) / hold,
                                      mobility_at(body, pixel_centre(x, y) * looseness.cell)));
    });
    const Plane<float> along = converted(distances, [=](float gone) { return gone / longest; });
    const std::vector<Vec2> joints = joints_through(piece, along, longest, looseness);
    if (joints.empty() || mobility < 0.4F) {
      continue;
    }
    Plane<float> share = blurred(filled_in(as_coverage(piece), counted), 2);
    for (std::size_t i = 0; i < share.values.size(); ++i) {
      share.values[i] *= smooth_ramp(from_held.values[i], 0, hold);
    }
    sways.push_back(
        {body.danglers.size(),
         {std::move(share), looseness.cell},
         {blurred(filled_in(along, united(piece, looseness.anchor)), 1), looseness.cell}});
    add_dangler(body, looseness, joints);
  }
  return sways;
}

WeightSums with_sway(WeightSums sums, const Body& body, std::span<const Sway> sways, Vec2 point) {
  WeightSums loose;
  float total = 0;
  for (const Sway& sway : sways) {
    const std::vector<int>& bones = body.danglers[sway.dangler].bones;
    const float place = sway.along(point) * static_cast<float>(bones.size());
    const float share = sway.share(point);
    // Each bone takes over from the one before around its own start.
    const auto beyond = [&](std::size_t joint) {
      const auto at = static_cast<float>(joint);
      return joint == bones.size() ? 0 : smooth_ramp(place, std::max(at - 0.5F, 0.0F), at + 0.5F);
    };
    for (std::size_t i = 0; i < bones.size() && share > 0.02F; ++i) {
      loose[bones[i]] = share * (beyond(i) - beyond(i + 1));
      total += loose[bones[i]];
    }
  }
  // A leg keeps its share of a skirt, or it would come through.
  const auto is_of_limb = [&](int bone) {
    return std::ranges::any_of(
        body.limbs, [=](const Limb& limb) { return std::ranges::count(limb.bones, bone) > 0; });
  };
  float given = 0;
  for (auto& [bone, weight] : sums) {
    const float taken = is_of_limb(bone) ? 0 : weight * std::min(total, 1.0F);
    weight -= taken;
    given += taken;
  }
  for (const auto& [bone, weight] : loose) {
    sums[bone] = given * weight / std::max(total, 1e-6F);
  }
  return sums;
}

std::vector<Constraint> make_springs(const Body& body) {
  std::vector<Constraint> springs;
  const auto add = [&](const std::string& id, std::span<const int> bones, float limit) {
    const float reach =
        distance(body.bones[bones.front()].span.from, body.bones[bones.back()].span.to);
    // A longer pendulum swings more slowly.
    const float stiffness =
        std::round(std::clamp(45 * body.size / std::max(reach, 1.0F), 50.0F, 220.0F));
    Constraint spring = {id, Spring{.stiffness = stiffness,
                                    .damping = std::round(0.75F * std::sqrt(stiffness)),
                                    .limit = limit}};
    for (const int bone : bones) {
      spring.bones.push_back(body.bones[bone].id);
    }
    springs.push_back(std::move(spring));
  };
  for (const Dangler& dangler : body.danglers) {
    add(dangler.id, dangler.bones, dangler.limit);
  }
  for (const Limb& limb : body.limbs) {
    const std::vector<Vec2> joints = joints_of(body, limb);
    if (limb.kind == LimbKind::other && limb.clearing &&
        distance(joints.front(), joints.back()) > 4 * limb.clearing->radius) {
      add(limb.id, limb.bones, 10);
    }
  }
  return springs;
}

}  // namespace pliant
