#include "rigger/planner/creature.hpp"

#include <algorithm>

#include "pixels/rect.hpp"

namespace pliant::planner {
namespace {

constexpr std::size_t most_joints = 30;
constexpr float bone_length = 0.16F * working_size;
constexpr int most_bones_in_a_row = 3;

// The width of the body's bulk over its height. Thin parts, such as outstretched arms, count
// little.
float bulk_aspect(const Silhouette& silhouette) {
  Vec2 spread = {1, 1};
  for (int y = 0; y < silhouette.depth.height; ++y) {
    for (int x = 0; x < silhouette.depth.width; ++x) {
      const Vec2 offset = pixel_centre(x, y) - silhouette.core;
      spread += Vec2{offset.x * offset.x, offset.y * offset.y} * silhouette.depth.at(x, y);
    }
  }
  return std::sqrt(spread.x / spread.y);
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
  if (survey.head.evidence == 0) {
    return true;
  }
  if (silhouette.cut_off_below) {
    return false;
  }
  const auto long_limbs = std::ranges::count_if(survey.limbs, [&](const Limb& limb) {
    return length(limb.path) > 4 * limb.radius && limb.path.front().y > survey.head.chin.y;
  });
  return bulk_aspect(silhouette) > 1.1F || long_limbs > 5 || survey.axis.branches.empty();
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
