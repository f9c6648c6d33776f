#include "runtime/skinning.hpp"

namespace pliant {

void skin_reference(const RigData& rig, const GeometryRow& geometry, const SkinPose& pose,
                    Vec2* positions) {
  for (std::uint32_t vertex = 0; vertex < geometry.blocks.count * block_size; ++vertex) {
    const Range terms = rig.blocks[geometry.blocks.first + vertex / block_size];
    const std::uint32_t lane = vertex % block_size;
    Vec2 sum = {-0.0F, -0.0F};  // adding to which changes no bit
    for (std::uint32_t i = terms.first; i < terms.end(); ++i) {
      const SkinTerm& term = rig.skin_terms[i];
      const Affine& bone = pose.bones[rig.skin_bones[i]];
      sum += transform_vector(bone, {term.x[lane], term.y[lane]}) + bone.origin * term.weight[lane];
    }
    positions[vertex] = sum;
  }

  for (const DeformRow& deform : rows(rig.deforms, geometry.deforms)) {
    const float weight = pose.channels[deform.channel];
    if (weight == 0) {
      continue;
    }
    for (const DeformTerm& term : rows(rig.deform_terms, deform.terms)) {
      for (std::uint32_t lane = 0; lane < block_size; ++lane) {
        const Vec2 offset = transform_vector(pose.bones[term.bone], {term.x[lane], term.y[lane]});
        positions[term.block * block_size + lane] += offset * weight;
      }
    }
  }
}

}  // namespace pliant
