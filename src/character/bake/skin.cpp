// Bakes a geometry into blocks of skin and deform terms.
#include <algorithm>

#include "character/bake/stages.hpp"

namespace pliant {
namespace {

// The vertex in a lane of a block. The last block is filled up with the last vertex.
std::size_t vertex_in(const Geometry& geometry, std::uint32_t block, std::uint32_t lane) {
  return std::min<std::size_t>(block * block_size + lane, geometry.vertices.size() - 1);
}

// For each vertex, where its influences start among those of all.
std::vector<std::size_t> first_influences(const Geometry& geometry) {
  std::vector<std::size_t> firsts = {0};
  for (const std::vector<Influence>& influences : geometry.weights) {
    firsts.push_back(firsts.back() + influences.size());
  }
  return firsts;
}

// The bones that pull on a block, each with a point in every lane, already times its weight there.
// `point_of` is given a vertex, the number of one of its influences, and the way into that bone.
std::map<int, SkinTerm> block_terms(const Geometry& geometry, std::uint32_t block,
                                    const Skeleton& skeleton, const auto& point_of) {
  std::map<int, SkinTerm> terms;
  for (std::uint32_t lane = 0; lane < block_size; ++lane) {
    const std::size_t vertex = vertex_in(geometry, block, lane);
    const std::vector<Influence>& influences = geometry.weights[vertex];
    // A document's weights are rounded, and a sum just off 1 would pull towards the origin.
    float total = 0;
    for (const Influence& influence : influences) {
      total += influence.weight;
    }
    for (std::size_t i = 0; i < influences.size(); ++i) {
      if (const float weight = influences[i].weight / total; weight > 0) {
        const int bone = skeleton.index_of.at(influences[i].bone);
        const Vec2 point = point_of(vertex, i, inverse(skeleton.rest[bone])) * weight;
        SkinTerm& term = terms[bone];
        term.x[lane] += point.x;
        term.y[lane] += point.y;
        term.weight[lane] += weight;
      }
    }
  }
  return terms;
}

void bake_block(const Geometry& geometry, std::uint32_t block, const Skeleton& skeleton,
                RigDraft& draft) {
  const auto point_of = [&](std::size_t vertex, std::size_t influence, const Affine& to_bone) {
    return geometry.weights[vertex][influence].local.value_or(to_bone * geometry.vertices[vertex]);
  };
  const std::uint32_t first_term = next_row(draft.skin_terms);
  for (const auto& [bone, term] : block_terms(geometry, block, skeleton, point_of)) {
    draft.skin_terms.push_back(term);
    draft.skin_bones.push_back(bone);
  }
  draft.blocks.push_back(rows_since(draft.skin_terms, first_term));
}

void bake_deform(const Geometry& geometry, const Deform& deform, const Numbering& numbering,
                 RigDraft& draft) {
  const std::vector<std::size_t> firsts = first_influences(geometry);
  const auto offset_of = [&](std::size_t vertex, std::size_t influence, const Affine& to_bone) {
    return deform.local ? deform.offsets[firsts[vertex] + influence]
                        : transform_vector(to_bone, deform.offsets[vertex]);
  };
  const std::uint32_t first_term = next_row(draft.deform_terms);
  for (std::uint32_t block = 0; block < blocks_for(next_row(geometry.vertices)); ++block) {
    for (const auto& [bone, term] : block_terms(geometry, block, numbering.skeleton, offset_of)) {
      if (term.x != BlockFloats{} || term.y != BlockFloats{}) {
        draft.deform_terms.push_back({block, static_cast<std::uint32_t>(bone), term.x, term.y});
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
    bake_deform(geometry, deform, numbering, draft);
  }
  draft.geometries.push_back(row);
}

}  // namespace pliant
