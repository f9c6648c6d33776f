#include "io/codecs/containers.hpp"

#include "io/codecs/codecs.hpp"

namespace pliant {
namespace {

using Piece = std::span<const std::byte>;

std::string_view letters_of(Piece piece) {
  return {reinterpret_cast<const char*>(piece.data()), piece.size()};
}

// Reads a file from front to back.
struct Cursor {
  Piece unread;
  std::string_view format;

  Piece take(std::size_t size) {
    if (size > unread.size()) {
      throw truncated_picture(format);
    }
    const Piece taken = unread.first(size);
    unread = unread.subspan(size);
    return taken;
  }

  Cursor part(std::size_t size) { return {take(size), format}; }

  std::uint32_t big_endian(std::size_t size) {
    std::uint32_t number = 0;
    for (const std::byte byte : take(size)) {
      number = number << 8 | std::to_integer<std::uint32_t>(byte);
    }
    return number;
  }

  std::uint32_t little_endian(std::size_t size) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < size; ++i) {
      number |= big_endian(1) << (8 * i);
    }
    return number;
  }

  std::span<const std::uint8_t> rest() const {
    return {reinterpret_cast<const std::uint8_t*>(unread.data()), unread.size()};
  }
};

// From ITU-T T.81, table B.1.
constexpr std::uint32_t start_of_scan = 0xDA;
constexpr std::uint32_t exif_segment = 0xE1;

bool is_start_of_frame(std::uint32_t marker) {
  return marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

// Past any stray bytes and padding.
std::uint32_t next_marker(Cursor& file) {
  bool follows_mark = false;
  while (true) {
    const std::uint32_t byte = file.big_endian(1);
    if (follows_mark && byte != 0xFF && byte != 0) {
      return byte;
    }
    follows_mark = byte == 0xFF;
  }
}

void read_height_and_width(Cursor& cursor, std::size_t size, Container& container) {
  container.height = cursor.big_endian(size);
  container.width = cursor.big_endian(size);
}

void read_frame_header(Cursor segment, Container& container) {
  const std::uint32_t bits = segment.big_endian(1);
  read_height_and_width(segment, 2, container);
  constexpr std::uint32_t ink_count = 4;
  if (bits != 8 || segment.big_endian(1) == ink_count) {
    throw Error("the editor reads only 8-bit JPEGs in RGB or grey", "save the picture as PNG");
  }
}

// A file of the simple kind has its size only in the picture's own header.
void read_webp_size(std::string_view kind, Cursor chunk, Container& container) {
  constexpr std::uint32_t fourteen_bits = 0x3FFF;
  if (kind == "VP8X") {
    chunk.take(4);
    container.width = chunk.little_endian(3) + 1;
    container.height = chunk.little_endian(3) + 1;
  } else if (kind == "VP8 ") {
    chunk.take(6);
    container.width = chunk.little_endian(2) & fourteen_bits;
    container.height = chunk.little_endian(2) & fourteen_bits;
  } else if (kind == "VP8L") {
    chunk.take(1);
    const std::uint32_t bits = chunk.little_endian(4);
    container.width = (bits & fourteen_bits) + 1;
    container.height = (bits >> 14 & fourteen_bits) + 1;
  }
}

void read_claimed_size(Cursor head, Container& container) {
  const std::string_view start = letters_of(head.unread);
  if (start.starts_with("\x89PNG\r\n\x1A\n")) {
    head.take(12);
    if (letters_of(head.take(4)) == "IHDR") {
      container.width = head.big_endian(4);
      container.height = head.big_endian(4);
    }
  } else if (start.starts_with("8BPS")) {
    head.take(14);
    read_height_and_width(head, 4, container);
  } else if (start.starts_with("RIFF")) {
    head.take(12);
    const std::string_view kind = letters_of(head.take(4));
    head.take(4);
    read_webp_size(kind, head, container);
  } else if (start.starts_with("\xFF\xD8\xFF")) {
    head.take(2);
    while (!is_start_of_frame(next_marker(head))) {
      head.take(head.big_endian(2) - 2);
    }
    head.take(3);
    read_height_and_width(head, 2, container);
  }
}

}  // namespace

Rect claimed_area(Piece head) {
  Container container;
  try {
    read_claimed_size({head, "picture"}, container);
  } catch (const Error&) {
    return {};  // its decoder says what is wrong, if anything is
  }
  require_supported_size(container.width, container.height);
  return {0, 0, static_cast<int>(container.width), static_cast<int>(container.height)};
}

Container png_container(Piece file) {
  Container container = {.coded = file};
  Cursor chunks = {file, "PNG"};
  if (letters_of(chunks.take(8)) != "\x89PNG\r\n\x1A\n") {
    throw damaged_picture("PNG", "its signature has been changed");
  }
  for (std::string_view kind; kind != "IEND";) {
    const std::uint32_t size = chunks.big_endian(4);
    kind = letters_of(chunks.take(4));
    Cursor chunk = chunks.part(size);
    chunks.take(4);  // the checksum
    if (kind == "IHDR" && container.width == 0) {
      container.width = chunk.big_endian(4);
      container.height = chunk.big_endian(4);
    } else if (kind == "eXIf") {
      container.orientation = exif_orientation(chunk.rest());
    }
  }
  return container;
}

Container jpeg_container(Piece file) {
  Container container = {.coded = file};
  Cursor segments = {file, "JPEG"};
  segments.take(2);
  for (std::uint32_t marker = 0; marker != start_of_scan;) {
    marker = next_marker(segments);
    const Cursor segment = segments.part(segments.big_endian(2) - 2);
    if (is_start_of_frame(marker)) {
      read_frame_header(segment, container);
    } else if (marker == exif_segment && has_exif_prefix(segment.rest())) {
      container.orientation = exif_orientation(segment.rest());
    }
  }
  if (letters_of(segments.unread).find("\xFF\xD9") == std::string_view::npos) {
    throw truncated_picture("JPEG");
  }
  return container;
}

Container webp_container(Piece file) {
  Container container = {.coded = file};
  Cursor riff = {file, "WebP"};
  riff.take(4);
  Cursor chunks = riff.part(riff.little_endian(4));
  chunks.take(4);
  while (!chunks.unread.empty()) {
    const std::string_view kind = letters_of(chunks.take(4));
    const std::uint32_t size = chunks.little_endian(4);
    Cursor chunk = chunks.part(size);
    chunks.take(chunks.unread.empty() ? 0 : size % 2);
    if (kind == "EXIF") {
      container.orientation = exif_orientation(chunk.rest());
    } else if (kind == "ANMF" && container.coded.size() == file.size()) {
      container.x = 2 * static_cast<int>(chunk.little_endian(3));
      container.y = 2 * static_cast<int>(chunk.little_endian(3));
      chunk.take(10);
      container.coded = chunk.unread;
    } else if (container.width == 0) {
      read_webp_size(kind, chunk, container);
    }
  }
  return container;
}

}  // namespace pliant
