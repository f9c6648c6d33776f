// Binds meshes to bones that stand somewhere else, or moves them along.
#include "edit/bones/refit.hpp"
#include "edit/mesh/art_map.hpp"
#include "edit/posed.hpp"
#include "geometry/rounding.hpp"

namespace pliant::edit {
namespace {

// What becomes of one bone's share of a geometry.
struct Handover {
  std::string heir;
  Affine motion;       // in the world
  Affine local;        // from the bone's old space to the heir's new one
  bool moves = false;  // in the world
  bool slips = false;  // against its bone
};

using Handovers = std::map<std::string, Handover, std::less<>>;

Handovers handovers_of(const Geometry& geometry, const Refit& change, const RestPose& after) {
  Handovers handovers;
  for (const std::vector<Influence>& influences : geometry.weights) {
    for (const auto& [bone, weight, local] : influences) {
      if (handovers.contains(bone)) {
        continue;
      }
      const std::string& heir = change.heir_of(bone);
      if (heir.empty()) {
        throw Error("the picture would have no bone left to hang on", "add another bone first");
      }
      const Affine motion = change.motion ? change.motion(geometry, bone) : Affine();
      const Affine wanted = motion * change.before.at(bone).world;
      const Affine& now = after.at(heir).world;
      handovers[bone] = {heir, motion, inverse(now) * wanted, !is_same_place(motion, {}),
                         !is_same_place(wanted, now) && !is_flat(now)};
    }
  }
  return handovers;
}

bool is_wholly_local(const Geometry& geometry) {
  return std::ranges::all_of(geometry.weights, [](const std::vector<Influence>& influences) {
    return std::ranges::all_of(influences,
                               [](const Influence& each) { return each.local.has_value(); });
  });
}

// The mean of the motions. Influences without a point of their own decide, if `for_vertex` is set.
Affine blended_motion(const std::vector<Influence>& influences, const Handovers& handovers,
                      bool for_vertex) {
  const auto is_plain = [](const Influence& each) { return !each.local && each.weight > 0; };
  const bool only_plain = for_vertex && std::ranges::any_of(influences, is_plain);
  Affine sum = {{}, {}, {}};
  float total = 0;
  for (const Influence& influence : influences) {
    const float weight = only_plain && !is_plain(influence) ? 0 : influence.weight;
    const Affine& motion = handovers.at(influence.bone).motion;
    sum = {sum.x_axis + motion.x_axis * weight, sum.y_axis + motion.y_axis * weight,
           sum.origin + motion.origin * weight};
    total += weight;
  }
  return {sum.x_axis / total, sum.y_axis / total, sum.origin / total};
}

// Vertices that stand in for uvs, and place nothing, stay where they are. So a limb of a sheet
// moves by one line of the file, and a revised sheet can still replace its mesh.
void move_vertices(Character& character, Geometry& geometry, const Handovers& handovers) {
  std::vector<std::pair<Mesh*, std::vector<Vec2>>> without_uvs;
  bool has_uvs = false;
  for (Mesh* mesh : meshes_on(character, geometry)) {
    if (!mesh->art.empty()) {
      has_uvs = has_uvs || !mesh->uvs.empty();
      if (mesh->uvs.empty()) {
        without_uvs.emplace_back(mesh, uvs_of(character, *mesh));
      }
    }
  }
  if (!has_uvs && is_wholly_local(geometry)) {
    return;
  }
  for (auto& [mesh, uvs] : without_uvs) {
    if (!has_uvs || !mesh->geometry.empty()) {  // else it goes on taking its leader's
      mesh->uvs = std::move(uvs);
    }
  }
  for (std::size_t i = 0; i < geometry.vertices.size(); ++i) {
    Vec2& vertex = geometry.vertices[i];
    vertex = rounded(blended_motion(geometry.weights[i], handovers, true) * vertex, 3);
  }
}

void refit_deform(Deform& deform, const Geometry& geometry, const Handovers& handovers,
                  bool moves) {
  auto offset = deform.offsets.begin();
  for (const std::vector<Influence>& influences : geometry.weights) {
    if (deform.local) {
      for (const Influence& influence : influences) {
        const Handover& handover = handovers.at(influence.bone);
        *offset = handover.slips ? rounded(transform_vector(handover.local, *offset), 3) : *offset;
        ++offset;
      }
    } else if (moves) {
      *offset = rounded(transform_vector(blended_motion(influences, handovers, false), *offset), 3);
      ++offset;
    }
  }
}

// Adds one influence's offset to the new list of each local deform, or mixes it into that of its
// twin, which lies `back` places from the end.
void carry_offsets(const Geometry& geometry, std::size_t place, std::ptrdiff_t back, float share,
                   std::vector<std::vector<Vec2>>& offsets) {
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    if (geometry.deforms[i].local && back == 0) {
      offsets[i].push_back(geometry.deforms[i].offsets[place]);
    } else if (geometry.deforms[i].local) {
      Vec2& offset = offsets[i].end()[-back];
      offset = mix(offset, geometry.deforms[i].offsets[place], share);
    }
  }
}

// Where a vertex now has one bone twice, the two become one, with their offsets in local deforms.
void merge_twin_influences(Geometry& geometry, const RestPose& after) {
  std::vector<std::vector<Vec2>> offsets(geometry.deforms.size());
  std::size_t place = 0;
  for (std::size_t vertex = 0; vertex < geometry.vertices.size(); ++vertex) {
    std::vector<Influence> merged;
    for (const Influence& influence : geometry.weights[vertex]) {
      const auto twin = std::ranges::find(merged, influence.bone, &Influence::bone);
      const bool is_new = twin == merged.end();
      const float both = is_new ? 0 : twin->weight + influence.weight;
      const float share = both > 0 ? influence.weight / both : 0;
      carry_offsets(geometry, place++, merged.end() - twin, share, offsets);
      if (is_new) {
        merged.push_back(influence);
        continue;
      }
      if (twin->local || influence.local) {
        const Vec2 plain = inverse(after.at(twin->bone).world) * geometry.vertices[vertex];
        twin->local =
            rounded(mix(twin->local.value_or(plain), influence.local.value_or(plain), share), 3);
      }
      twin->weight = rounded(both, 6);
    }
    geometry.weights[vertex] = std::move(merged);
  }
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    if (geometry.deforms[i].local) {
      geometry.deforms[i].offsets = std::move(offsets[i]);
    }
  }
}

void hand_over_influences(Geometry& geometry, const Handovers& handovers) {
  for (std::vector<Influence>& influences : geometry.weights) {
    for (Influence& influence : influences) {
      const Handover& handover = handovers.at(influence.bone);
      if (influence.local && handover.slips) {
        influence.local = rounded(handover.local * *influence.local, 3);
      }
      influence.bone = handover.heir;
    }
  }
}

}  // namespace

void refit_geometries(Character& character, const Refit& change, const RestPose& after) {
  for (Geometry& geometry : character.geometries) {
    const Handovers handovers = handovers_of(geometry, change, after);
    const bool moves =
        std::ranges::any_of(handovers, [](const auto& each) { return each.second.moves; });
    if (moves) {
      move_vertices(character, geometry, handovers);
    }
    for (Deform& deform : geometry.deforms) {
      refit_deform(deform, geometry, handovers, moves);
    }
    hand_over_influences(geometry, handovers);
    if (std::ranges::any_of(handovers,
                            [](const auto& each) { return each.first != each.second.heir; })) {
      merge_twin_influences(geometry, after);
    }
  }
}

}  // namespace pliant::edit
