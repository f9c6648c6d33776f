#include "runtime/rig/draft.hpp"

#include <cstring>

#include "runtime/file_layout.hpp"

namespace pliant {

void RigWriter::add(const char* tag, const void* bytes, std::size_t size) {
  if (size > 0) {
    tables_.push_back({tag, bytes, size});
  }
}

std::vector<std::byte> RigWriter::file(Rect canvas) const {
  Buffer<Section> sections;
  std::uint64_t size = sizeof(FileHeader) + tables_.size() * sizeof(Section);
  for (const auto& [tag, bytes, table_size] : tables_) {
    size = (size + table_alignment - 1) / table_alignment * table_alignment;
    sections.push_back({{tag[0], tag[1], tag[2], tag[3]},
                        static_cast<std::uint32_t>(size),
                        static_cast<std::uint32_t>(table_size)});
    size += table_size;
  }
  if (size > std::numeric_limits<std::uint32_t>::max()) {
    return {};
  }

  const FileHeader header = {.file_size = static_cast<std::uint32_t>(size),
                             .canvas = canvas,
                             .section_count = next_row(sections)};
  std::vector<std::byte> file(size);
  std::memcpy(file.data(), &header, sizeof header);
  for (std::size_t i = 0; i < sections.size(); ++i) {
    std::memcpy(&file[sizeof header + i * sizeof(Section)], &sections[i], sizeof(Section));
    std::memcpy(&file[sections[i].offset], tables_[i].bytes, tables_[i].size);
  }
  return file;
}

}  // namespace pliant
