#include "runtime/bones/armature.hpp"

#ifndef PLIANT_WITHOUT_HIGHWAY
#include <hwy/highway.h>
#endif

namespace pliant {
namespace {

[[gnu::noinline]] void place_any_bone(const Armature& armature, std::size_t bone) {
  if (armature.body != nullptr && armature.namesakes[bone] >= 0) {
    armature.matrices[bone] = armature.body[armature.namesakes[bone]];
    return;
  }
  const Affine& parent = armature.parent_matrix(bone);
  const Inherit inherit = armature.inherit(bone);
  const Affine axes =
      inherited_axes(parent, inherit, inherit >= Inherit::no_scale ? armature.rotation(bone) : 0);
  const Affine local = armature.local_matrix(bone);
  armature.matrices[bone] = {transform_vector(axes, local.x_axis),
                             transform_vector(axes, local.y_axis), parent * local.origin};
}

#ifdef PLIANT_WITHOUT_HIGHWAY
void place_plain_bone(const Armature& armature, std::size_t bone) {
  armature.matrices[bone] = armature.parent_matrix(bone) * armature.local_matrix(bone);
}
#else
// Its parent's matrix times its local one, to the bits of place_any_bone(), in two vectors.
HWY_INLINE void place_plain_bone(const Armature& armature, std::size_t bone) {
  const Affine& outer = armature.parent_matrix(bone);
  Affine& result = armature.matrices[bone];
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::Full128<float> four;
  const hn::Full64<float> two;
  const auto both = hn::LoadU(four, &outer.x_axis.x);
  const auto x_axis = hn::ConcatLowerLower(four, both, both);
  const auto y_axis = hn::ConcatUpperUpper(four, both, both);
  const auto own = hn::LoadU(four, &armature.axes[bone].x_axis.x);
  const auto point = hn::LoadU(four, armature.positions + 2 * bone);
  const auto moved = x_axis * hn::DupEven(point) + y_axis * hn::DupOdd(point);
  const auto origin = hn::LowerHalf(two, moved) + hn::LoadU(two, &outer.origin.x);
  hn::StoreU(x_axis * hn::DupEven(own) + y_axis * hn::DupOdd(own), four, &result.x_axis.x);
  hn::StoreU(origin, two, &result.origin.x);
}
#endif

void set_axes(const Armature& armature, std::size_t bone, const Transform& local) {
  const Affine matrix = to_affine(local);
  armature.axes[bone] = {matrix.x_axis, matrix.y_axis};
}

}  // namespace

Transform caught_up(Transform behind, Lag lag, const Affine& parent, const Affine& matrix,
                    Inherit inherit) {
  if (lag == Lag::all) {
    return transform_for(parent, matrix, inherit, behind);
  }
  const Vec2 along = untransform_vector(parent, matrix.x_axis) * (behind.scale_x < 0 ? -1 : 1);
  if (lag == Lag::rotation && along != Vec2{}) {
    behind.rotation += wrap_degrees(angle_of(along) - behind.shear_x - behind.rotation);
  }
  return behind;
}

void Armature::set_local(std::size_t bone, const Transform& transform) const {
  rig.layout.write_bone(channels, bone, transform);
  lags[bone] = Lag::none;
  set_axes(*this, bone, transform);
}

void Armature::set_rotation(std::size_t bone, float rotation) const {
  Transform transform = local(bone);
  transform.rotation = rotation;
  set_local(bone, transform);
}

void Armature::write_axes_to_channels(std::size_t bone) const {
  const Transform behind = rig.layout.read_bone(channels, bone);
  rig.layout.write_bone(channels, bone,
                        caught_up(behind, lags[bone], {}, local_matrix(bone), Inherit::all));
  lags[bone] = Lag::none;
}

void place_bone(const Armature& armature, std::size_t bone) {
  if (armature.body == nullptr && armature.inherits_all(bone)) {
    place_plain_bone(armature, bone);
  } else {
    place_any_bone(armature, bone);
  }
}

void place_bones(const Armature& armature, std::span<const std::uint32_t> bones) {
  // A copy that no store of a matrix can touch, and that can so stay in registers.
  const Armature rows = armature;
  if (rows.body != nullptr) {
    std::ranges::for_each(bones, [&](std::size_t bone) { place_any_bone(armature, bone); });
    return;
  }
  for (const std::size_t bone : bones) {
    if (rows.inherits_all(bone)) [[likely]] {
      place_plain_bone(rows, bone);
    } else {
      place_any_bone(armature, bone);
    }
  }
}

void set_bone_matrix(const Armature& armature, std::size_t bone, const Affine& matrix) {
  armature.matrices[bone] = matrix;
  const Affine& parent = armature.parent_matrix(bone);
  if (const Inherit inherit = armature.inherit(bone); inherit != Inherit::all) {
    armature.set_local(bone, transform_for(parent, matrix, inherit, armature.local(bone)));
  } else if (!is_flat(parent)) {
    const Axes axes = {untransform_vector(parent, matrix.x_axis),
                       untransform_vector(parent, matrix.y_axis)};
    armature.set_position(bone, untransform_vector(parent, matrix.origin - parent.origin));
    armature.axes[bone] = axes;
    armature.lags[bone] = Lag::all;
  }
}

Vec2 turn_needed(const Armature& armature, std::size_t bone, Vec2 from, Vec2 to) {
  const Affine& parent = armature.parent_matrix(bone);
  const Affine axes =
      armature.inherits_all(bone) ? parent : turning_axes(parent, armature.inherit(bone));
  return turn_between(untransform_vector(axes, from), untransform_vector(axes, to));
}

}  // namespace pliant
