// Bakes a geometry into blocks of skin and deform terms.
#include <algorithm>

#include "character/bake/stages.hpp"

namespace pliant {
namespace {

// The vertex in a lane of a block. The last block is filled up with the last vertex.
std::size_t vertex_in(const Geometry& geometry, std::uint32_t block, std::uint32_t lane) {
  return std::min<std::size_t>(block * block_size + lane, geometry.vertices.size() - 1);
}

// The bones that pull on a block, each with its weight in every lane.
std::map<int, BlockFloats> block_weights(const Geometry& geometry, std::uint32_t block,
                                         const Skeleton& skeleton) {
  std::map<int, BlockFloats> weights;
  for (std::uint32_t lane = 0; lane < block_size; ++lane) {
    const std::vector<Influence>& influences = geometry.weights[vertex_in(geometry, block, lane)];
    // A document's weights are rounded, and a sum just off 1 would pull towards the origin.
    float total = 0;
    for (const Influence& influence : influences) {
      total += influence.weight;
    }
    for (const Influence& influence : influences) {
      if (influence.weight > 0) {
        weights[skeleton.index_of.at(influence.bone)][lane] += influence.weight / total;
      }
    }
  }
  return weights;
}

void bake_block(const Geometry& geometry, std::uint32_t block, const Skeleton& skeleton,
                RigDraft& draft) {
  const std::uint32_t first_term = next_row(draft.skin_terms);
  for (const auto& [bone, weights] : block_weights(geometry, block, skeleton)) {
    const Affine to_bone = inverse(skeleton.rest[bone]);
    SkinTerm term = {.weight = weights};
    for (std::uint32_t lane = 0; lane < block_size; ++lane) {
      const Vec2 local = to_bone * geometry.vertices[vertex_in(geometry, block, lane)];
      term.x[lane] = local.x * weights[lane];
      term.y[lane] = local.y * weights[lane];
    }
    draft.skin_terms.push_back(term);
    draft.skin_bones.push_back(bone);
  }
  draft.blocks.push_back(rows_since(draft.skin_terms, first_term));
}

// The geometry's blocks are baked already, and say which bones carry each offset.
void bake_deform(const Geometry& geometry, Range blocks, const Deform& deform,
                 const Numbering& numbering, RigDraft& draft) {
  const std::uint32_t first_term = next_row(draft.deform_terms);
  for (std::uint32_t block = 0; block < blocks.count; ++block) {
    const Range skin_terms = draft.blocks[blocks.first + block];
    for (std::uint32_t i = skin_terms.first; i < skin_terms.end(); ++i) {
      DeformTerm term = {block, draft.skin_bones[i]};
      const Affine to_bone = inverse(numbering.skeleton.rest[term.bone]);
      for (std::uint32_t lane = 0; lane < block_size; ++lane) {
        const Vec2 local =
            transform_vector(to_bone, deform.offsets[vertex_in(geometry, block, lane)]);
        term.x[lane] = local.x * draft.skin_terms[i].weight[lane];
        term.y[lane] = local.y * draft.skin_terms[i].weight[lane];
      }
      if (term.x != BlockFloats{} || term.y != BlockFloats{}) {
        draft.deform_terms.push_back(term);
      }
    }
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
  for (std::uint32_t block = 0; block < row.blocks.count; ++block) {
    bake_block(geometry, block, numbering.skeleton, draft);
  }

  row.indices = {next_row(draft.indices), 3 * next_row(geometry.triangles)};
  for (const Triangle& triangle : geometry.triangles) {
    append(draft.indices, triangle);
  }

  row.edges = with_outline ? bake_outline(geometry, draft) : Range{};

  row.deforms = {next_row(draft.deforms), next_row(geometry.deforms)};
  for (const Deform& deform : geometry.deforms) {
    bake_deform(geometry, row.blocks, deform, numbering, draft);
  }
  draft.geometries.push_back(row);
}

}  // namespace pliant
