#include "runtime/draw/buffers.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "runtime/actor_state.hpp"
#include "runtime/draw/arrange.hpp"
#include "runtime/draw/clipping.hpp"
#include "runtime/skinning.hpp"

namespace pliant {
namespace {

// A slot's rows.
struct SlotRows {
  const ActorState& actor;
  const RigData& rig;
  const MeshRow& mesh;
  const GeometryRow& geometry;
};

SlotRows rows_of(const MeshSlot& slot, const DrawBuffers& buffers) {
  const ActorState& actor = *buffers.actors[slot.actor];
  const RigData& rig = actor.data();
  const MeshRow& mesh = rig.meshes[slot.mesh];
  return {actor, rig, mesh, rig.geometries[mesh.geometry]};
}

Rgba multiplied(Rgba part, Rgba own) {
  const auto times = [](unsigned one, unsigned other) {
    return static_cast<std::uint8_t>((one * other + 127) / 255);
  };
  return {times(part.r, own.r), times(part.g, own.g), times(part.b, own.b), times(part.a, own.a)};
}

void paint(const MeshSlot& slot, const SlotRows& own, DrawBuffers& buffers) {
  constexpr Rgba untinted = {255, 255, 255, 255};
  const Rgba of_part = own.actor.appearance.looks[slot.part].color;
  std::array<std::uint32_t, block_size> block = {};
  block.fill(std::bit_cast<std::uint32_t>(
      own.mesh.color == untinted ? of_part : multiplied(of_part, own.mesh.color)));
  Rgba* const colors = &buffers.colors[slot.first_vertex];
  for (std::uint32_t i = 0, count = own.geometry.blocks.count; i < count; ++i) {
    std::memcpy(static_cast<void*>(colors + i * block_size), &block, sizeof block);
  }
}

void paint_recolored(DrawBuffers& buffers, std::uint32_t slots, std::uint64_t parts) {
  for (const MeshSlot& slot : std::span(buffers.slots).first(slots)) {
    if ((parts & part_bit(slot.part)) != 0) {
      paint(slot, rows_of(slot, buffers), buffers);
    }
  }
}

// Gives the slots from `first` on their vertices, with all but their positions.
void lay_out_vertices(DrawBuffers& buffers, std::uint32_t first) {
  std::uint32_t count = 0;
  if (first > 0) {
    const MeshSlot& before = buffers.slots[first - 1];
    count = before.first_vertex + rows_of(before, buffers).geometry.blocks.count * block_size;
  }
  for (MeshSlot& slot : std::span(buffers.slots).subspan(first)) {
    const SlotRows own = rows_of(slot, buffers);
    slot.first_vertex = count;
    count += own.geometry.blocks.count * block_size;
    Vec2* const uvs = &buffers.uvs[slot.first_vertex];
    if (own.mesh.page < 0) {
      std::fill(uvs, &buffers.uvs[count], Vec2{});
    } else if (own.geometry.vertex_count > 0) {
      std::fill_n(&buffers.uvs[count - block_size], block_size, Vec2{});
      std::copy_n(&own.rig.uvs[own.mesh.first_uv], own.geometry.vertex_count, uvs);
    }
    paint(slot, own, buffers);
  }
  buffers.skinned_count = count;
}

void skin_slots(DrawBuffers& buffers) {
  std::span<const MeshSlot> left = buffers.slots;
  while (!left.empty()) {
    const ActorState& actor = *buffers.actors[left.front().actor];
    left = left.subspan(
        skin_meshes(actor.data(), left, {actor.placed, actor.channels}, buffers.positions.data()));
  }
}

// Writes the indices of the slots from `first` on.
void write_indices(DrawBuffers& buffers, std::uint32_t first, Scratch scratch) {
  buffers.indices.resize(first > 0 ? buffers.slots[first - 1].indices.end() : 0);
  std::int32_t last_mask = -1;
  Mask mask;
  for (MeshSlot& slot : std::span(buffers.slots).first(buffers.visible_count).subspan(first)) {
    const SlotRows own = rows_of(slot, buffers);
    const std::span<const std::uint32_t> indices = rows(own.rig.indices, own.geometry.indices);
    slot.indices.first = static_cast<std::uint32_t>(buffers.indices.size());
    if (slot.mask < 0) {
      copy_indices(indices, slot.first_vertex, buffers.indices.extend(indices.size()));
    } else {
      if (std::exchange(last_mask, slot.mask) != slot.mask) {
        const MeshSlot& masking = buffers.slots[slot.mask];
        mask =
            prepare_mask(&buffers.positions[masking.first_vertex],
                         rows(own.rig.indices, rows_of(masking, buffers).geometry.edges), scratch);
      }
      append_clipped(mask, indices, slot.first_vertex, buffers);
    }
    slot.indices.count = static_cast<std::uint32_t>(buffers.indices.size()) - slot.indices.first;
  }
}

DrawCommand command_of(const MeshSlot& slot, const SlotRows& own) {
  Rgba dark = own.actor.appearance.looks[slot.part].dark;
  if (dark != Rgba{}) {
    // A mesh's own colour fades the dark colour, but doesn't tint it.
    const std::uint8_t alpha = own.mesh.color.a;
    dark = multiplied(dark, {alpha, alpha, alpha});
  }
  return {static_cast<std::uint32_t>(own.mesh.page), slot.indices.first, slot.indices.count,
          own.rig.parts[slot.part].blend, dark};
}

void write_commands(DrawBuffers& buffers) {
  Buffer<DrawCommand>& commands = buffers.commands;
  commands.clear();
  buffers.groups.clear();
  buffers.group_owners.clear();
  const ActorState* group = nullptr;
  for (const MeshSlot& slot : std::span(buffers.slots).first(buffers.visible_count)) {
    if (slot.indices.count == 0) {
      continue;
    }
    const SlotRows own = rows_of(slot, buffers);
    const DrawCommand command = command_of(slot, own);
    const bool changes_group = std::exchange(group, own.actor.appearance.group) != group;
    if (!changes_group && !commands.empty() && are_drawn_alike(commands.back(), command)) {
      commands.back().index_count += command.index_count;
      continue;
    }
    if (group != nullptr) {
      if (changes_group) {
        buffers.groups.push_back({static_cast<std::uint32_t>(commands.size())});
        buffers.group_owners.push_back(group);
      }
      ++buffers.groups.back().command_count;
    }
    commands.push_back(command);
  }
}

}  // namespace

DrawnMesh DrawBuffers::drawn(std::size_t slot) const {
  const MeshSlot& own = slots[slot];
  const SlotRows found = rows_of(own, *this);
  return {&found.actor,
          &found.mesh,
          own.part,
          own.mask,
          {own.first_vertex, found.geometry.vertex_count},
          slot < visible_count ? own.indices : Range{}};
}

void make_room_to_draw(const Capacity& capacity, DrawBuffers& buffers) {
  // What every frame touches comes first, so that it lies beside the rest of the actor.
  buffers.slots.reserve(capacity.meshes);
  buffers.positions.reserve(capacity.vertices);
  buffers.uvs.reserve(capacity.vertices);
  buffers.colors.reserve(capacity.vertices);
  buffers.indices.reserve(capacity.indices);
  buffers.commands.reserve(capacity.meshes);
  // A prop's meshes can be spread among its host's, and each run is then a group.
  const std::size_t groups = capacity.actors > 1 ? capacity.meshes : 1;
  buffers.groups.reserve(groups);
  buffers.group_owners.reserve(groups);
}

std::size_t draw_list_bytes(const Actor& actor) {
  const DrawBuffers& buffers = ActorState::of(actor).tree_output().buffers;
  return buffers.positions.bytes_reserved() + buffers.uvs.bytes_reserved() +
         buffers.colors.bytes_reserved() + buffers.indices.bytes_reserved() +
         buffers.commands.bytes_reserved() + buffers.groups.bytes_reserved();
}

void draw_tree(DrawBuffers& buffers, Scratch scratch) {
  bool rearranged = false;
  std::uint64_t recolored = 0;
  for (ActorState* actor : buffers.actors) {
    rearranged |= std::exchange(actor->appearance.rearranged, false);
    recolored |= std::exchange(actor->appearance.recolored, 0);
  }
  // The slots before the first that has changed keep their vertices and indices.
  auto kept = static_cast<std::uint32_t>(buffers.slots.size());
  if (rearranged) {
    kept = arrange_meshes(buffers, scratch);
    lay_out_vertices(buffers, kept);
  }
  buffers.resize_vertices(buffers.skinned_count);
  if (recolored != 0) {
    paint_recolored(buffers, kept, recolored);
  }
  skin_slots(buffers);

  const bool has_masks = buffers.first_masked < buffers.visible_count;
  if (rearranged || has_masks) {
    write_indices(buffers, std::min(kept, buffers.first_masked), scratch);
    write_commands(buffers);
  }
  if (rearranged || recolored != 0 || has_masks) {
    ++buffers.revision;
  }
  for (std::size_t i = 0; i < buffers.groups.size(); ++i) {
    const ActorState& owner = *buffers.group_owners[i];
    buffers.groups[i].opacity = owner.opacity;
    buffers.groups[i].outline = {outline_width(owner), owner.outline.color};
  }
}

std::size_t scratch_for_drawing(const Capacity& capacity) {
  return std::max(scratch_for_arranging(capacity.meshes), scratch_for_mask(capacity.mask_edges));
}

}  // namespace pliant
