// Skinning with a vertex in each lane. It does the operations of skinning_reference.cpp in the same
// order, so every vector width gives the same bits.
#include "runtime/skinning.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/skinning.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pliant::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, block_size>;
using Floats = hn::Vec<Tag>;
constexpr Tag tag;

HWY_INLINE Floats times(Floats values, float factor) {
  return hn::Mul(values, hn::Set(tag, factor));
}

// One row of a matrix, times a vector in each lane.
HWY_INLINE Floats row_times(float of_x, float of_y, Floats x, Floats y) {
  return hn::Add(times(x, of_x), times(y, of_y));
}

HWY_INLINE void skin_block(const RigData& rig, Range terms, const Affine* bones, Vec2* block) {
  for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(tag)) {
    Floats sum_x = hn::Zero(tag);
    Floats sum_y = hn::Zero(tag);
    for (std::uint32_t i = terms.first; i < terms.end(); ++i) {
      const SkinTerm& term = rig.skin_terms[i];
      const Affine& bone = bones[rig.skin_bones[i]];
      const Floats x = hn::LoadU(tag, &term.x[lane]);
      const Floats y = hn::LoadU(tag, &term.y[lane]);
      const Floats weight = hn::LoadU(tag, &term.weight[lane]);
      const Floats turned_x = row_times(bone.x_axis.x, bone.y_axis.x, x, y);
      const Floats turned_y = row_times(bone.x_axis.y, bone.y_axis.y, x, y);
      sum_x = hn::Add(sum_x, hn::Add(turned_x, times(weight, bone.origin.x)));
      sum_y = hn::Add(sum_y, hn::Add(turned_y, times(weight, bone.origin.y)));
    }
    hn::StoreInterleaved2(sum_x, sum_y, tag, &block[lane].x);
  }
}

HWY_INLINE void deform_block(const DeformTerm& term, const Affine& bone, float weight,
                             Vec2* block) {
  for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(tag)) {
    const Floats x = hn::LoadU(tag, &term.x[lane]);
    const Floats y = hn::LoadU(tag, &term.y[lane]);
    Floats sum_x;
    Floats sum_y;
    hn::LoadInterleaved2(tag, &block[lane].x, sum_x, sum_y);
    sum_x = hn::Add(sum_x, times(row_times(bone.x_axis.x, bone.y_axis.x, x, y), weight));
    sum_y = hn::Add(sum_y, times(row_times(bone.x_axis.y, bone.y_axis.y, x, y), weight));
    hn::StoreInterleaved2(sum_x, sum_y, tag, &block[lane].x);
  }
}

void skin_geometry(const RigData& rig, const GeometryRow& geometry, const SkinPose& pose,
                   Vec2* positions) {
  Vec2* block = positions;
  for (const Range terms : rows(rig.blocks, geometry.blocks)) {
    skin_block(rig, terms, pose.bones.data(), block);
    block += block_size;
  }

  for (const DeformRow& deform : rows(rig.deforms, geometry.deforms)) {
    const float weight = pose.channels[deform.channel];
    if (weight == 0) {
      continue;
    }
    for (const DeformTerm& term : rows(rig.deform_terms, deform.terms)) {
      deform_block(term, pose.bones[term.bone], weight, positions + term.block * block_size);
    }
  }
}

}  // namespace
}  // namespace pliant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pliant {

HWY_EXPORT(skin_geometry);

void skin(const RigData& rig, const GeometryRow& geometry, const SkinPose& pose, Vec2* positions) {
  HWY_DYNAMIC_DISPATCH(skin_geometry)(rig, geometry, pose, positions);
}

}  // namespace pliant
#endif
