#include "runtime/draw_buffers.hpp"

#include <algorithm>
#include <utility>

namespace pliant {
namespace {

std::uint8_t to_byte(float fraction) {
  return static_cast<std::uint8_t>(std::floor(fraction * 255 + 0.5F));
}

// Each part has an even place. One that is moved lands on the odd place just past its new
// neighbour.
std::int32_t order_of(std::uint32_t part, float depth) {
  constexpr float max_depth = 1 << 20;
  const auto moved = static_cast<std::int32_t>(std::round(confine(depth, -max_depth, max_depth)));
  return 2 * (static_cast<std::int32_t>(part) + moved) + std::clamp(moved, -1, 1);
}

PartLook look_of(const RigData& rig, std::uint32_t part, std::span<const float> channels) {
  const auto values = read_channels<PartValues>(channels, rig.layout().part(part));
  const Range meshes = rig.parts[part].meshes;
  const auto variant = static_cast<std::int32_t>(confine(values.variant, -1, meshes.count));
  const float opacity = confine(values.opacity, 0, 1);
  if (opacity == 0 || variant < 0 || std::cmp_greater_equal(variant, meshes.count)) {
    return {};
  }
  const auto shade = [=](float value) { return to_byte(confine(value, 0, 1) * opacity); };
  return {static_cast<std::int32_t>(meshes.first) + variant,
          order_of(part, values.depth),
          {shade(values.red), shade(values.green), shade(values.blue), to_byte(opacity)}};
}

void append_mesh(const RigData& rig, DrawnPart& drawn, DrawBuffers& buffers) {
  const MeshRow& mesh = rig.meshes[buffers.looks[drawn.part].mesh];
  const GeometryRow& geometry = rig.geometries[mesh.geometry];
  drawn.geometry = mesh.geometry;
  drawn.vertices = {static_cast<std::uint32_t>(buffers.uvs.size()),
                    geometry.blocks.count * block_size};

  buffers.uvs.resize(drawn.vertices.end());
  std::ranges::copy(rig.uvs.subspan(mesh.first_uv, geometry.vertex_count),
                    buffers.uvs.begin() + drawn.vertices.first);

  if (buffers.commands.empty() || buffers.commands.back().page != mesh.page) {
    buffers.commands.push_back({mesh.page, static_cast<std::uint32_t>(buffers.indices.size())});
  }
  buffers.commands.back().index_count += geometry.indices.count;
  for (const std::uint32_t index : rows(rig.indices, geometry.indices)) {
    buffers.indices.push_back(drawn.vertices.first + index);
  }
}

void arrange_parts(const RigData& rig, DrawBuffers& buffers) {
  buffers.drawn.clear();
  for (std::uint32_t part = 0; part < buffers.looks.size(); ++part) {
    if (buffers.looks[part].mesh >= 0) {
      buffers.drawn.push_back({part});
    }
  }
  std::ranges::sort(buffers.drawn, {}, [&](const DrawnPart& drawn) {
    return std::pair(buffers.looks[drawn.part].order, drawn.part);
  });

  buffers.uvs.clear();
  buffers.indices.clear();
  buffers.commands.clear();
  for (DrawnPart& drawn : buffers.drawn) {
    append_mesh(rig, drawn, buffers);
  }
  buffers.positions.resize(buffers.uvs.size());
  buffers.colors.resize(buffers.uvs.size());
}

void paint_parts(DrawBuffers& buffers) {
  for (const DrawnPart& drawn : buffers.drawn) {
    std::ranges::fill(rows(std::span(buffers.colors), drawn.vertices),
                      buffers.looks[drawn.part].color);
  }
}

}  // namespace

DrawBuffers make_draw_buffers(const RigData& rig) {
  DrawBuffers buffers;
  buffers.looks.resize(rig.parts.size());
  buffers.drawn.reserve(rig.parts.size());
  buffers.positions.reserve(rig.capacity.vertices);
  buffers.uvs.reserve(rig.capacity.vertices);
  buffers.colors.reserve(rig.capacity.vertices);
  buffers.indices.reserve(rig.capacity.indices);
  buffers.commands.reserve(rig.parts.size());
  return buffers;
}

void update_draw_buffers(const RigData& rig, const SkinPose& pose, DrawBuffers& buffers) {
  bool rearranged = false;
  bool recolored = false;
  for (std::uint32_t part = 0; part < buffers.looks.size(); ++part) {
    const PartLook look = look_of(rig, part, pose.channels);
    const PartLook before = std::exchange(buffers.looks[part], look);
    rearranged |= look.mesh != before.mesh || look.order != before.order;
    recolored |= look.color != before.color;
  }
  if (rearranged) {
    arrange_parts(rig, buffers);
  }
  if (rearranged || recolored) {
    paint_parts(buffers);
    ++buffers.revision;
  }
  for (const DrawnPart& drawn : buffers.drawn) {
    skin(rig, rig.geometries[drawn.geometry], pose,
         buffers.positions.data() + drawn.vertices.first);
  }
}

}  // namespace pliant
