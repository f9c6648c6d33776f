// Copies any share of each aspect of one bone's transform to others.
#include "runtime/bones/solvers.hpp"

namespace pliant {
namespace {

// Each aspect's mix, times the constraint's own.
Mixes shares_of(const ConstraintValues& values) {
  return {values.mix * values.mix_rotation, values.mix * values.mix_x,
          values.mix * values.mix_y,        values.mix * values.mix_scale_x,
          values.mix * values.mix_scale_y,  values.mix * values.mix_shear};
}

Transform copied_locally(Transform own, const Transform& target, const TransformRow& row,
                         const Mixes& shares) {
  const bool adds = row.relative != 0;
  const auto take = [adds](float& value, float wanted, float share) {
    value += (adds ? wanted : wanted - value) * share;
  };
  const auto take_angle = [adds](float& value, float wanted, float share) {
    value += (adds ? wanted : wrap_degrees(wanted - value)) * share;
  };
  const auto take_scale = [adds](float& value, float wanted, float share) {
    value += (adds ? value * (wanted - 1) : wanted - value) * share;
  };
  take_angle(own.rotation, target.rotation + row.offset_rotation, shares.rotation);
  take(own.x, target.x + row.offset.x, shares.x);
  take(own.y, target.y + row.offset.y, shares.y);
  take_scale(own.scale_x, target.scale_x + row.offset_scale.x, shares.scale_x);
  take_scale(own.scale_y, target.scale_y + row.offset_scale.y, shares.scale_y);
  take_angle(own.shear_y, target.shear_y + row.offset_shear, shares.shear);
  return own;
}

Vec2 rescaled(Vec2 axis, float wanted, float share, bool adds) {
  const float own = adds ? 1 : length(axis);
  return own > 0 ? axis * (1 + (wanted / own - 1) * share) : axis;
}

Affine copied_in_world(Affine own, const Affine& target, const TransformRow& row,
                       const Mixes& shares) {
  const bool adds = row.relative != 0;
  const float hand = handedness(target);  // offsets are mirrored with the target

  if (shares.rotation != 0) {
    const Vec2 turn = turn_towards(adds ? Vec2{1, 0} : own.x_axis, target.x_axis,
                                   row.offset_rotation * hand, shares.rotation);
    own.x_axis = rotated(own.x_axis, turn);
    own.y_axis = rotated(own.y_axis, turn);
  }
  const Vec2 move = target * row.offset - (adds ? Vec2{} : own.origin);
  own.origin += {move.x * shares.x, move.y * shares.y};
  if (shares.scale_x != 0) {
    own.x_axis =
        rescaled(own.x_axis, length(target.x_axis) + row.offset_scale.x, shares.scale_x, adds);
  }
  if (shares.scale_y != 0) {
    own.y_axis =
        rescaled(own.y_axis, length(target.y_axis) + row.offset_scale.y, shares.scale_y, adds);
  }
  if (shares.shear != 0) {
    const float opening = angle_between(target.x_axis, target.y_axis);
    const float own_opening = adds ? 90 : angle_between(own.x_axis, own.y_axis);
    const float shear = wrap_degrees(opening - own_opening) + row.offset_shear * hand;
    own.y_axis = rotated(own.y_axis, direction(shear * shares.shear));
  }
  return own;
}

// A link above this one has just moved.
void follow_link_above(const Armature& armature, const LinkRow& link, const TransformRow& row) {
  if (link.descends != 0 && row.at_once == 0) {
    place_bones(armature, link.between);
    place_bone(armature, link.bone);
  }
}

}  // namespace

void copy_in_world(const Armature& armature, const Job& job, const TransformRow& row,
                   const Affine& target) {
  const Mixes shares = shares_of(job.values);
  for (const LinkRow& link : job.links) {
    follow_link_above(armature, link, row);
    Affine& matrix = armature.matrices[link.bone];
    matrix = copied_in_world(matrix, target, row, shares);
    adopt_matrix(armature, link);
  }
}

void copy_locally(const Armature& armature, const Job& job, const TransformRow& row,
                  const Transform& target) {
  const Mixes shares = shares_of(job.values);
  for (const LinkRow& link : job.links) {
    follow_link_above(armature, link, row);
    armature.set_local(link.bone, copied_locally(armature.local(link.bone), target, row, shares));
    place_bone(armature, link.bone);
  }
}

}  // namespace pliant
