#include "runtime/bones/armature.hpp"

#include <cmath>

namespace pliant {
namespace {

bool ignores_scale(Inherit inherit) { return inherit >= Inherit::no_scale; }

bool is_flat(const Affine& m) { return !std::isnormal(cross(m.x_axis, m.y_axis)); }

// The axes in which a bone's rotation gives the direction of its x axis.
Affine turning_axes(const Armature& armature, std::uint32_t bone) {
  const Inherit inherit = armature.inherit(bone);
  const Affine parent = armature.parent_matrix(bone);
  return ignores_scale(inherit) ? parent : inherited_axes(parent, inherit, 0);
}

}  // namespace

Affine inherited_axes(const Affine& parent, Inherit inherit, float rotation) {
  if (inherit == Inherit::all) {
    return {parent.x_axis, parent.y_axis};
  }
  if (inherit == Inherit::only_position) {
    return {};
  }
  if (inherit == Inherit::no_rotation) {
    // The parent's scale still works along the parent's own axes.
    const float width = length(parent.x_axis);
    const float height =
        width > 0 ? std::abs(cross(parent.x_axis, parent.y_axis)) / width : length(parent.y_axis);
    const Vec2 along = width > 0 ? parent.x_axis / width : normalized(perpendicular(parent.y_axis));
    const Vec2 across = perpendicular(along);
    return {along * (width * along.x) + across * (height * across.x),
            along * (width * along.y) + across * (height * across.y)};
  }
  // The bone points where its parent's scale takes it, but keeps its own size and shape.
  const Vec2 own = direction(rotation);
  const Vec2 carried = normalized(transform_vector(parent, own));
  const Vec2 along = carried == Vec2{} ? own : carried;
  const Vec2 across =
      perpendicular(along) * (inherit == Inherit::no_scale ? handedness(parent) : 1);
  return {along * own.x - across * own.y, along * own.y + across * own.x};
}

Affine bone_matrix(const Affine& parent, const Transform& local, Inherit inherit) {
  if (inherit == Inherit::all) {
    return parent * to_affine(local);
  }
  Affine matrix = inherited_axes(parent, inherit, local.rotation) * to_affine(local);
  matrix.origin = parent * Vec2{local.x, local.y};
  return matrix;
}

void place_bone(const Armature& armature, std::uint32_t bone) {
  if (!armature.body.empty() && armature.namesakes[bone] >= 0) {
    armature.matrices[bone] = armature.body[armature.namesakes[bone]];
    return;
  }
  armature.matrices[bone] =
      bone_matrix(armature.parent_matrix(bone), armature.local(bone), armature.inherit(bone));
}

void set_bone_matrix(const Armature& armature, std::uint32_t bone, const Affine& matrix) {
  armature.matrices[bone] = matrix;
  const Affine parent = armature.parent_matrix(bone);
  if (is_flat(parent)) {
    return;  // no local transform gives this matrix
  }
  // Several do otherwise. This one keeps the sign of scale_x, and the rotation's whole turns.
  Transform local = armature.local(bone);
  const float x_sign = local.scale_x < 0 ? -1 : 1;
  const Vec2 along =
      transform_vector(inverse(turning_axes(armature, bone)), matrix.x_axis) * x_sign;
  if (along != Vec2{}) {
    local.rotation += wrap_degrees(angle_of(along) - local.rotation);
  }
  const Affine axes =
      inverse(inherited_axes(parent, armature.inherit(bone), local.rotation)) * matrix;
  const float y_sign = x_sign * handedness(axes);
  const Vec2 position = inverse(parent) * matrix.origin;
  local.x = position.x;
  local.y = position.y;
  local.scale_x = x_sign * length(axes.x_axis);
  local.scale_y = y_sign * length(axes.y_axis);
  local.shear_x = 0;
  local.shear_y = angle_between(perpendicular(direction(local.rotation)), axes.y_axis * y_sign);
  armature.set_local(bone, local);
}

float turn_needed(const Armature& armature, std::uint32_t bone, Vec2 from, Vec2 to) {
  const Affine to_local = inverse(turning_axes(armature, bone));
  return angle_between(transform_vector(to_local, from), transform_vector(to_local, to));
}

}  // namespace pliant
