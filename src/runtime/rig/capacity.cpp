#include "runtime/rig/capacity.hpp"

#include <algorithm>
#include <utility>

namespace pliant {
namespace {

// Clipping makes new corners wherever a mask's edge meets a triangle's. This many for each
// triangle and each edge holds all but contrived shapes; those make the buffers grow.
constexpr std::uint64_t corners_per_crossing = 6;

// Takes from `other` whatever is larger.
void widen(Capacity& capacity, const Capacity& other) {
  capacity.meshes = std::max(capacity.meshes, other.meshes);
  capacity.vertices = std::max(capacity.vertices, other.vertices);
  capacity.indices = std::max(capacity.indices, other.indices);
}

void add(Capacity& capacity, const Capacity& other) {
  capacity.meshes += other.meshes;
  capacity.vertices += other.vertices;
  capacity.indices += other.indices;
}

std::uint64_t most_edges(const RigData& rig, const PartRow& part) {
  std::uint64_t edges = 0;
  for (const VariantRow& variant : rows(rig.variants, part.variants)) {
    for (const MeshRow& mesh : rows(rig.meshes, variant.meshes)) {
      edges = std::max<std::uint64_t>(edges, rig.geometries[mesh.geometry].edges.count / 2);
    }
  }
  return edges;
}

// For each part, the most edges of a mesh that clips it while the parts are in their usual order.
Buffer<std::uint64_t> clipping_edges(const RigData& rig) {
  Buffer<std::uint64_t> edges(rig.parts.size());
  for (std::size_t first = 0; first < rig.parts.size(); ++first) {
    for (const VariantRow& variant : rows(rig.variants, rig.parts[first].variants)) {
      for (const MeshRow& mesh : rows(rig.meshes, variant.meshes)) {
        const std::size_t end =
            std::cmp_greater(mesh.clips_until, first) ? mesh.clips_until + 1 : edges.size();
        for (std::size_t part = first + 1; mesh.clips_until >= 0 && part < end; ++part) {
          edges[part] =
              std::max<std::uint64_t>(edges[part], rig.geometries[mesh.geometry].edges.count / 2);
        }
      }
    }
  }
  return edges;
}

// One mesh that replaces, and every extra one.
Capacity variant_capacity(const RigData& rig, const VariantRow& variant, std::uint64_t mask_edges) {
  Capacity replacing;
  Capacity extras;
  for (const MeshRow& mesh : rows(rig.meshes, variant.meshes)) {
    const GeometryRow& geometry = rig.geometries[mesh.geometry];
    const std::uint64_t corners =
        mask_edges == 0 ? 0 : corners_per_crossing * (geometry.indices.count / 3 + mask_edges);
    const Capacity own = {.meshes = 1,
                          .vertices = std::uint64_t{geometry.blocks.count} * block_size + corners,
                          .indices = geometry.indices.count + 3 * corners};
    if (mesh.extra != 0) {
      add(extras, own);
    } else {
      widen(replacing, own);
    }
  }
  add(replacing, extras);
  return replacing;
}

std::uint64_t events_of(const RigData& rig) {
  std::uint64_t events =
      std::uint64_t{events_of_a_layer(rig)} * rig.layers.size() + rig.ambient.size();
  for (const PoseRow& pose : rig.poses) {
    events += pose.cues.count;
  }
  return events;
}

// With padding.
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

std::size_t events_of_a_layer(const RigData& rig) {
  std::size_t most_cues = 0;
  for (const ClipRow& clip : rig.clips) {
    most_cues = std::max<std::size_t>(most_cues, clip.cues.count);
  }
  return most_cues + 2;
}

Capacity capacity_of(const RigData& rig) {
  Capacity total = {.channels = (std::uint64_t{rig.layout.size()} + rig.parameters.size()) *
                                    (rig.layers.size() + 1) +
                                rig.links.size() + rig.poses.size() + rig.expressions.size(),
                    .events = events_of(rig)};
  const Buffer<std::uint64_t> clipping = clipping_edges(rig);
  for (const PartRow& part : rig.parts) {
    const std::uint64_t mask_edges =
        part.mask < 0 ? clipping[&part - rig.parts.data()] : most_edges(rig, rig.parts[part.mask]);
    Capacity largest;
    for (const VariantRow& variant : rows(rig.variants, part.variants)) {
      widen(largest, variant_capacity(rig, variant, mask_edges));
    }
    add(total, largest);
  }
  for (const GeometryRow& geometry : rig.geometries) {
    total.mask_edges = std::max<std::uint64_t>(total.mask_edges, geometry.edges.count / 2);
  }
  for (const PropRow& prop : rig.props) {
    const Capacity& inner = rig.prop_rigs[prop.rig].data().capacity;
    add(total, inner);
    total.actors += inner.actors;
    total.channels += inner.channels;
    total.events += inner.events;
    total.mask_edges = std::max(total.mask_edges, inner.mask_edges);
  }
  return total;
}

SolverRoom solver_room_of(const RigData& rig) {
  SolverRoom room;
  for (const ConstraintRow& row : rig.constraints) {
    room.links = std::max<std::size_t>(room.links, row.links.count);
    if (row.solver == Solver::path && row.target >= 0) {
      room.path_points = std::max(room.path_points, most_vertices(rig, rig.parts[row.target]));
    }
  }
  return room;
}

bool is_affordable(const Capacity& capacity) {
  return capacity.actors <= 1 << 12 && capacity.channels <= 1 << 24 && capacity.meshes <= 1 << 20 &&
         capacity.vertices <= 1 << 22 && capacity.indices <= 1 << 25 &&
         capacity.mask_edges <= 1 << 20;
}

}  // namespace pliant
