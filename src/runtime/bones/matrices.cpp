#include "runtime/bones/matrices.hpp"

namespace pliant {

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

Affine turning_axes(const Affine& parent, Inherit inherit) {
  return inherit >= Inherit::no_scale ? parent : inherited_axes(parent, inherit, 0);
}

Transform transform_for(const Affine& parent, const Affine& matrix, Inherit inherit,
                        Transform near) {
  if (is_flat(parent)) {
    return near;
  }
  const float x_sign = near.scale_x < 0 ? -1 : 1;
  const Vec2 along = untransform_vector(turning_axes(parent, inherit), matrix.x_axis) * x_sign;
  if (along != Vec2{}) {
    near.rotation += wrap_degrees(angle_of(along) - near.rotation);
  }
  const Affine axes = inverse(inherited_axes(parent, inherit, near.rotation)) * matrix;
  const float y_sign = x_sign * handedness(axes);
  const Vec2 position = untransform_vector(parent, matrix.origin - parent.origin);
  return {.x = position.x,
          .y = position.y,
          .rotation = near.rotation,
          .scale_x = x_sign * length(axes.x_axis),
          .scale_y = y_sign * length(axes.y_axis),
          .shear_y = angle_between(perpendicular(direction(near.rotation)), axes.y_axis * y_sign)};
}

}  // namespace pliant
