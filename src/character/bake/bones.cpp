// Bakes the skeleton, the constraints, and the program that says which bones to place when.
#include <algorithm>

#include "character/bake/stages.hpp"
#include "character/names.hpp"

namespace pliant {
namespace {

// Twins get their parents' names in front, as many as it takes to tell them apart.
std::vector<std::string> unique_names(const Skeleton& skeleton) {
  std::vector<std::string> names(skeleton.bones.size());
  std::ranges::transform(skeleton.bones, names.begin(),
                         [](const Bone* bone) { return name_of(*bone); });
  std::vector<int> next_ancestor = skeleton.parents;
  for (bool grew = true; grew;) {
    std::map<std::string, int> uses;
    for (const std::string& name : names) {
      ++uses[name];
    }
    grew = false;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (uses[names[i]] > 1 && next_ancestor[i] >= 0) {
        names[i] = name_of(*skeleton.bones[next_ancestor[i]]) + "/" + names[i];
        next_ancestor[i] = skeleton.parents[next_ancestor[i]];
        grew = true;
      }
    }
  }
  return names;
}

template <typename Row>
void set_solver(ConstraintRow& row, Solver solver, std::vector<Row>& table, const Row& settings) {
  row.solver = solver;
  row.settings = next_row(table);
  table.push_back(settings);
}

void set_mixes(ConstraintValues& values, const Mixes& mixes) {
  values = {values.mix,    mixes.rotation, mixes.x,    mixes.y,
            mixes.scale_x, mixes.scale_y,  mixes.shear};
}

// Gives a constraint its solver, that solver's settings, and its channels' rest values.
struct RuleBaker {
  RigDraft& draft;
  ConstraintRow& row;
  ConstraintValues& values;
  Vec2 last_tip;

