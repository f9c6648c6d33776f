// Reads a .pliant file, trusting nothing in it.
#include <cstring>

#include <pliant/rig.hpp>

#include "runtime/file_layout.hpp"
#include "runtime/rig_data.hpp"
#include "runtime/validate.hpp"

namespace pliant {
namespace {

// Parts can share meshes, so a small file could otherwise ask every actor for gigabytes.
constexpr DrawCapacity max_capacity = {.vertices = 1 << 22, .indices = 1 << 25};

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

std::string read_rig(std::span<const std::byte> file, RigData& rig) {
  FileHeader header;
  if (std::string fault = read_header(file, header); !fault.empty()) {
    return fault;
  }
  rig.canvas = header.canvas;
  rig.storage.resize(header.file_size / table_alignment + 1);
  std::memcpy(rig.storage.data(), file.data(), header.file_size);
  const auto copy = std::as_bytes(std::span(rig.storage)).first(header.file_size);
  if (!find_tables(copy, header.section_count, rig)) {
    return damaged("sections");
  }
  if (const std::string_view table = unsound_table(rig); !table.empty()) {
    return damaged(table);
  }
  rig.capacity = draw_capacity(rig);
  if (rig.capacity.vertices > max_capacity.vertices ||
      rig.capacity.indices > max_capacity.indices) {
    return "the rig draws millions of vertices at once; use coarser meshes";
  }
  return {};
}

}  // namespace

std::optional<Rig> Rig::load(std::span<const std::byte> file, std::string* error) {
  auto data = std::make_shared<RigData>();
  std::string fault = read_rig(file, *data);
  if (fault.empty()) {
    return Rig(std::move(data));
  }
  if (error != nullptr) {
    *error = std::move(fault);
  }
  return std::nullopt;
}

}  // namespace pliant
