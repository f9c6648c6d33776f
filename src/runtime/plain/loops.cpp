// What runtime/wide does, one value at a time and to the same bits, for a build without Highway.
#include <algorithm>

#include "runtime/bones/batch.hpp"
#include "runtime/draw/cutting.hpp"
#include "runtime/skinning.hpp"

namespace pliant {

void skin(const RigData& rig, const GeometryRow& geometry, const SkinPose& pose, Vec2* positions) {
  skin_reference(rig, geometry, pose, positions);
}

std::size_t skin_meshes(const RigData& rig, std::span<const MeshSlot> slots, const SkinPose& pose,
                        Vec2* positions) {
  std::size_t count = 0;
  for (; count < slots.size() && slots[count].actor == slots.front().actor; ++count) {
    const MeshSlot& slot = slots[count];
    skin(rig, rig.geometries[rig.meshes[slot.mesh].geometry], pose, positions + slot.first_vertex);
  }
  return count;
}

void find_local_axes(const ChannelLayout& layout, const float* channels, std::span<Axes> axes) {
  for (std::size_t bone = 0; bone < axes.size(); ++bone) {
    const Affine local = to_affine(layout.read_bone({channels, layout.size()}, bone));
    axes[bone] = {local.x_axis, local.y_axis};
  }
}

void transform_bones(const Affine& outer, std::span<const Affine> matrices, Affine* results) {
  std::ranges::transform(matrices, results, [&](const Affine& matrix) { return outer * matrix; });
}

bool mask_holds(const Mask& mask, Vec2 point) {
  bool is_odd = false;
  for (const MaskEdges& edges : mask.edges) {
    for (std::size_t i = 0; i < MaskEdges::size; ++i) {
      is_odd ^= edges.top[i] <= point.y && point.y < edges.bottom[i] &&
                edges.from_x[i] + (point.y - edges.from_y[i]) * edges.run[i] > point.x;
    }
  }
  return is_odd;
}

std::uint32_t find_lines(const Mask& mask, const ClipCorner* triangle, const Bounds& box,
                         CutLine* lines) {
  std::uint32_t count = 0;
  for (const MaskEdges& edges : mask.edges) {
    for (std::size_t i = 0; i < MaskEdges::size; ++i) {
      const bool is_near = edges.left[i] <= box.max.x && box.min.x <= edges.right[i] &&
                           edges.top[i] <= box.max.y && box.min.y <= edges.bottom[i];
      if (!is_near) {
        continue;
      }
      const CutLine line = {{edges.from_x[i], edges.from_y[i]},
                            {edges.along_x[i], edges.along_y[i]},
                            edges.length[i]};
      const auto has_corner_on = [&](float side) {
        return std::any_of(triangle, triangle + 3, [&](const ClipCorner& corner) {
          return side * cross(line.along, corner.position - line.from) > on_line;
        });
      };
      if (has_corner_on(-1) && has_corner_on(1)) {
        lines[count++] = line;
      }
    }
  }
  return count;
}

}  // namespace pliant
