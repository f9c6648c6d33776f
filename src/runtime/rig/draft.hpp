// A rig while it is being put together.
#pragma once

#include <ranges>
#include <string_view>
#include <vector>

#include "runtime/rig_data.hpp"

namespace pliant {

template <typename Row>
using GrowingTable = std::vector<Row>;

using RigDraft = RigTables<GrowingTable>;

template <typename Row>
std::uint32_t next_row(const std::vector<Row>& table) {
  return static_cast<std::uint32_t>(table.size());
}

// The rows that were added since the table had `first` of them.
template <typename Row>
Range rows_since(const std::vector<Row>& table, std::uint32_t first) {
  return {first, next_row(table) - first};
}

template <typename Row, std::ranges::range Rows>
Range append(std::vector<Row>& table, const Rows& added) {
  const std::uint32_t first = next_row(table);
  table.insert(table.end(), added.begin(), added.end());
  return rows_since(table, first);
}

inline Range add_name(RigDraft& draft, std::string_view name) {
  const Range range = append(draft.names, name);
  draft.names.push_back('\0');
  return range;
}

void add_track(RigDraft& draft, std::uint32_t channel, std::span<const CurvePiece> pieces);

// Fills in the slices of a clip that has its duration and all of its tracks.
void slice_clip(RigDraft& draft, ClipRow& clip);

// A copy of every table.
RigDraft draft_of(const RigData& rig);

// The bytes of a .pliant file; none if it would be over 4 GB.
std::vector<std::byte> write_rig(const RigDraft& draft);

}  // namespace pliant
