#include "formats/spine/atlas.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include <pliant/error.hpp>

#include "character/limits.hpp"
#include "character/text.hpp"

namespace pliant::spine {
namespace {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

// Takes the text up to the next separator off the front.
std::string_view next_piece(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return trimmed(piece);
}

template <std::size_t Count>
std::array<int, Count> whole_numbers(std::string_view text) {
  std::array<int, Count> numbers = {};
  for (int& number : numbers) {
    const std::string_view piece = next_piece(text, ',');
    const auto [end, fault] = std::from_chars(piece.data(), piece.data() + piece.size(), number);
    if (fault != std::errc() || end != piece.data() + piece.size() || number < -max_picture_side ||
        number > max_picture_side) {
      throw Error("needs " + std::to_string(Count) + " whole numbers of pixels",
                  "pack the atlas again");
    }
  }
  return numbers;
}

void read_page_field(std::string_view key, std::string_view value, AtlasPage& page) {
  if (key == "size") {
    const auto [width, height] = whole_numbers<2>(value);
    page.width = width;
    page.height = height;
  } else if (key == "pma") {
    page.premultiplied = value == "true";
  }
}

int degrees_of(std::string_view value) {
  if (value == "true" || value == "false") {
    return value == "true" ? 90 : 0;
  }
  const int degrees = whole_numbers<1>(value)[0];
  if (degrees % 90 != 0) {
    throw Error("turns a picture by " + std::to_string(degrees) + " degrees",
                "use a multiple of 90");
  }
  return (degrees % 360 + 360) % 360;
}

// Other keys, such as a nine-patch's, are for other programs.
void read_entry_field(std::string_view key, std::string_view value, AtlasEntry& entry) {
  const auto read_pair = [&](int& first, int& second) {
    const auto pair = whole_numbers<2>(value);
    first = pair[0];
    second = pair[1];
  };
  if (key == "bounds") {
    const auto [x, y, width, height] = whole_numbers<4>(value);
    entry.bounds = {x, y, width, height};
  } else if (key == "offsets") {
    const auto [left, bottom, width, height] = whole_numbers<4>(value);
    entry = {entry.page, entry.bounds, entry.degrees, width, height, left, bottom};
  } else if (key == "xy") {
    read_pair(entry.bounds.x, entry.bounds.y);
  } else if (key == "size") {
    read_pair(entry.bounds.width, entry.bounds.height);
  } else if (key == "orig") {
    read_pair(entry.full_width, entry.full_height);
  } else if (key == "offset") {
    read_pair(entry.left, entry.bottom);
  } else if (key == "rotate") {
    entry.degrees = degrees_of(value);
  }
}

// A blank line ends a page. A line without a colon names a page, or else a picture on it.
class AtlasParser {
 public:
  void read(std::string_view line) {
    if (line.empty()) {
      is_in_page_ = false;
    } else if (line.find(':') == std::string_view::npos) {
      start(line);
    } else if (is_in_page_) {
      const std::string_view key = next_piece(line, ':');
      if (entry_ != nullptr) {
        read_entry_field(key, trimmed(line), *entry_);
      } else {
        read_page_field(key, trimmed(line), atlas_.pages.back());
      }
    }
  }

  AtlasText finish() && {
    Tally page_pixels(limits::pixels);
    for (const AtlasPage& page : atlas_.pages) {
      page_pixels.add(Rect{0, 0, page.width, page.height});
    }
    Tally pixels(limits::pixels);
    for (auto& [name, entry] : atlas_.entries) {
      if (entry.full_width == 0 && entry.full_height == 0) {
        entry.full_width = entry.bounds.width;
        entry.full_height = entry.bounds.height;
      }
      pixels.add(Rect{0, 0, entry.full_width, entry.full_height});
    }
    return std::move(atlas_);
  }

 private:
  void start(std::string_view name) {
    entry_ = nullptr;
    if (!std::exchange(is_in_page_, true)) {
      atlas_.pages.push_back({std::string(name)});
      return;
    }
    // Of two with one name, the first counts.
    const auto [entry, is_new] = atlas_.entries.try_emplace(std::string(name));
    entry_ = is_new ? &entry->second : &repeated_;
    entry_->page = atlas_.pages.size() - 1;
  }

  AtlasText atlas_;
  bool is_in_page_ = false;
  AtlasEntry* entry_ = nullptr;
  AtlasEntry repeated_;
};

Rgba straightened(Rgba pixel) {
  const auto channel = [&](int value) {
    return static_cast<std::uint8_t>(std::min((value * 255 + pixel.a / 2) / pixel.a, 255));
  };
  return pixel.a == 0 ? Rgba{}
                      : Rgba{channel(pixel.r), channel(pixel.g), channel(pixel.b), pixel.a};
}

}  // namespace

AtlasText parse_atlas(std::string_view text) {
  AtlasParser parser;
  for (int line = 1; !text.empty(); ++line) {
    try {
      parser.read(next_piece(text, '\n'));
    } catch (const Error& error) {
      throw error.about("line " + std::to_string(line));
    }
  }
  return std::move(parser).finish();
}

Image unpacked(const AtlasEntry& entry, const AtlasPage& page, const Image& pixels) {
  const auto [left, top, width, height] = entry.bounds;
  const bool is_on_its_side = entry.degrees % 180 != 0;
  if (entry.bounds.empty() || entry.full_width <= 0 || entry.full_height <= 0 ||
      !pixels.contains(left, top) ||
      !pixels.contains(left + (is_on_its_side ? height : width) - 1,
                       top + (is_on_its_side ? width : height) - 1)) {
    throw Error("does not lie on its page " + in_quotes(page.file), "pack the atlas again");
  }
  const auto packed_at = [&](int x, int y) -> std::array<int, 2> {
    switch (entry.degrees) {
      case 90:
        return {y, width - 1 - x};
      case 180:
        return {width - 1 - x, height - 1 - y};
      case 270:
        return {height - 1 - y, x};
      default:
        return {x, y};
    }
  };
  Image picture(entry.full_width, entry.full_height);
  const Rect kept = entry.kept();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const auto [across, down] = packed_at(x, y);
      const Rgba pixel = pixels.at(left + across, top + down);
      if (picture.contains(kept.x + x, kept.y + y)) {
        picture.at(kept.x + x, kept.y + y) = page.premultiplied ? straightened(pixel) : pixel;
      }
    }
  }
  return picture;
}

}  // namespace pliant::spine
