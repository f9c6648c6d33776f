#include "character/rig_file.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include <pliant/error.hpp>

#include "character/bake/draft.hpp"
#include "runtime/file_layout.hpp"

namespace pliant {

std::vector<std::byte> write_rig(const RigDraft& draft) {
  std::vector<std::pair<std::string_view, std::span<const std::byte>>> tables;
  for_each_table(
      [&](std::string_view tag, const auto& table) {
        tables.emplace_back(tag, std::as_bytes(std::span(table)));
      },
      draft);

  std::vector<Section> sections;
  std::uint64_t size = sizeof(FileHeader) + tables.size() * sizeof(Section);
  for (const auto& [tag, bytes] : tables) {
    size = (size + table_alignment - 1) / table_alignment * table_alignment;
    sections.push_back({{tag[0], tag[1], tag[2], tag[3]},
                        static_cast<std::uint32_t>(size),
                        static_cast<std::uint32_t>(bytes.size())});
    size += bytes.size();
  }
  if (size > std::numeric_limits<std::uint32_t>::max()) {
    throw Error("the baked rig would be larger than 4 GB", "use less art, or smaller art");
  }

  const FileHeader header = {.file_size = static_cast<std::uint32_t>(size),
                             .canvas = draft.canvas,
                             .section_count = next_row(sections)};
  std::vector<std::byte> file(size);
  std::memcpy(file.data(), &header, sizeof header);
  std::ranges::copy(std::as_bytes(std::span(sections)), file.data() + sizeof header);
  for (std::size_t i = 0; i < tables.size(); ++i) {
    std::ranges::copy(tables[i].second, file.data() + sections[i].offset);
  }
  return file;
}

std::vector<std::byte> rig_file(const Rig& rig,
                                std::span<const std::vector<std::byte>> encoded_pages) {
  RigDraft draft = {rig.canvas()};
  for_each_table([](std::string_view, auto& to, const auto& from) { append(to, from); }, draft,
                 rig.data());
  draft.page_bytes.clear();
  for (std::size_t i = 0; i < draft.pages.size(); ++i) {
    draft.pages[i].encoded = append(draft.page_bytes, encoded_pages[i]);
  }
  return write_rig(draft);
}

}  // namespace pliant
