#include "runtime/crowd/merging.hpp"

#include <algorithm>

#include "runtime/actor_state.hpp"

namespace pliant {
namespace {

void merge_commands(const DrawList& list, std::uint32_t first_index, MergedBuffers& merged) {
  Buffer<DrawCommand>& commands = merged.commands;
  auto group = list.groups.begin();
  for (std::uint32_t i = 0; i < list.commands.size(); ++i) {
    const auto count = static_cast<std::uint32_t>(commands.size());
    if (group != list.groups.end() && group->first_command == i) {
      merged.groups.push_back(*group++);
      merged.groups.back().first_command = count;
    }
    // Within one list, commands are as few as can be already.
    const DrawGroup* last = merged.groups.empty() ? nullptr : &merged.groups.back();
    const bool meets_group = last != nullptr && last->first_command + last->command_count >= count;
    DrawCommand command = list.commands[i];
    command.first_index += first_index;
    if (i == 0 && count > 0 && !meets_group && are_drawn_alike(commands.back(), command)) {
      commands.back().index_count += command.index_count;
    } else {
      commands.push_back(command);
    }
  }
}

}  // namespace

void lay_out_merged(std::span<const Actor* const> actors, MergedBuffers& merged) {
  const std::size_t known = merged.places.size();
  bool has_changed = known != actors.size();
  merged.places.resize(actors.size());
  merged.commands.clear();
  merged.groups.clear();
  std::uint32_t vertices = 0;
  std::uint32_t indices = 0;
  for (std::size_t i = 0; i < actors.size(); ++i) {
    const Output* output = actors[i] != nullptr ? ActorState::of(*actors[i]).output.get() : nullptr;
    const DrawList list = output != nullptr ? output->buffers.list() : DrawList{};
    const std::uint64_t serial = output != nullptr ? output->serial : 0;
    MergedPlace& place = merged.places[i];
    const bool is_stale = i >= known || place.serial != serial || place.revision != list.revision ||
                          place.first_vertex != vertices || place.first_index != indices;
    place = {serial, list.revision, vertices, indices, is_stale};
    has_changed |= is_stale;
    merge_commands(list, indices, merged);
    vertices += static_cast<std::uint32_t>(list.positions.size());
    indices += static_cast<std::uint32_t>(list.indices.size());
  }
  merged.resize_vertices(vertices);
  merged.indices.resize(indices);
  merged.revision += has_changed ? 1 : 0;
}

void copy_to_merged(const Actor& actor, const MergedPlace& place, MergedBuffers& merged) {
  const DrawList list = actor.draw_list();
  std::ranges::copy(list.positions, merged.positions.data() + place.first_vertex);
  if (place.is_stale) {
    std::ranges::copy(list.uvs, merged.uvs.data() + place.first_vertex);
    std::ranges::copy(list.colors, merged.colors.data() + place.first_vertex);
    std::ranges::transform(list.indices, merged.indices.data() + place.first_index,
                           [base = place.first_vertex](auto index) { return base + index; });
  }
}

}  // namespace pliant
