// Reads a .pliant file, trusting nothing in it.
#include <charconv>
#include <cstring>

#include <pliant/rig.hpp>

#include "runtime/file_layout.hpp"
#include "runtime/kept.hpp"
#include "runtime/life.hpp"
#include "runtime/rig/capacity.hpp"
#include "runtime/rig/remarks.hpp"
#include "runtime/rig/validate.hpp"
#include "runtime/rig_data.hpp"

namespace pliant {
namespace {

// Each function that takes a fault returns false once it has written one.

bool refuse(Remarks& fault, std::initializer_list<std::string_view> pieces) {
  fault.add_line(pieces);
  return false;
}

bool refuse_as_damaged(Remarks& fault, std::string_view what) {
  return refuse(fault, {"the rig is damaged (", what, "); export it again from its character"});
}

bool read_header(std::span<const std::byte> file, FileHeader& header, Remarks& fault) {
  if (!has_rig_signature(file)) {
    return refuse(fault, {"this is not a Pliant rig; make one with `pliant export --to baked`"});
  }
  if (file.size() >= sizeof header) {
    std::memcpy(&header, file.data(), sizeof header);
  }
  if (header.version != rig_version) {
    std::array<char, 10> digits = {};
    const char* end =
        std::to_chars(digits.data(), digits.data() + digits.size(), header.version).ptr;
    return refuse(fault, {"the rig has format version ",
                          {digits.data(), end},
                          ", which this Pliant doesn't know; update Pliant"});
  }
  if (file.size() < std::max<std::size_t>(header.file_size, sizeof header)) {
    return refuse(fault, {"the rig is cut short; copy or export it again"});
  }
  if (sizeof header + std::uint64_t{header.section_count} * sizeof(Section) > header.file_size) {
    return refuse_as_damaged(fault, "sections");
  }
  return true;
}

// Finds the sections of a file whose header is sound.
struct SectionFinder {
  std::span<const std::byte> file;
  std::uint32_t section_count = 0;
  bool has_fault = false;

  // Empty if there is none.
  std::span<const std::byte> find(const char* tag, std::size_t row_size) {
    for (std::size_t i = 0; i < section_count; ++i) {
      Section section;
      std::memcpy(&section, &file[sizeof(FileHeader) + i * sizeof section], sizeof section);
      if (std::memcmp(tag, section.tag.data(), section.tag.size()) == 0) {
        has_fault |= std::uint64_t{section.offset} + section.size > file.size() ||
                     section.offset % table_alignment != 0 || section.size % row_size != 0;
        return has_fault ? file.first(0) : file.subspan(section.offset, section.size);
      }
    }
    return {};
  }
};

bool find_tables(std::span<const std::byte> file, std::uint32_t section_count, RigData& rig) {
  SectionFinder finder = {file, section_count};
  const auto point_at = [&]<typename Row>(const char* tag, TableView<Row>& table) {
    const std::span<const std::byte> bytes = finder.find(tag, sizeof(Row));
    table = {reinterpret_cast<const Row*>(bytes.data()), bytes.size() / sizeof(Row)};
  };
  for_each_table(point_at, rig);
  return !finder.has_fault;
}

// The files must follow one another, or a small rig could name one of them millions of times.
bool read_prop_rigs(RigData& rig, int depth, Remarks& fault) {
  std::uint64_t end = 0;
  for (const Range file : rig.rig_files) {
    const bool follows = file.first >= end;
    end = std::uint64_t{file.first} + file.count;
    if (!follows || end > rig.rig_bytes.size() || depth == RigData::max_depth) {
      return refuse_as_damaged(fault, "props");
    }
    std::optional<Rig> loaded =
        RigData::load(rows(rig.rig_bytes, file), rig.shared, depth + 1, fault);
    if (!loaded) {
      return false;
    }
    rig.prop_rigs.push_back(std::move(*loaded));
  }
  return true;
}

Buffer<Blending> blendings_of(const ChannelLayout& layout) {
  Buffer<Blending> blendings(layout.size());
  for (std::size_t family = 0; family < channel_families.size(); ++family) {
    const auto& [owner, first, width] = channel_families[family];
    for (std::uint32_t offset = 0; offset < width; ++offset) {
      const auto property = static_cast<Property>(static_cast<std::uint32_t>(first) + offset);
      for (auto i = layout.starts[family] + offset; i < layout.starts[family + 1]; i += width) {
        blendings[i] = blending_of(property);
      }
    }
  }
  return blendings;
}

bool read_rig(std::span<const std::byte> file, std::optional<SharedCounts> outer, int depth,
              RigData& rig, Remarks& fault) {
  FileHeader header;
  if (!read_header(file, header, fault)) {
    return false;
  }
  rig.canvas = header.canvas;
  rig.storage.append(file.first(header.file_size));
  if (!find_tables(rig.storage, header.section_count, rig)) {
    return refuse_as_damaged(fault, "sections");
  }
  rig.shared = outer.value_or(SharedCounts{rig.pages.size(), rig.sounds.size()});
  if (!read_prop_rigs(rig, depth, fault)) {
    return false;
  }
  rig.layout = ChannelLayout::of([&](Kind kind) { return rig.count(kind); });
  if (const std::string_view table = unsound_table(rig); !table.empty()) {
    return refuse_as_damaged(fault, table);
  }
  rig.capacity = capacity_of(rig);
  if (!is_affordable(rig.capacity)) {
    return refuse(
        fault,
        {"the rig needs millions of vertices or channels, or thousands of props, at once; use "
         "coarser meshes and fewer layers and props"});
  }
  rig.solver_room = solver_room_of(rig);
  rig.life_channels = find_life_channels(rig);
  rig.moved_channels = find_moved_channels(rig);
  rig.blendings = blendings_of(rig.layout);
  return true;
}

}  // namespace

std::optional<Rig> RigData::load(std::span<const std::byte> file, std::optional<SharedCounts> outer,
                                 int depth, Remarks& fault) {
  auto data = std::make_shared<RigData>();
  return read_rig(file, outer, depth, *data, fault) ? std::optional(Rig(std::move(data)))
                                                    : std::nullopt;
}

std::optional<Rig> Rig::load(std::span<const std::byte> file, std::string* error) {
  Remarks fault;
  std::optional<Rig> rig = RigData::load(file, std::nullopt, 0, fault);
  if (error != nullptr) {
    *error = fault.text();
  }
  return rig;
}

}  // namespace pliant
