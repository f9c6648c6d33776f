// Bakes a geometry into blocks of skin and deform terms.
#include <algorithm>
#include <utility>

#include "character/bake/stages.hpp"
#include "character/flat_weights.hpp"

namespace pliant {
namespace {

// An influence, and the lane of a skin term that it goes into.
struct LanePull {
  std::uint32_t term = 0;
  std::uint32_t lane = 0;
  std::size_t vertex = 0;
  std::size_t influence = 0;  // among those of all vertices
};

// Adds a term for each bone that pulls on a block, with a point in every lane, already times its
// weight there. The last block is filled up with the last vertex.
void bake_block(const FlatWeights& flat, std::uint32_t block, std::vector<LanePull>& pulls,
                RigDraft& draft) {
  const std::size_t first_pull = pulls.size();
  const std::uint32_t first_term = next_row(draft.skin_terms);
  auto& bones = draft.skin_bones;
  const auto place_of = [&](std::size_t influence) {
    return std::lower_bound(bones.begin() + first_term, bones.end(), flat.bones[influence]);
  };
  for (std::uint32_t lane = 0; lane < block_size; ++lane) {
    const auto vertex = std::min<std::size_t>(block * block_size + lane, flat.firsts.size() - 2);
    for (std::size_t i = flat.firsts[vertex]; i < flat.firsts[vertex + 1]; ++i) {
      if (flat.weights[i] > 0) {
        pulls.push_back({.lane = lane, .vertex = vertex, .influence = i});
        if (const auto at = place_of(i);
            at == bones.end() || std::cmp_not_equal(*at, flat.bones[i])) {
          bones.insert(at, flat.bones[i]);
        }
      }
    }
  }
  if (bones.size() == first_term) {
    bones.push_back(0);  // skinning takes every block to have a term
  }
  draft.skin_terms.resize(bones.size());
  for (LanePull& pull : std::span(pulls).subspan(first_pull)) {
    pull.term = static_cast<std::uint32_t>(place_of(pull.influence) - bones.begin());
    const float weight = flat.weights[pull.influence];
    SkinTerm& term = draft.skin_terms[pull.term];
    term.x[pull.lane] += flat.points[pull.influence].x * weight;
    term.y[pull.lane] += flat.points[pull.influence].y * weight;
    term.weight[pull.lane] += weight;
  }
  draft.blocks.push_back(rows_since(draft.skin_terms, first_term));
}

// A geometry whose blocks are baked. Its deforms have the same terms, less those that don't move.
struct BakedSkin {
  FlatWeights flat;
  Range blocks;
  std::vector<LanePull> pulls;
  std::vector<std::size_t> first_pulls = {0};  // of each block, and then their count
};

void bake_deform_block(const BakedSkin& skin, const Deform& deform, std::uint32_t block,
                       const Skeleton& skeleton, RigDraft& draft) {
  const auto offset_of = [&](const LanePull& pull) {
    return deform.offsets[deform.local ? pull.influence : pull.vertex];
  };
  const std::size_t first_pull = skin.first_pulls[block];
  const auto pulls =
      std::span(skin.pulls).subspan(first_pull, skin.first_pulls[block + 1] - first_pull);
  if (std::ranges::all_of(pulls, [&](const LanePull& pull) { return offset_of(pull) == Vec2{}; })) {
    return;
  }
  auto& terms = draft.deform_terms;
  const std::uint32_t first = next_row(terms);
  const Range skin_terms = draft.blocks[skin.blocks.first + block];
  for (const std::uint32_t bone : rows(std::span(draft.skin_bones), skin_terms)) {
    terms.push_back({block, bone});
  }
  for (const LanePull& pull : pulls) {
    auto& term = terms[first + pull.term - skin_terms.first];
    const Vec2 in_bone = deform.local
                             ? offset_of(pull)
                             : transform_vector(skeleton.to_bone[term.bone], offset_of(pull));
    term.x[pull.lane] += in_bone.x * skin.flat.weights[pull.influence];
    term.y[pull.lane] += in_bone.y * skin.flat.weights[pull.influence];
  }
  const auto is_still = [](const auto& term) {
    return term.x == BlockFloats{} && term.y == BlockFloats{};
  };
  terms.erase(std::remove_if(terms.begin() + first, terms.end(), is_still), terms.end());
}

void bake_deform(const BakedSkin& skin, const Deform& deform, const Numbering& numbering,
                 RigDraft& draft) {
  const std::uint32_t first_term = next_row(draft.deform_terms);
  for (std::uint32_t block = 0; block < skin.blocks.count; ++block) {
    bake_deform_block(skin, deform, block, numbering.skeleton, draft);
  }
  draft.deforms.push_back({channel_index(numbering, {deform.id, Property::weight}),
                           rows_since(draft.deform_terms, first_term)});
}

// A polygon's own edges, or else those that only one triangle has.
Range bake_outline(const Geometry& geometry, RigDraft& draft) {
  std::map<std::array<std::uint32_t, 2>, bool> is_on_outline;
  const auto add_loop = [&](auto corners) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const auto [low, high] = std::minmax({corners[i], corners[(i + 1) % corners.size()]});
      is_on_outline[{low, high}] ^= true;
    }
  };
  std::ranges::for_each(geometry.triangles, add_loop);
  if (geometry.triangles.empty()) {
    add_loop(std::views::iota(0U, next_row(geometry.vertices)));
  }
  const std::uint32_t first = next_row(draft.indices);
  for (const auto& [edge, counts] : is_on_outline) {
    if (counts) {
      append(draft.indices, edge);
    }
  }
  return rows_since(draft.indices, first);
}

}  // namespace

void bake_geometry(const Geometry& geometry, bool with_outline, const Numbering& numbering,
                   RigDraft& draft) {
  GeometryRow row = {.vertex_count = next_row(geometry.vertices)};

  row.blocks = {next_row(draft.blocks), blocks_for(row.vertex_count)};
  BakedSkin skin = {flatten_weights(geometry, numbering.skeleton), row.blocks};
  skin.pulls.reserve(skin.flat.bones.size());
  for (std::uint32_t block = 0; block < row.blocks.count; ++block) {
    bake_block(skin.flat, block, skin.pulls, draft);
    skin.first_pulls.push_back(skin.pulls.size());
  }

  row.indices = {next_row(draft.indices), 3 * next_row(geometry.triangles)};
  for (const Triangle& triangle : geometry.triangles) {
    append(draft.indices, triangle);
  }

  row.edges = with_outline ? bake_outline(geometry, draft) : Range{};

  row.deforms = {next_row(draft.deforms), next_row(geometry.deforms)};
  for (const Deform& deform : geometry.deforms) {
    bake_deform(skin, deform, numbering, draft);
  }
  draft.geometries.push_back(row);
}

}  // namespace pliant
