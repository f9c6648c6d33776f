#include "edit/general/bone_drag.hpp"

#include "character/lookup.hpp"

namespace pliant::edit {
namespace {

float& delta_in(Pose& pose, const Channel& channel, float neutral) {
  const auto found = std::ranges::find(pose, channel, &Delta::channel);
  return found != pose.end() ? found->value : pose.emplace_back(Delta{channel, neutral}).value;
}

}  // namespace

void drag_bone(const Character& character, const Preview& preview, const BoneDrag& drag,
               Pose& pose) {
  const Bone& bone = get_by_id(character.bones, drag.bone, "bone");
  const Affine to_parent =
      bone.parent.empty() ? Affine() : inverse(preview.bone_world(bone.parent));
  const Vec2 origin = preview.bone_world(bone.id).origin;
  const Vec2 before = transform_vector(to_parent, drag.from - origin);
  const Vec2 after = transform_vector(to_parent, drag.to - origin);
  if (drag.tool == DragTool::move) {
    delta_in(pose, {bone.id, Property::x}, 0) += after.x - before.x;
    delta_in(pose, {bone.id, Property::y}, 0) += after.y - before.y;
    return;
  }
  if (length(before) == 0 || length(after) == 0) {
    return;
  }
  if (drag.tool == DragTool::rotate) {
    delta_in(pose, {bone.id, Property::rotation}, 0) +=
        wrap_degrees(angle_of(after) - angle_of(before));
    return;
  }
  for (const Property scale : {Property::scale_x, Property::scale_y}) {
    delta_in(pose, {bone.id, scale}, 1) *= length(after) / length(before);
  }
}

}  // namespace pliant::edit
