// Reads a .pliant file, trusting nothing in it.
#include <cstring>

#include <pliant/rig.hpp>

#include "runtime/file_layout.hpp"
#include "runtime/kept.hpp"
#include "runtime/life.hpp"
#include "runtime/rig/capacity.hpp"
#include "runtime/rig/validate.hpp"
#include "runtime/rig_data.hpp"

namespace pliant {
namespace {

std::string damaged(std::string_view what) {
  return "the rig is damaged (" + std::string(what) + "); export it again from its character";
}

// Each of these returns what is wrong, or nothing.

std::string read_header(std::span<const std::byte> file, FileHeader& header) {
  if (!has_rig_signature(file)) {
    return "this is not a Pliant rig; make one with `pliant export --to baked`";
  }
  if (file.size() >= sizeof header) {
    std::memcpy(&header, file.data(), sizeof header);
  }
  if (header.version != rig_version) {
    return "the rig has format version " + std::to_string(header.version) +
           ", which this Pliant doesn't know; update Pliant";
  }
  if (file.size() < std::max<std::size_t>(header.file_size, sizeof header)) {
    return "the rig is cut short; copy or export it again";
  }
  if (sizeof header + std::uint64_t{header.section_count} * sizeof(Section) > header.file_size) {
    return damaged("sections");
  }
  return {};
}

template <typename Row>
bool point_at(TableView<Row>& table, const Section& section, std::span<const std::byte> file) {
  if (std::uint64_t{section.offset} + section.size > file.size() ||
      section.offset % table_alignment != 0 || section.size % sizeof(Row) != 0) {
    return false;
  }
  table = {reinterpret_cast<const Row*>(file.data() + section.offset), section.size / sizeof(Row)};
  return true;
}

bool find_tables(std::span<const std::byte> file, std::uint32_t section_count, RigData& rig) {
  bool found = true;
  for (std::size_t i = 0; i < section_count && found; ++i) {
    Section section;
    std::memcpy(&section, &file[sizeof(FileHeader) + i * sizeof section], sizeof section);
    const auto take_if_named = [&](std::string_view tag, auto& table) {
      if (std::ranges::equal(tag, section.tag)) {
        found = point_at(table, section, file);
      }
    };
    for_each_table(take_if_named, rig);
  }
  return found;
}

// The files must follow one another, or a small rig could name one of them millions of times.
std::string read_prop_rigs(RigData& rig, int depth) {
  std::uint64_t end = 0;
  for (const Range file : rig.rig_files) {
    const bool follows = file.first >= end;
    end = std::uint64_t{file.first} + file.count;
    if (!follows || end > rig.rig_bytes.size() || depth == RigData::max_depth) {
      return damaged("props");
    }
    std::string fault;
    std::optional<Rig> loaded =
        RigData::load(rows(rig.rig_bytes, file), rig.shared, depth + 1, fault);
    if (!loaded) {
      return fault;
    }
    rig.prop_rigs.push_back(std::move(*loaded));
  }
  return {};
}

std::vector<Blending> blendings_of(const ChannelLayout& layout) {
  std::vector<Blending> blendings(layout.size());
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

std::string read_rig(std::span<const std::byte> file, std::optional<SharedCounts> outer, int depth,
                     RigData& rig) {
  FileHeader header;
  if (std::string fault = read_header(file, header); !fault.empty()) {
    return fault;
  }
  rig.canvas = header.canvas;
  std::memcpy(rig.storage.extend(header.file_size), file.data(), header.file_size);
  if (!find_tables(rig.storage, header.section_count, rig)) {
    return damaged("sections");
  }
  rig.shared = outer.value_or(SharedCounts{rig.pages.size(), rig.sounds.size()});
  if (std::string fault = read_prop_rigs(rig, depth); !fault.empty()) {
    return fault;
  }
  rig.layout = ChannelLayout::of([&](Kind kind) { return rig.count(kind); });
  if (const std::string_view table = unsound_table(rig); !table.empty()) {
    return damaged(table);
  }
  rig.capacity = capacity_of(rig);
  if (!is_affordable(rig.capacity)) {
    return "the rig needs millions of vertices or channels, or thousands of props, at once; use "
           "coarser meshes and fewer layers and props";
  }
  rig.solver_room = solver_room_of(rig);
  rig.life_channels = find_life_channels(rig);
  rig.moved_channels = find_moved_channels(rig);
  rig.blendings = blendings_of(rig.layout);
  return {};
}

}  // namespace

std::optional<Rig> RigData::load(std::span<const std::byte> file, std::optional<SharedCounts> outer,
                                 int depth, std::string& error) {
  auto data = std::make_shared<RigData>();
  error = read_rig(file, outer, depth, *data);
  return error.empty() ? std::optional(Rig(std::move(data))) : std::nullopt;
}

std::optional<Rig> Rig::load(std::span<const std::byte> file, std::string* error) {
  std::string ignored;
  return RigData::load(file, std::nullopt, 0, error != nullptr ? *error : ignored);
}

}  // namespace pliant
