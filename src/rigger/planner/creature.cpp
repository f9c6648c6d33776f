#include "rigger/planner/creature.hpp"

#include <algorithm>

#include "pixels/rect.hpp"

namespace pliant::planner {
namespace {

constexpr std::size_t most_joints = 30;
constexpr float bone_length = 0.16F * working_size;
constexpr int most_bones_in_a_row = 3;

// The width of the body's bulk over its height. Thinner parts, such as outstretched arms, count
// for much less.
float bulk_aspect(const Silhouette& silhouette) {
  Vec2 spread = {1, 1};
  for (int y = 0; y < silhouette.depth.height; ++y) {
    for (int x = 0; x < silhouette.depth.width; ++x) {
      const Vec2 offset = pixel_centre(x, y) - silhouette.core;
      const float depth = silhouette.depth.at(x, y);
      spread += Vec2{offset.x * offset.x, offset.y * offset.y} * (depth * depth);
    }
  }
  return std::sqrt(spread.x / spread.y);
}

// Whether the outline has no dent to speak of: no neck, no waist and no gap between legs.
bool is_blob(const Silhouette& silhouette) {
  constexpr float deepest_dent = 0.02F * working_size;
  const int margin = static_cast<int>(working_size / 4);
  const Mask mask = cropped(silhouette.mask, grown(whole(silhouette.mask), margin));
  return area(difference(eroded(dilated(mask, margin), margin + deepest_dent), mask)) == 0;
}

// The limbs that pass a test, not counting those that lie within another that does.
template <typename Predicate>
int count_limbs(const Survey& survey, Predicate passes) {
  std::vector<const Limb*> counted;
  for (const Limb& limb : survey.limbs) {
    const auto overlaps = [&](const Limb* other) {
      return holds(*other, limb) || holds(limb, *other);
    };
    if (passes(limb) && std::ranges::none_of(counted, overlaps)) {
      counted.push_back(&limb);
    }
  }
  return static_cast<int>(counted.size());
}

int add_joint(Plan& plan, Vec2 at, int parent) {
  const std::string name = "axis_" + std::to_string(plan.axis.size());
  plan.landmarks[name] = {at, seen_confidence};
  plan.axis.push_back({name, parent});
  return static_cast<int>(plan.axis.size()) - 1;
}

// A joint, and how far along its branch it lies.
struct Stop {
  float travelled = 0;
  int joint = 0;
};

// Where the branch needs joints: at its forks and its tip, and between those that are far apart.
std::vector<float> stops_along(const Survey& survey, int branch, int branch_count, float spacing) {
  const Path& path = survey.axis.branches[branch].path;
  std::vector<float> forks;
  for (int i = 0; i < branch_count; ++i) {
    if (survey.axis.branches[i].parent == branch) {
      forks.push_back(travel_to(path, survey.axis.branches[i].path.front()));
    }
  }
  std::ranges::sort(forks);
  forks.push_back(length(path));
  std::vector<float> stops;
  float last = 0;
  for (const float fork : forks) {
    if (fork - last < spacing / 3 && fork != forks.back()) {
      continue;
    }
    const int bones =
        std::clamp(static_cast<int>(std::lround((fork - last) / spacing)), 1, most_bones_in_a_row);
    for (int bone = 1; bone <= bones; ++bone) {
      stops.push_back(last + (fork - last) * bone / bones);
    }
    last = fork;
  }
  return stops;
}

Plan skeleton(const Survey& survey, int branch_count, float spacing) {
  Plan plan = {.kind = BodyKind::creature};
  add_joint(plan, survey.axis.root, -1);
  std::vector<std::vector<Stop>> stops(branch_count);
  for (int i = 0; i < branch_count; ++i) {
    const Branch& branch = survey.axis.branches[i];
    int joint = 0;
    if (branch.parent >= 0) {
      const float fork = travel_to(survey.axis.branches[branch.parent].path, branch.path.front());
      joint = std::ranges::min(stops[branch.parent], {}, [&](Stop stop) {
                return std::abs(stop.travelled - fork);
              }).joint;
    }
    stops[i].push_back({0, joint});
    for (const float travelled : stops_along(survey, i, branch_count, spacing)) {
      joint = add_joint(plan, point_along(branch.path, travelled), joint);
      stops[i].push_back({travelled, joint});
    }
  }
  return plan;
}

// A round body has no axis to speak of, so it gets a cross to sway and squash by.
Plan blob_skeleton(const Survey& survey) {
  Plan plan = {.kind = BodyKind::creature};
  const Vec2 root = survey.axis.root;
  add_joint(plan, root, -1);
  for (const Vec2 heading : {Vec2{0, -1}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{1, 0}}) {
    const float room = std::max(0.5F, reach(survey.silhouette, root, heading));
    add_joint(plan, root + heading * (0.8F * room), 0);
  }
  return plan;
}

}  // namespace

bool is_creature(const Survey& survey) {
  const Silhouette& silhouette = survey.silhouette;
  // A face makes a person of nearly anything that is cropped like a portrait.
  if (silhouette.cut_off_below) {
    return survey.head.evidence < 0.5F && is_blob(silhouette);
  }
  const int on_the_ground = count_limbs(survey, [&](const Limb& limb) {
    return limb.sole.y > silhouette.extent.bottom() - 0.08F * silhouette.extent.height &&
           limb.sole.y - limb.path.front().y > 3 * limb.radius;
  });
  const int below_the_head = count_limbs(survey, [&](const Limb& limb) {
    return length(limb.path) > std::max(4 * limb.radius, 0.12F * working_size) &&
           limb.path.front().y > survey.head.chin.y;
  });
  // A person may have a tail or a staff, and the better the face, the wider the body may be.
  const float aspect = bulk_aspect(silhouette);
  return (on_the_ground > 2 && aspect > (on_the_ground > 3 ? 0.8F : 1.1F)) || below_the_head > 5 ||
         aspect > 1.25F + 0.4F * survey.head.evidence || is_blob(silhouette);
}

Plan plan_creature(const Survey& survey) {
  // First the bones grow longer, then the last branches go, until there are few enough joints.
  float spacing = bone_length;
  for (auto count = static_cast<int>(survey.axis.branches.size()); count > 0;) {
    Plan plan = skeleton(survey, count, spacing);
    if (plan.axis.size() <= most_joints) {
      return plan.axis.size() >= 4 ? plan : blob_skeleton(survey);
    }
    if (spacing < 1.5F * bone_length) {
      spacing *= 1.1F;
    } else {
      --count;
    }
  }
  return blob_skeleton(survey);
}

}  // namespace pliant::planner
