#include "runtime/bones/program.hpp"

#include <algorithm>

namespace pliant {
namespace {

ConstraintValues values_of(const Armature& armature, std::uint32_t constraint) {
  return read_channels<ConstraintValues>(armature.channels,
                                         armature.rig.layout.channel<Property::mix>(constraint));
}

// IK needs those of the limits, wherever they are in the stack, so all are found first.
void find_mixes(const Armature& armature, const Wardrobe& wardrobe, bool springs_enabled,
                std::span<float> mixes) {
  const RigData& rig = armature.rig;
  const float strength = confine(armature.channels[rig.layout.channel<Property::strength>()], 0, 1);
  const auto is_worn = [&](std::uint32_t outfit) { return wardrobe.outfits.shown[outfit] != 0; };
  for (std::uint32_t i = 0; i < mixes.size(); ++i) {
    const ConstraintRow& row = rig.constraints[i];
    const bool is_on =
        (row.outfits.count == 0 || std::ranges::any_of(rows(rig.lists, row.outfits), is_worn)) &&
        (springs_enabled || row.solver != Solver::spring);
    const float mix = armature.channels[rig.layout.channel<Property::mix>(i)];
    mixes[i] = is_on ? confine(mix, 0, 1) * strength : 0;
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

// For the constraints that go towards a bone, or towards a point of the host's.
void pursue_target(const Stack& stack, const Job& job, const ConstraintRow& row,
                   const HostTarget* host_target, const Affine& placement) {
  const Armature& armature = stack.armature;
  if (host_target == nullptr && row.target < 0) {
    return;
  }
  const Affine target =
      host_target != nullptr
          ? in_character_space(*host_target, placement, root_above(armature, job.links[0].bone))
          : armature.matrices[row.target];
  if (row.solver == Solver::ik) {
    solve_ik(stack, job, armature.rig.iks[row.settings], target);
  } else if (const TransformRow& copy = armature.rig.transforms[row.settings]; copy.local == 0) {
    copy_in_world(armature, job, copy, target);
  } else {
    copy_locally(armature, job, copy,
                 host_target != nullptr
                     ? Transform{target.origin.x, target.origin.y, angle_of(target.x_axis)}
                     : armature.local(row.target));
  }
}

void run_constraint(const Stack& stack, std::uint32_t index, const Wardrobe& wardrobe,
                    const SpringWorld& world, Rigging& rigging) {
  const Armature& armature = stack.armature;
  const RigData& rig = armature.rig;
  const ConstraintRow& row = rig.constraints[index];
  const std::span<const LinkRow> links = rows(rig.links, row.links);
  const float mix = stack.mixes[index];
  if (row.solver == Solver::spring) {
    solve_spring(stack, links, mix, rig.springs[row.settings], world, rigging.chains[row.settings],
                 &rigging.spring_links[row.links.first]);
    return;
  }
  Job job = {links, values_of(armature, index)};
  job.values.mix = mix;
  if (row.solver == Solver::limit) {
    solve_limit(armature, job, rig.limits[row.settings]);
  } else if (row.solver != Solver::path) {
    const bool has_host_target = !rigging.targets.empty() && rigging.targets[index];
    pursue_target(stack, job, row, has_host_target ? &*rigging.targets[index] : nullptr,
                  world.placement);
  } else if (row.target >= 0) {
    const VariantRow* variant = shown_variant(rig, armature.channels, row.target);
    if (const MeshRow* mesh = variant != nullptr ? main_mesh(rig, wardrobe, *variant) : nullptr) {
      solve_path(stack, job, rig.paths[row.settings], rig.geometries[mesh->geometry]);
    }
  }
}

}  // namespace

Rigging make_rigging(const RigData& rig) {
  return {.chains = Buffer<SpringChain>(rig.springs.size()),
          .spring_links = Buffer<SpringLink>(rig.springs.empty() ? 0 : rig.links.size())};
}

void make_room_for_targets(const RigData& rig, Rigging& rigging) {
  if (rigging.targets.empty()) {
    rigging.targets = Buffer<std::optional<HostTarget>>(rig.constraints.size());
  }
}

void stop_springs(Rigging& rigging) {
  std::ranges::fill(rigging.chains, SpringChain{});
  rigging.clock.overhang = 0;
}

void run_bone_program(const Armature& armature, const Wardrobe& wardrobe, const Affine& placement,
                      float seconds, Rigging& rigging, Scratch scratch) {
  const RigData& rig = armature.rig;
  const std::span<float> mixes = scratch.take<float>(rig.constraints.size());
  find_mixes(armature, wardrobe, rigging.springs_enabled, mixes);
  const Stack stack = {armature, mixes, scratch};
  const SpringWorld world = spring_world(placement, rigging.wind, rigging.clock, seconds);
  for (std::uint32_t i = 0; i < mixes.size(); ++i) {
    const ConstraintRow& row = rig.constraints[i];
    place_bones(armature, row.placed_first);
    if (mixes[i] > 0) {
      run_constraint(stack, i, wardrobe, world, rigging);
    } else if (row.solver == Solver::spring) {
      rigging.chains[row.settings] = {};
    }
  }
  place_bones(armature, rig.whole[0].placed_last);
}

std::size_t scratch_for_bone_program(const RigData& rig) {
  const auto [links, path_points] = rig.solver_room;
  return Scratch::size_of<float>(rig.constraints.size()) +
         std::max(
             {scratch_for_ik(links), scratch_for_path(path_points), scratch_for_spring(links)});
}

}  // namespace pliant
