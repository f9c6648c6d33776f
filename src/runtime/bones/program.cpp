#include "runtime/bones/program.hpp"

#include <algorithm>

namespace pliant {
namespace {

void place_bones(const Armature& armature, Range list) {
  for (const std::uint32_t bone : rows(armature.rig.lists, list)) {
    place_bone(armature, bone);
  }
}

ConstraintValues values_of(const Armature& armature, std::uint32_t constraint) {
  return read_channels<ConstraintValues>(armature.channels,
                                         armature.rig.layout.channel(Property::mix, constraint));
}

// IK needs those of the limits, wherever they are in the stack, so all are found first.
void find_mixes(const Armature& armature, const Wardrobe& wardrobe, Rigging& rigging) {
  const RigData& rig = armature.rig;
  const float strength = confine(armature.channels[rig.layout.channel(Property::strength)], 0, 1);
  for (std::uint32_t i = 0; i < rig.constraints.size(); ++i) {
    const ConstraintRow& row = rig.constraints[i];
    const bool is_dressed = row.outfits.count == 0 ||
                            std::ranges::any_of(rows(rig.lists, row.outfits), [&](auto outfit) {
                              return wardrobe.outfits.shown[outfit] != 0;
                            });
    const bool is_on = is_dressed && (row.solver != Solver::spring || rigging.springs_enabled);
    rigging.mixes[i] = is_on ? confine(values_of(armature, i).mix, 0, 1) * strength : 0;
  }
}

// The root bone above a constraint's bones, unless it is one of them.
Affine root_above(const Armature& armature, std::uint32_t bone) {
  Affine root;
  for (std::int32_t above = armature.rig.bones[bone].parent; above >= 0;
       above = armature.rig.bones[above].parent) {
    root = armature.matrices[above];
  }
  return root;
}

// The host's target turns round with the character, so a slope has one angle whichever way it
// faces.
Affine in_character_space(const HostTarget& target, const Affine& placement, const Affine& root) {
  const Affine whole = placement * root;
  const bool is_upside_down = whole.x_axis.x > 0 && whole.y_axis.y < 0;
  const Vec2 along = direction(target.rotation) * (is_upside_down ? 1 : handedness(whole));
  const Affine to_character = inverse(placement);
  const Vec2 x_axis = normalized(transform_vector(to_character, along));
  return {x_axis, perpendicular(x_axis) * handedness(root), to_character * target.point};
}

// False if it has none.
bool find_target(const Armature& armature, const ConstraintRow& row,
                 const std::optional<HostTarget>& host_target, const Affine& placement, Job& job) {
  if (host_target) {
    job.target =
        in_character_space(*host_target, placement, root_above(armature, job.links[0].bone));
    job.target_local = {job.target.origin.x, job.target.origin.y, angle_of(job.target.x_axis)};
  } else if (row.target >= 0) {
    job.target = armature.matrices[row.target];
    job.target_local = armature.local(row.target);
  }
  return host_target || row.target >= 0;
}

void run_constraint(const Stack& stack, std::uint32_t index, const Wardrobe& wardrobe,
                    const SpringWorld& world, Rigging& rigging) {
  const Armature& armature = stack.armature;
  const RigData& rig = armature.rig;
  const ConstraintRow& row = rig.constraints[index];
  Job job = {rows(rig.links, row.links), values_of(armature, index)};
  job.values.mix = stack.mixes[index];
  const auto has_target = [&] {
    return find_target(armature, row, rigging.targets[index], world.placement, job);
  };

  if (row.solver == Solver::limit) {
    solve_limit(stack, job, rig.limits[row.settings]);
  } else if (row.solver == Solver::spring) {
    solve_spring(stack, job, rig.springs[row.settings], world, rigging.chains[index],
                 rows(std::span(rigging.spring_links), row.links));
  } else if (row.solver == Solver::ik && has_target()) {
    solve_ik(stack, job, rig.iks[row.settings]);
  } else if (row.solver == Solver::transform && has_target()) {
    solve_transform(stack, job, rig.transforms[row.settings]);
  } else if (row.solver == Solver::path && row.target >= 0) {
    const VariantRow* variant = shown_variant(rig, armature.channels, row.target);
    if (const MeshRow* mesh = variant != nullptr ? main_mesh(rig, wardrobe, *variant) : nullptr) {
      solve_path(stack, job, rig.paths[row.settings], rig.geometries[mesh->geometry]);
    }
  }
}

// The most vertices, with padding, in any mesh of a part.
std::size_t most_vertices(const RigData& rig, const PartRow& part) {
  std::size_t most = 0;
  for (const VariantRow& variant : rows(rig.variants, part.variants)) {
    for (const MeshRow& mesh : rows(rig.meshes, variant.meshes)) {
      most = std::max<std::size_t>(most, rig.geometries[mesh.geometry].blocks.count * block_size);
    }
  }
  return most;
}

}  // namespace

Rigging make_rigging(const RigData& rig) {
  std::size_t points = 0;
  std::size_t floats = 0;
  for (const ConstraintRow& row : rig.constraints) {
    const bool has_path = row.solver == Solver::path && row.target >= 0;
    const std::size_t path_points = has_path ? most_vertices(rig, rig.parts[row.target]) : 0;
    points = std::max({points, path_points, std::size_t{row.links.count} + 1});
    floats = std::max(
        {floats, path_points / 3 * samples_per_curve + 1, ik_floats_per_link * row.links.count});
  }
  Rigging rigging;
  rigging.targets.resize(rig.constraints.size());
  rigging.chains.resize(rig.constraints.size());
  rigging.mixes.resize(rig.constraints.size());
  rigging.spring_links.resize(rig.springs.empty() ? 0 : rig.links.size());
  rigging.floats.resize(floats);
  rigging.points.resize(points);
  return rigging;
}

void stop_springs(Rigging& rigging) {
  std::ranges::fill(rigging.chains, SpringChain{});
  rigging.clock.overhang = 0;
}

void run_bone_program(const Armature& armature, const Wardrobe& wardrobe, const Affine& placement,
                      float seconds, Rigging& rigging) {
  const RigData& rig = armature.rig;
  find_mixes(armature, wardrobe, rigging);
  const Stack stack = {armature, rigging.mixes, rigging.floats, rigging.points};
  const SpringWorld world = {placement, rigging.wind, advance_spring_clock(rigging.clock, seconds)};
  for (std::uint32_t i = 0; i < rig.constraints.size(); ++i) {
    place_bones(armature, rig.constraints[i].placed_first);
    if (rigging.mixes[i] > 0) {
      run_constraint(stack, i, wardrobe, world, rigging);
    } else {
      rigging.chains[i] = {};
    }
  }
  place_bones(armature, rig.whole[0].placed_last);
}

}  // namespace pliant
