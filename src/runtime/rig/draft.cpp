#include "runtime/rig/draft.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "runtime/file_layout.hpp"

namespace pliant {

void add_track(RigDraft& draft, std::uint32_t channel, std::span<const CurvePiece> pieces) {
  draft.pieces.push_back({0, {pieces.front().coefficients[0]}});
  draft.tracks.push_back({channel, append(draft.pieces, pieces)});
  draft.pieces.push_back({std::numeric_limits<float>::infinity()});
}

void slice_clip(RigDraft& draft, ClipRow& clip) {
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

RigDraft draft_of(const RigData& rig) {
  RigDraft draft = {rig.canvas};
  const auto copy = [](std::string_view /*tag*/, auto& to, const auto& from) {
    to = {from.begin(), from.end()};
  };
  for_each_table(copy, draft, rig);
  return draft;
}

std::vector<std::byte> write_rig(const RigDraft& draft) {
  std::vector<Section> sections;
  std::vector<std::span<const std::byte>> tables;
  const auto list = [&](std::string_view tag, std::span<const std::byte> bytes) {
    if (!bytes.empty()) {
      sections.push_back({{tag[0], tag[1], tag[2], tag[3]}});
      tables.push_back(bytes);
    }
  };
  for_each_table(
      [&](std::string_view tag, const auto& table) { list(tag, std::as_bytes(std::span(table))); },
      draft);

  std::uint64_t size = sizeof(FileHeader) + sections.size() * sizeof(Section);
  for (std::size_t i = 0; i < sections.size(); ++i) {
    size = (size + table_alignment - 1) / table_alignment * table_alignment;
    sections[i].offset = static_cast<std::uint32_t>(size);
    sections[i].size = static_cast<std::uint32_t>(tables[i].size());
    size += tables[i].size();
  }
  if (size > std::numeric_limits<std::uint32_t>::max()) {
    return {};
  }

  const FileHeader header = {.file_size = static_cast<std::uint32_t>(size),
                             .canvas = draft.canvas,
                             .section_count = next_row(sections)};
  std::vector<std::byte> file(size);
  std::memcpy(file.data(), &header, sizeof header);
  std::ranges::copy(std::as_bytes(std::span(sections)), file.data() + sizeof header);
  for (std::size_t i = 0; i < tables.size(); ++i) {
    std::ranges::copy(tables[i], file.data() + sections[i].offset);
  }
  return file;
}

}  // namespace pliant