  void operator()(const Ik& ik) const {
    set_solver(row, Solver::ik, draft.iks,
               {last_tip, ik.solver, ik.uniform, ik.match_rotation, ik.aligned});
    values.softness = ik.softness;
    values.bend = ik.bend;
    values.stretch = ik.stretch ? 1 : 0;
    values.compress = ik.compress ? 1 : 0;
  }
  void operator()(const LookAt& look) const {
    set_solver(row, Solver::ik, draft.iks, {direction(-look.offset)});
  }
  void operator()(const LimitRotation& limit) const {
    set_solver(row, Solver::limit, draft.limits, limit);
  }
  void operator()(const CopyRotation& copy) const {
    (*this)(CopyTransform{.mixes = {1, 0, 0, 0, 0, 0}, .offset_rotation = copy.offset});
  }
  void operator()(const CopyPosition& copy) const {
    (*this)(CopyTransform{.mixes = {0, 1, 1, 0, 0, 0}, .offset = copy.offset});
  }
  void operator()(const CopyTransform& copy) const {
    set_solver(row, Solver::transform, draft.transforms,
               {copy.offset, copy.offset_rotation, copy.offset_scale, copy.offset_shear, copy.local,
                copy.relative, copy.at_once});
    set_mixes(values, copy.mixes);
  }
  void operator()(const FollowPath& path) const {
    set_solver(row, Solver::path, draft.paths,
               {path.closed, path.spacing_mode, path.turn, path.offset_rotation,
                path.position_in_pixels, path.rough, append(draft.stops, path.lengths)});
    set_mixes(values, path.mixes);
    values.position = path.position;
    values.spacing = path.spacing;
  }
  void operator()(const Spring& spring) const {
    set_solver(row, Solver::spring, draft.springs,
               {spring, spring.slide != Vec2{}, spring.wind != Vec2{},
                direction(std::min(spring.limit, 180.0F))});
  }
};

// For each bone, the first constraint that limits its rotation, or -1.
std::vector<std::int32_t> find_limits(const Numbering& numbering) {
  std::vector<std::int32_t> limits(numbering.skeleton.bones.size(), -1);
  for (const Constraint& constraint : numbering.character->constraints | std::views::reverse) {
    if (std::holds_alternative<LimitRotation>(constraint.rule)) {
      for (const std::string& bone : constraint.bones) {
        limits[numbering.index(Kind::bone, bone)] =
            numbering.optional_index(Kind::constraint, constraint.id);
      }
    }
  }
  return limits;
}

LinkRow link_for(std::uint32_t bone, std::span<const std::uint32_t> all, std::int32_t limit,
                 RigDraft& draft) {
  std::vector<std::uint32_t> between;
  for (std::int32_t above = draft.bones[bone].parent; above >= 0;
       above = draft.bones[above].parent) {
    if (std::ranges::count(all, static_cast<std::uint32_t>(above)) > 0) {
      return {bone, limit, append(draft.lists, between | std::views::reverse), 1};
    }
    between.push_back(above);
  }
  return {bone, limit};
}

void bake_constraint(const Constraint& constraint, std::span<const std::int32_t> limits,
                     const Numbering& numbering, RigDraft& draft) {
  const bool is_path = std::holds_alternative<FollowPath>(constraint.rule);
  ConstraintRow row = {
      .name = add_name(draft, constraint.id),
      .links = {next_row(draft.links), next_row(constraint.bones)},
      .target = numbering.optional_index(is_path ? Kind::part : Kind::bone, constraint.target),
      .outfits = add_list(draft, numbering, Kind::outfit, constraint.outfits)};
  std::vector<std::uint32_t> bones(constraint.bones.size());
  std::ranges::transform(constraint.bones, bones.begin(),
                         [&](const std::string& id) { return numbering.index(Kind::bone, id); });
  if (!is_path) {
    std::ranges::sort(bones);  // parents first; only on a path does their order mean anything
  }
  for (const std::uint32_t bone : bones) {
    draft.links.push_back(link_for(bone, bones, limits[bone], draft));
  }
  ConstraintValues values = {.mix = constraint.mix};
  std::visit(RuleBaker{draft, row, values, draft.bones[draft.links.back().bone].tip},
             constraint.rule);
  set_rest(draft, numbering.layout.channel(Property::mix, next_row(draft.constraints)), values);
  draft.constraints.push_back(row);
}

// For each bone, whether the constraint reads its matrix.
std::vector<bool> bones_read_by(const ConstraintRow& row, const Numbering& numbering,
                                const RigDraft& draft) {
  std::vector<bool> is_read(draft.bones.size());
  for (const LinkRow link : rows(std::span(draft.links), row.links)) {
    is_read[link.bone] = true;
  }
  if (row.target >= 0 && row.solver != Solver::path) {
    is_read[row.target] = true;
  } else if (row.target >= 0) {
    for (const VariantMeshes& variant : numbering.variants[row.target]) {
      for (const Mesh* mesh : variant.meshes) {
        const Geometry& path =
            numbering.character->geometries[numbering.geometry_of(*mesh, variant)];
        for (const Influence& influence : path.weights | std::views::join) {
          is_read[numbering.index(Kind::bone, influence.bone)] = true;
        }
      }
    }
  }
  return is_read;
}

// Lists those of the wanted bones and their ancestors that are stale, parents first.
Range place_stale(std::vector<bool> wanted, std::vector<bool>& stale, RigDraft& draft) {
  for (std::size_t bone = wanted.size(); bone-- > 0;) {
    if (wanted[bone] && draft.bones[bone].parent >= 0) {
      wanted[draft.bones[bone].parent] = true;
    }
  }
  const std::uint32_t first = next_row(draft.lists);
  for (std::uint32_t bone = 0; bone < wanted.size(); ++bone) {
    if (wanted[bone] && stale[bone]) {
      draft.lists.push_back(bone);
      stale[bone] = false;
    }
  }
  return rows_since(draft.lists, first);
}

// A solver leaves its own bones placed, and their other descendants stale.
void mark_stale_after(const ConstraintRow& row, std::vector<bool>& stale, const RigDraft& draft) {
  std::vector<bool> moved(stale.size());
  for (const LinkRow& link : rows(std::span(draft.links), row.links)) {
    moved[link.bone] = true;
  }
  for (std::size_t bone = 0; bone < stale.size(); ++bone) {
    const std::int32_t parent = draft.bones[bone].parent;
    if (parent >= 0 && moved[parent] && !moved[bone]) {
      moved[bone] = true;
      stale[bone] = true;
    }
  }
}

// Goes through the program backwards, noting whose local transforms are still to be used.
void mark_final_links(RigDraft& draft) {
  std::vector<bool> is_used(draft.bones.size());
  const auto use = [&](Range list) {
    for (const std::uint32_t bone : rows(std::span(draft.lists), list)) {
      is_used[bone] = true;
    }
  };
  use(draft.whole[0].placed_last);
  for (const ConstraintRow& row : draft.constraints | std::views::reverse) {
    for (LinkRow& link : rows(std::span(draft.links), row.links) | std::views::reverse) {
      link.is_final = is_used[link.bone] ? 0 : 1;
      is_used[link.bone] = true;
      use(link.between);
    }
    if (row.solver == Solver::transform && row.target >= 0 &&
        draft.transforms[row.settings].local != 0) {
      is_used[row.target] = true;
    }
    use(row.placed_first);
  }
}

// Bones are placed as late as can be, so that most are placed only once.
void bake_program(const Numbering& numbering, RigDraft& draft) {
  std::vector<bool> stale(draft.bones.size(), true);
  for (ConstraintRow& row : draft.constraints) {
    row.placed_first = place_stale(bones_read_by(row, numbering, draft), stale, draft);
    mark_stale_after(row, stale, draft);
  }
  draft.whole[0].placed_last = place_stale(std::vector<bool>(stale.size(), true), stale, draft);
}

}  // namespace

void bake_bones(const Numbering& numbering, RigDraft& draft) {
  const Skeleton& skeleton = numbering.skeleton;
  const std::vector<std::string> names = unique_names(skeleton);
  for (std::uint32_t i = 0; i < skeleton.bones.size(); ++i) {
    const Bone& bone = *skeleton.bones[i];
    const Range name = add_name(draft, names[i]);
    const auto own_size = static_cast<std::uint32_t>(name_of(bone).size());
    draft.bones.push_back(
        {name, {name.end() - own_size, own_size}, skeleton.parents[i], skeleton.tips[i]});
    draft.rest_values[numbering.layout.channel(Property::inherit, i)] =
        static_cast<float>(bone.inherit);
    numbering.layout.write_bone(draft.rest_values, i, bone.rest);
  }
  const std::vector<std::int32_t> limits = find_limits(numbering);
  for (const Constraint& constraint : numbering.character->constraints) {
    bake_constraint(constraint, limits, numbering, draft);
  }
  bake_program(numbering, draft);
  mark_final_links(draft);
}

}  // namespace pliant
