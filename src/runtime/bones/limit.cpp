#include "runtime/bones/solvers.hpp"

namespace pliant {

float limited(const LimitRotation& limit, float mix, float rotation) {
  const float half_range = (limit.max - limit.min) / 2;
  const float from_middle = wrap_degrees(rotation - (limit.min + half_range));
  return rotation + (confine(from_middle, -half_range, half_range) - from_middle) * mix;
}

bool set_limited_rotation(const Stack& stack, const LinkRow& link, float rotation) {
  const RigData& rig = stack.armature.rig;
  const float allowed = link.limit < 0 ? rotation
                                       : limited(rig.limits[rig.constraints[link.limit].settings],
                                                 stack.mixes[link.limit], rotation);
  stack.armature.set_rotation(link.bone, allowed);
  return allowed == rotation;
}

void solve_limit(const Armature& armature, const Job& job, const LimitRotation& limit) {
  for (const LinkRow& link : job.links) {
    armature.set_rotation(link.bone, limited(limit, job.values.mix, armature.rotation(link.bone)));
    place_bones(armature, link.between);
    place_bone(armature, link.bone);
  }
}

}  // namespace pliant
