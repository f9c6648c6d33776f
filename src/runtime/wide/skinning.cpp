// Skinning with a vertex in each lane. It does the operations of skinning_reference.cpp in the same
// order, so every vector width gives the same bits.
#include "runtime/skinning.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/wide/skinning.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/wide/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pliant::HWY_NAMESPACE {
namespace {

constexpr std::size_t vectors_per_block = block_size / lane_count;

// A block's vertices, or its first ones, in so many vectors of each coordinate.
template <std::size_t Vectors>
struct Block {
  Floats x[Vectors];  // NOLINT(modernize-avoid-c-arrays): a template drops a vector's attributes
  Floats y[Vectors];  // NOLINT(modernize-avoid-c-arrays)
};

template <std::size_t Vectors>
HWY_INLINE Block<Vectors> turned(const Affine& bone, const BlockFloats& xs, const BlockFloats& ys) {
  Block<Vectors> block;
  for (std::size_t i = 0; i < Vectors; ++i) {
    const Floats x = load(&xs[i * lane_count]);
    const Floats y = load(&ys[i * lane_count]);
    block.x[i] = x * all(bone.x_axis.x) + y * all(bone.y_axis.x);
    block.y[i] = x * all(bone.x_axis.y) + y * all(bone.y_axis.y);
  }
  return block;
}

template <std::size_t Vectors>
HWY_INLINE Block<Vectors> pull_of(const SkinTerm& term, const Affine& bone) {
  Block block = turned<Vectors>(bone, term.x, term.y);
  for (std::size_t i = 0; i < Vectors; ++i) {
    const Floats weight = load(&term.weight[i * lane_count]);
    block.x[i] += weight * all(bone.origin.x);
    block.y[i] += weight * all(bone.origin.y);
  }
  return block;
}

// The rig's tables, in registers: every store of a vector could be to the rig, for all that the
// compiler knows, and it would load them again.
struct Skinner {
  const Range* blocks;
  const SkinTerm* terms;
  const std::uint32_t* term_bones;
  const Affine* bones;

  Skinner(const RigData& rig, const SkinPose& pose)
      : blocks(rig.blocks.data()),
        terms(rig.skin_terms.data()),
        term_bones(rig.skin_bones.data()),
        bones(pose.bones.data()) {}

  template <std::size_t Vectors>
  HWY_INLINE void skin_block(const Range& pulls, Vec2* positions) const {
    const SkinTerm* term = terms + pulls.first;
    const std::uint32_t* bone = term_bones + pulls.first;
    const std::uint32_t* const end = bone + pulls.count;
    Block sum = pull_of<Vectors>(*term, bones[*bone]);
    while (++bone != end) {
      const Block pull = pull_of<Vectors>(*++term, bones[*bone]);
      for (std::size_t i = 0; i < Vectors; ++i) {
        sum.x[i] += pull.x[i];
        sum.y[i] += pull.y[i];
      }
    }
    for (std::size_t i = 0; i < Vectors; ++i) {
      hn::StoreInterleaved2(sum.x[i], sum.y[i], tag, &positions[i * lane_count].x);
    }
    // The rest is padding: copies of the last vertex.
    for (std::size_t i = Vectors; i < vectors_per_block; ++i) {
      hn::StoreInterleaved2(hn::Broadcast<3>(sum.x[0]), hn::Broadcast<3>(sum.y[0]), tag,
                            &positions[i * lane_count].x);
    }
  }

  HWY_INLINE void skin_blocks(const GeometryRow& geometry, Vec2* positions) const {
    // Where a vector holds half a block, a quad needs only one.
    const bool ends_in_half = lane_count == 4 && (geometry.vertex_count - 1) % block_size < 4;
    const Range* block = blocks + geometry.blocks.first;
    for (const Range* end = block + geometry.blocks.count - (ends_in_half ? 1 : 0); block != end;
         ++block) {
      skin_block<vectors_per_block>(*block, positions);
      positions += block_size;
    }
    if (ends_in_half) {
      skin_block<1>(*block, positions);
    }
  }
};

HWY_INLINE void deform_block(const DeformTerm& term, const Affine& bone, Floats weight,
                             Vec2* positions) {
  const Block offsets = turned<vectors_per_block>(bone, term.x, term.y);
  for (std::size_t i = 0; i < vectors_per_block; ++i) {
    float* const pairs = &positions[i * lane_count].x;
    const Floats x = offsets.x[i] * weight;
    const Floats y = offsets.y[i] * weight;
    hn::StoreU(load(pairs) + hn::InterleaveWholeLower(tag, x, y), tag, pairs);
    hn::StoreU(load(pairs + lane_count) + hn::InterleaveWholeUpper(tag, x, y), tag,
               pairs + lane_count);
  }
}

HWY_NOINLINE void apply_deforms(const RigData& rig, Range deforms, const SkinPose& pose,
                                Vec2* positions) {
  const Affine* const bones = pose.bones.data();
  for (const DeformRow& deform : rows(rig.deforms, deforms)) {
    const float weight = pose.channels[deform.channel];
    if (weight == 0) {
      continue;
    }
    for (const DeformTerm& term : rows(rig.deform_terms, deform.terms)) {
      deform_block(term, bones[term.bone], all(weight), positions + term.block * block_size);
    }
  }
}

void skin_geometry(const RigData& rig, const GeometryRow& geometry, const SkinPose& pose,
                   Vec2* positions) {
  Skinner(rig, pose).skin_blocks(geometry, positions);
  apply_deforms(rig, geometry.deforms, pose, positions);
}

std::size_t skin_run(const RigData& rig, std::span<const MeshSlot> slots, const SkinPose& pose,
                     Vec2* positions) {
  const Skinner skinner(rig, pose);
  const MeshRow* const meshes = rig.meshes.data();
  const GeometryRow* const geometries = rig.geometries.data();
  const std::uint32_t actor = slots.front().actor;
  auto slot = slots.begin();
  for (; slot != slots.end() && slot->actor == actor; ++slot) {
    const GeometryRow& geometry = geometries[meshes[slot->mesh].geometry];
    skinner.skin_blocks(geometry, positions + slot->first_vertex);
    if (geometry.deforms.count > 0) {
      apply_deforms(rig, geometry.deforms, pose, positions + slot->first_vertex);
    }
  }
  return slot - slots.begin();
}

}  // namespace
}  // namespace pliant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pliant {

HWY_EXPORT(skin_geometry);
HWY_EXPORT(skin_run);

void skin(const RigData& rig, const GeometryRow& geometry, const SkinPose& pose, Vec2* positions) {
  HWY_DYNAMIC_DISPATCH(skin_geometry)(rig, geometry, pose, positions);
}

std::size_t skin_meshes(const RigData& rig, std::span<const MeshSlot> slots, const SkinPose& pose,
                        Vec2* positions) {
  return HWY_DYNAMIC_DISPATCH(skin_run)(rig, slots, pose, positions);
}

}  // namespace pliant
#endif
