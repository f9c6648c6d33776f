#include "runtime/rig/draft.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "runtime/file_layout.hpp"

namespace pliant {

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
