// From compressed channels to pixels.
#include <algorithm>
#include <array>
#include <cmath>

#include "formats/layered/psd/reading.hpp"
#include "pixels/rect.hpp"

namespace pliant::psd {
namespace {

using Samples = Plane<std::uint8_t>;
using Bytes = std::vector<std::byte>;

enum class Compression { none, run_lengths, zip, zip_of_differences };

// Rows of samples, as the file describes them.
struct Layout {
  int width = 0;
  std::size_t rows = 0;
  int depth = 8;

  std::size_t row_size() const { return (static_cast<std::size_t>(width) * depth + 7) / 8; }
  std::uint64_t size() const { return std::uint64_t{row_size()} * rows; }
};

// PackBits.
void expand_runs(Cursor packed, std::span<std::byte> row) {
  while (!row.empty()) {
    const int header = packed.u8();
    if (header == 128) {
      continue;
    }
    // Some writers let the last run overhang.
    const std::size_t count =
        std::min<std::size_t>(header < 128 ? header + 1 : 257 - header, row.size());
    if (header < 128) {
      std::ranges::copy(packed.bytes(count), row.begin());
    } else {
      std::fill_n(row.begin(), count, packed.bytes(1)[0]);
    }
    row = row.subspan(count);
  }
}

void add_up_differences(std::span<std::byte> row, int depth) {
  const auto value = [&](std::size_t i) { return std::to_integer<int>(row[i]); };
  if (depth == 16) {
    for (std::size_t i = 2; i < row.size(); i += 2) {
      const int low = value(i + 1) + value(i - 1);
      row[i] = static_cast<std::byte>(value(i) + value(i - 2) + (low >> 8));
      row[i + 1] = static_cast<std::byte>(low);
    }
    return;
  }
  for (std::size_t i = 1; i < row.size(); ++i) {
    row[i] = static_cast<std::byte>(value(i) + value(i - 1));
  }
  if (depth == 32) {
    // The first bytes of all the samples come first, then the second, and so on.
    const Bytes sorted(row.begin(), row.end());
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = sorted[i % 4 * (row.size() / 4) + i / 4];
    }
  }
}

// Before anything is allocated: no method packs tighter than this.
void require_enough_data(Cursor data, Compression compression, Layout layout) {
  constexpr std::array<std::uint64_t, 4> best_ratios = {1, 64, 1032, 1032};
  data.skip(layout.size() / best_ratios.at(static_cast<std::size_t>(compression)));
  if (layout.size() > std::uint64_t{1} << 31) {
    throw Error("a layer takes more than 2 GiB", "crop it to the canvas, or scale it down");
  }
}

// `stored_rows` are as many as there are, if only the first ones are wanted.
Bytes unpack(Cursor data, Layout layout, std::size_t stored_rows, const Reading& reading) {
  const int method = data.u16();
  if (method > 3) {
    throw damaged("there is no compression method " + std::to_string(method));
  }
  const auto compression = static_cast<Compression>(method);
  require_enough_data(data, compression, layout);
  Bytes bytes(layout.size());
  const auto row = [&](std::size_t y) {
    return std::span(bytes).subspan(y * layout.row_size(), layout.row_size());
  };
  if (compression == Compression::none) {
    std::ranges::copy(data.bytes(bytes.size()), bytes.begin());
  } else if (compression == Compression::run_lengths) {
    const int width = reading.document.is_large ? 4 : 2;
    Cursor sizes = data.part(std::uint64_t{stored_rows} * width);
    for (std::size_t y = 0; y < layout.rows; ++y) {
      expand_runs(data.part(sizes.number(width)), row(y));
    }
  } else if (!reading.decoders.inflate(data.bytes(data.size()), bytes)) {
    throw damaged("its pixels can't be unpacked");
  }
  if (compression == Compression::zip_of_differences) {
    for (std::size_t y = 0; y < layout.rows; ++y) {
      add_up_differences(row(y), layout.depth);
    }
  }
  return bytes;
}

// Colours of 32 bits are in linear light.
std::uint8_t float_sample(float value, bool is_colour) {
  if (std::isnan(value)) {
    return 0;
  }
  if (is_colour) {
    value = value <= 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
  }
  return to_byte(255 * value);
}

// A rectangle of the rows, in 8 bits.
Samples samples_in(std::span<const std::byte> bytes, Layout layout, Rect part, bool is_colour) {
  Samples samples(part.width, part.height);
  for (int y = 0; y < part.height; ++y) {
    const auto row = bytes.subspan((part.y + y) * layout.row_size(), layout.row_size());
    const auto byte = [&](int index) { return std::to_integer<std::uint8_t>(row[index]); };
    const auto convert = [&](const auto& sample) {
      for (int x = 0; x < part.width; ++x) {
        samples.at(x, y) = sample(part.x + x);
      }
    };
    if (layout.depth == 8) {
      convert(byte);
    } else if (layout.depth == 16) {
      convert([&](int x) { return (byte(2 * x) * 256 + byte(2 * x + 1) + 128) / 257; });
    } else if (layout.depth == 32) {
      convert([&](int x) { return float_sample(Cursor(row.subspan(4 * x)).f32(), is_colour); });
    } else {
      convert([&](int x) { return (byte(x / 8) << x % 8 & 0x80) != 0 ? 0 : 255; });
    }
  }
  return samples;
}

// The part on the canvas of a channel that lies at `area`.
Samples read_channel(Cursor channel, Rect area, bool is_colour, const Reading& reading) {
  const Rect seen = intersection(area, reading.document.canvas);
  if (seen.empty()) {
    return {};
  }
  const Layout layout = {area.width, static_cast<std::size_t>(area.height), reading.document.depth};
  return samples_in(unpack(channel, layout, layout.rows, reading), layout,
                    {seen.x - area.x, seen.y - area.y, seen.width, seen.height}, is_colour);
}

int colour_count(const Document& document) {
  if (document.mode == ColourMode::multichannel) {
    return document.channel_count >= 3 ? 3 : 1;  // taken for cyan, magenta and yellow
  }
  if (document.mode == ColourMode::cmyk) {
    return 4;
  }
  return document.mode == ColourMode::rgb ? 3 : 1;
}

void look_up_colours(Image& image, const Document& document) {
  constexpr int transparent_index_resource = 1047;
  std::optional<Cursor> index = document.resource(transparent_index_resource);
  const int transparent = index ? index->u16() : -1;
  const std::span<const std::byte> palette = Cursor(document.palette).bytes(768);
  for (Rgba& pixel : image.values) {
    const auto entry = [&](int channel) {
      return std::to_integer<std::uint8_t>(palette[256 * channel + pixel.r]);
    };
    pixel = pixel.r == transparent ? Rgba{} : Rgba{entry(0), entry(1), entry(2), pixel.a};
  }
}

// Inks are stored inverted, so cyan, magenta and yellow read as red, green and blue.
Image to_image(const std::vector<Samples>& colours, const Samples& alpha,
               const Document& document) {
  Image image(colours[0].width, colours[0].height);
  const std::size_t step = colours.size() == 1 ? 0 : 1;
  for (std::size_t i = 0; i < image.values.size(); ++i) {
    Rgba& pixel = image.values[i];
    pixel = {colours[0].values[i], colours[step].values[i], colours[2 * step].values[i],
             alpha.empty() ? std::uint8_t{255} : alpha.values[i]};
    if (colours.size() == 4) {
      pixel = to_rgba(to_rgb(pixel) * (colours[3].values[i] / 255.0F), pixel.a);
    }
  }
  if (document.mode == ColourMode::indexed) {
    look_up_colours(image, document);
  }
  return image;
}

// A channel beyond the colours may as well be a saved selection or a spot colour.
bool merged_has_alpha(const Document& document) {
  constexpr int channel_ids_resource = 1053;
  if (document.channel_count <= colour_count(document) ||
      document.mode == ColourMode::multichannel) {
    return false;
  }
  Cursor ids = document.resource(channel_ids_resource).value_or(Cursor());
  return ids.size() < 4 || ids.u32() == 0;
}

// The merged picture is stored as it looks on white.
void remove_white(Image& image) {
  constexpr Rgb white = {255, 255, 255};
  for (Rgba& pixel : image.values) {
    if (pixel.a != 0) {
      pixel = to_rgba(white + (to_rgb(pixel) - white) * (255.0F / pixel.a), pixel.a);
    }
  }
}

}  // namespace

