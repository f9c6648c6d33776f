#include "formats/layered/psd/document.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "formats/layered/storing.hpp"

namespace pliant::psd {
namespace {

void require_readable_mode(ColourMode mode, int depth) {
  using enum ColourMode;
  if (mode == lab) {
    throw Error("the picture is in Lab colour, which Pliant doesn't read",
                "convert it with Image > Mode > RGB Color, without merging, and save it again");
  }
  constexpr std::array modes = {bitmap, grey, indexed, rgb, cmyk, multichannel, duotone};
  const bool has_depth =
      mode == bitmap ? depth == 1 : depth == 8 || (mode != indexed && (depth == 16 || depth == 32));
  if (std::ranges::count(modes, mode) == 0 || !has_depth) {
    throw damaged("there is no colour mode " + std::to_string(static_cast<int>(mode)) + " with " +
                  std::to_string(depth) + " bits");
  }
}

void read_header(Cursor& file, Document& document) {
  file.skip(4);
  const int version = file.u16();
  if (version != 1 && version != 2) {
    throw Error("the Photoshop file is of version " + std::to_string(version) +
                    ", and Pliant reads 1 (PSD) and 2 (PSB)",
                "save it again as one of those");
  }
  document.is_large = version == 2;
  file.skip(6);
  document.channel_count = file.u16();
  const std::uint32_t height = file.u32();
  const std::uint32_t width = file.u32();
  layered::require_canvas_size(width, height);
  document.canvas = {0, 0, static_cast<int>(width), static_cast<int>(height)};
  document.depth = file.u16();
  document.mode = static_cast<ColourMode>(file.u16());
  require_readable_mode(document.mode, document.depth);
}

// Its length byte counts towards the padding.
std::string_view read_short_text(Cursor& cursor, std::size_t multiple) {
  const std::string_view text = cursor.text(cursor.u8());
  cursor.skip(std::min(multiple - 1 - text.size() % multiple, cursor.size()));
  return text.substr(0, text.find('\0'));
}

// Few of them matter, so a damaged one only ends the list.
std::map<int, Cursor> read_resources(Cursor section) {
  std::map<int, Cursor> resources;
  try {
    while (section.size() > 0) {
      section.skip(4);
      const int id = section.u16();
      read_short_text(section, 2);
      const std::uint32_t size = section.u32();
      resources[id] = section.part(size);
      section.skip(size % 2);
    }
  } catch (const Error&) {
    return resources;
  }
  return resources;
}

bool has_long_length(std::string_view key) {
  constexpr auto keys = std::to_array<std::string_view>(
      {"LMsk", "Lr16", "Lr32", "Layr", "Mt16", "Mt32", "Mtrn", "Alph", "FMsk", "lnk2", "lnk3",
       "lnkE", "FEid", "FXid", "FELS", "PxSD", "pths", "extd", "extn", "cinf", "artd"});
  return std::ranges::count(keys, key) > 0;
}

Blocks read_blocks(Cursor section, bool is_large) {
  Blocks blocks;
  while (section.size() >= 12) {
    // Writers disagree on the padding between blocks.
    if (!section.starts_with("8BIM") && !section.starts_with("8B64")) {
      if (section.u8() != 0) {
        break;
      }
      continue;
    }
    section.skip(4);
    const std::string_view key = section.key();
    blocks[key] = section.part(section.number(is_large && has_long_length(key) ? 8 : 4));
  }
  return blocks;
}

// The channels' data follows all the records, in this order.
struct ChannelSize {
  std::size_t record = 0;
  int id = 0;
  std::uint64_t size = 0;
};

void read_record(Cursor& cursor, Document& document, std::vector<ChannelSize>& channels) {
  Record record = {.area = read_rect(cursor)};
  for (int count = cursor.u16(); count > 0; --count) {
    channels.push_back(
        {document.records.size(), cursor.i16(), cursor.number(document.is_large ? 8 : 4)});
  }
  if (cursor.key() != "8BIM") {
    throw damaged("layer " + std::to_string(document.records.size() + 1) + " has no signature");
  }
  record.blend = cursor.key();
  record.opacity = cursor.u8();
  record.is_clipped = cursor.u8() != 0;
  record.is_visible = (cursor.u8() & 2) == 0;
  cursor.skip(1);
  Cursor extra = cursor.part(cursor.u32());
  record.mask = extra.part(extra.u32());
  record.blending_ranges = extra.part(extra.u32());
  record.name = read_short_text(extra, 4);
  record.blocks = read_blocks(extra, document.is_large);
  document.records.push_back(std::move(record));
}

void read_records(Cursor cursor, Document& document) {
  std::vector<ChannelSize> channels;
  // Its sign is about the merged picture.
  const int count = cursor.size() == 0 ? 0 : std::abs(cursor.i16());
  limits::layers.require(count);
  Tally stored(limits::stored_pixels);
  for (int i = 0; i < count; ++i) {
    read_record(cursor, document, channels);
    stored.add(document.records.back().area);
  }
  for (const ChannelSize& channel : channels) {
    document.records[channel.record].channels[channel.id] = cursor.part(channel.size);
  }
}

void read_layer_section(Cursor section, Document& document) {
  if (section.size() == 0) {
    return;
  }
  read_records(section.part(section.number(document.is_large ? 8 : 4)), document);
  if (!document.records.empty() || section.size() < 4) {
    return;
  }
  if (!section.starts_with("8BIM")) {
    section.skip(section.u32());  // how masks are shown while editing
  }
  for (const auto& [key, block] : read_blocks(section, document.is_large)) {
    if (document.records.empty() && (key == "Lr16" || key == "Lr32" || key == "Layr")) {
      read_records(block, document);
    }
  }
}

void decode_record_names(std::vector<Record>& records, const layered::DecodeText& decode_text) {
  std::vector<std::string*> legacy;
  for (Record& record : records) {
    std::optional<Cursor> block = record.block("luni");
    if (std::string name = block ? block->unicode() : ""; !name.empty()) {
      record.name = std::move(name);
    } else {
      legacy.push_back(&record.name);
    }
  }
  layered::decode_names(legacy, decode_text);
}

}  // namespace

std::optional<Cursor> Record::block(std::string_view key) const {
  const auto found = blocks.find(key);
  return found == blocks.end() ? std::nullopt : std::optional(found->second);
}

int Record::setting(std::string_view key, int fallback) const {
  std::optional<Cursor> found = block(key);
  return found && found->size() > 0 ? found->u8() : fallback;
}

std::optional<Cursor> Document::resource(int id) const {
  const auto found = resources.find(id);
  return found == resources.end() ? std::nullopt : std::optional(found->second);
}

Rect read_rect(Cursor& cursor) {
  std::array<int, 4> edges = {};
  for (int& edge : edges) {
    constexpr int far = 1 << 24;
    edge = cursor.i32();
    if (edge < -far || edge > far) {
      throw damaged("a layer reaches to " + std::to_string(edge) + " px");
    }
  }
  const auto [top, left, bottom, right] = edges;
  const Rect rect = {left, top, right - left, bottom - top};
  return rect.empty() ? Rect{} : rect;
}

Document read_document(std::span<const std::byte> file, const layered::DecodeText& decode_text) {
  Cursor cursor(file);
  Document document;
  read_header(cursor, document);
  document.palette = cursor.part(cursor.u32());
  document.resources = read_resources(cursor.part(cursor.u32()));
  read_layer_section(cursor.part(cursor.number(document.is_large ? 8 : 4)), document);
  document.merged = cursor;
  decode_record_names(document.records, decode_text);
  return document;
}

}  // namespace pliant::psd
