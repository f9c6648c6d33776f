#include "runtime/bones/solvers.hpp"

namespace pliant {

float limited(const LimitRotation& limit, float mix, float rotation) {
  const float half_range = (limit.max - limit.min) / 2;
  const float from_middle = wrap_degrees(rotation - (limit.min + half_range));
  return rotation + (confine(from_middle, -half_range, half_range) - from_middle) * mix;
}

bool set_limited_rotation(const Stack& stack, LinkRow link, float rotation) {
  const RigData& rig = stack.armature.rig;
  float& result = stack.armature.rotation(link.bone);
  result = link.limit < 0 ? rotation
                          : limited(rig.limits[rig.constraints[link.limit].settings],
                                    stack.mixes[link.limit], rotation);
  return result == rotation;
}

void solve_limit(const Stack& stack, const Job& job, const LimitRotation& limit) {
  for (const LinkRow link : job.links) {
    float& rotation = stack.armature.rotation(link.bone);
    rotation = limited(limit, job.values.mix, rotation);
    place_between(stack.armature, link);
    place_bone(stack.armature, link.bone);
  }
}

}  // namespace pliant