LayerMask read_mask_channel(Cursor channel, Rect area, Reading& reading) {
  const Rect seen = intersection(area, reading.document.canvas);
  reading.pixels.add(seen);
  return {seen, read_channel(channel, area, false, reading)};
}

void read_pixels(const Record& record, PaintLayer& layer, Reading& reading) {
  const Document& document = reading.document;
  layer.area = intersection(record.area, document.canvas);
  if (layer.area.empty()) {
    return;
  }
  std::vector<Samples> colours;
  for (int id = 0; id < colour_count(document); ++id) {
    if (!record.channels.contains(id)) {
      throw damaged("a colour channel is missing");
    }
    colours.push_back(read_channel(record.channels.at(id), record.area, true, reading));
  }
  Samples alpha;
  if (record.channels.contains(alpha_channel)) {
    alpha = read_channel(record.channels.at(alpha_channel), record.area, false, reading);
  }
  layer.image = to_image(colours, alpha, document);
  layered::trim(layer.image, layer.area, document.canvas);
  reading.pixels.add(layer.area);
}

Image read_merged(Reading& reading) {
  const Document& document = reading.document;
  const int count = colour_count(document);
  if (document.channel_count < count) {
    throw damaged("a colour channel is missing");
  }
  const bool has_alpha = merged_has_alpha(document);
  const auto height = static_cast<std::size_t>(document.canvas.height);
  const Layout layout = {document.canvas.width, height * (count + (has_alpha ? 1 : 0)),
                         document.depth};
  const Bytes bytes = unpack(document.merged, layout, height * document.channel_count, reading);
  const auto channel = [&](int index) {
    Rect part = document.canvas;
    part.y = index * part.height;
    return samples_in(bytes, layout, part, index < count);
  };
  std::vector<Samples> colours(count);
  for (int index = 0; index < count; ++index) {
    colours[index] = channel(index);
  }
  Image image = to_image(colours, has_alpha ? channel(count) : Samples(), document);
  if (has_alpha) {
    remove_white(image);
  }
  return image;
}

}  // namespace pliant::psd
