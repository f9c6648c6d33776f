// A rig while it is being put together. Baking has its tables in vectors. The player has them in
// Buffers, which share their code, since every web page downloads it.
#pragma once

#include <algorithm>
#include <limits>
#include <ranges>
#include <string_view>
#include <vector>

#include "runtime/rig_data.hpp"

namespace pliant {

template <typename Row>
using GrowingTable = std::vector<Row>;

using RigDraft = RigTables<GrowingTable>;

std::uint32_t next_row(const auto& table) { return static_cast<std::uint32_t>(table.size()); }

// The rows that were added since the table had `first` of them.
Range rows_since(const auto& table, std::uint32_t first) {
  return {first, next_row(table) - first};
}

template <typename Row, std::ranges::range Rows>
Range append(std::vector<Row>& table, const Rows& added) {
  const std::uint32_t first = next_row(table);
  table.insert(table.end(), added.begin(), added.end());
  return rows_since(table, first);
}

template <typename Row>
Range append(Buffer<Row>& table, std::span<const std::type_identity_t<Row>> added) {
  const std::uint32_t first = next_row(table);
  table.append(added);
  return rows_since(table, first);
}

Range add_name(auto& draft, std::string_view name) {
  const Range range = append(draft.names, name);
  draft.names.push_back('\0');
  return range;
}

void add_track(auto& draft, std::uint32_t channel, std::span<const CurvePiece> pieces) {
  draft.pieces.push_back({0, {pieces.front().coefficients[0]}});
  draft.tracks.push_back({channel, append(draft.pieces, pieces)});
  draft.pieces.push_back({std::numeric_limits<float>::infinity()});
}

// Fills in the slices of a clip that has its duration and all of its tracks.
void slice_clip(auto& draft, ClipRow& clip) {
  const std::span<const TrackRow> tracks = rows(std::span(draft.tracks), clip.tracks);
  if (tracks.empty()) {
    return;
  }
  // With two slices for each piece, few samples lie past the piece that their slice starts in.
  const std::uint32_t pieces = tracks.back().pieces.end() - tracks.front().pieces.first;
  clip.slice_count = std::min(2 * (pieces / clip.tracks.count), max_slices);
  clip.first_slice = next_row(draft.slice_pieces);
  draft.slice_pieces.resize(clip.first_slice + clip.slice_count * tracks.size());
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    const Range own = tracks[track].pieces;
    std::uint32_t slice = 0;
    for (std::uint32_t piece = own.first - 1; piece < own.end(); ++piece) {
      const bool is_last = piece + 1 == own.end();
      const std::uint32_t last_slice =
          is_last ? clip.slice_count - 1 : slice_at(clip, draft.pieces[piece + 1].start);
      for (; slice <= last_slice; ++slice) {
        draft.slice_pieces[clip.first_slice + slice * tracks.size() + track] = piece;
      }
    }
  }
}

// A copy of every table.
template <typename Draft = RigDraft>
Draft draft_of(const RigData& rig) {
  Draft draft = {rig.canvas};
  for_each_table([](const char* /*tag*/, auto& to, auto from) { append(to, from); }, draft, rig);
  return draft;
}

// Gathers tables, and lays them out as a .pliant file.
class RigWriter {
 public:
  void add(const char* tag, const void* bytes, std::size_t size);

  // Empty if it would be over 4 GB.
  std::vector<std::byte> file(Rect canvas) const;

 private:
  struct Table {
    const char* tag = nullptr;
    const void* bytes = nullptr;
    std::size_t size = 0;
  };

  Buffer<Table> tables_;
};

std::vector<std::byte> write_rig(const auto& draft) {
  RigWriter writer;
  const auto add = [&](const char* tag, const auto& table) {
    writer.add(tag, table.data(), table.size() * sizeof *table.data());
  };
  for_each_table(add, draft);
  return writer.file(draft.canvas);
}

}  // namespace pliant
