// Adjustment layers, as functions of a colour.
#include <algorithm>
#include <array>
#include <cmath>

#include "formats/layered/psd/descriptor.hpp"
#include "formats/layered/psd/gradient.hpp"
#include "formats/layered/psd/hue_saturation.hpp"
#include "formats/layered/psd/reading.hpp"

namespace pliant::psd {
namespace {

// What each level of a channel becomes.
using ToneTable = std::array<std::uint8_t, 256>;

// `tone` takes and gives levels from 0 to 1.
template <typename Tone>
ToneTable table_of(Tone tone) {
  ToneTable table = {};
  for (int level = 0; level < 256; ++level) {
    const float value = tone(level / 255.0F);
    table[level] = std::isnan(value) ? 0 : to_byte(255 * value);
  }
  return table;
}

ToneTable same_tones() {
  return table_of([](float level) { return level; });
}

Adjustment by_table(const ToneTable& table) {
  return [table](Rgb colour) {
    return to_rgb({table[to_byte(colour.r)], table[to_byte(colour.g)], table[to_byte(colour.b)]});
  };
}

// The first table is for all channels, and applies after each one's own.
Adjustment by_tables(const std::array<ToneTable, 4>& tables) {
  return [tables](Rgb colour) {
    const auto tone = [&](std::size_t channel, float level) {
      return tables[0][tables[channel][to_byte(level)]];
    };
    return to_rgb({tone(1, colour.r), tone(2, colour.g), tone(3, colour.b)});
  };
}

Adjustment read_levels(Cursor block) {
  block.skip(2);
  std::array<ToneTable, 4> tables = {};
  for (ToneTable& table : tables) {
    const float black = block.u16() / 255.0F;
    const float white = block.u16() / 255.0F;
    const float darkest = block.u16() / 255.0F;
    const float lightest = block.u16() / 255.0F;
    const float gamma = std::max(block.u16(), 1) / 100.0F;
    table = table_of([&](float level) {
      const float stretched = (level - black) / std::max(white - black, 1e-4F);
      return std::lerp(darkest, lightest, std::pow(std::clamp(stretched, 0.0F, 1.0F), 1 / gamma));
    });
  }
  return by_tables(tables);
}

// A natural cubic spline through points that run from left to right, and level beyond them.
ToneTable spline_through(const std::vector<Vec2>& points) {
  const std::size_t last = points.size() - 1;
  const auto slope = [&](std::size_t i) {
    return (points[i + 1].y - points[i].y) / (points[i + 1].x - points[i].x);
  };
  std::vector<float> bends(points.size());  // second derivatives, by the Thomas algorithm
  std::vector<float> carried(points.size());
  for (std::size_t i = 1; i < last; ++i) {
    const float before = points[i].x - points[i - 1].x;
    const float after = points[i + 1].x - points[i].x;
    const float pivot = 2 * (before + after) - before * carried[i - 1];
    carried[i] = after / pivot;
    bends[i] = (6 * (slope(i) - slope(i - 1)) - before * bends[i - 1]) / pivot;
  }
  for (std::size_t i = last - 1; i > 0; --i) {
    bends[i] -= carried[i] * bends[i + 1];
  }
  return table_of([&](float level) {
    std::size_t i = 0;
    while (i + 1 < last && level > points[i + 1].x) {
      ++i;
    }
    const float width = points[i + 1].x - points[i].x;
    const float t = std::clamp((level - points[i].x) / width, 0.0F, 1.0F);
    const float sag = t * (1 - t) * ((2 - t) * bends[i] + (1 + t) * bends[i + 1]);
    return std::lerp(points[i].y, points[i + 1].y, t) - sag * width * width / 6;
  });
}

ToneTable read_curve(Cursor& block, bool is_drawn_freely) {
  if (is_drawn_freely) {
    return table_of([&](float /*level*/) { return block.u8() / 255.0F; });
  }
  std::vector<Vec2> points;
  for (int count = block.u16(); count > 0; --count) {
    const float to = block.u16() / 255.0F;
    const float from = block.u16() / 255.0F;
    if (points.empty() || from > points.back().x) {
      points.push_back({from, to});
    }
  }
  return points.size() < 2 ? same_tones() : spline_through(points);
}

Adjustment read_curves(Cursor block) {
  const bool is_drawn_freely = block.u8() != 0;
  const int version = block.u16();
  const std::uint32_t listed = block.u32();  // a bit for each curve, and later their count
  std::array<ToneTable, 4> tables = {};
  for (std::uint32_t i = 0; i < tables.size(); ++i) {
    const bool is_there = version == 1 ? (listed >> i & 1) != 0 : i < listed;
    tables[i] = is_there ? read_curve(block, is_drawn_freely) : same_tones();
  }
  return by_tables(tables);
}

Adjustment read_exposure(Cursor block) {
  constexpr float display_gamma = 2.2F;
  block.skip(2);
  const float gain = std::exp2(block.f32());
  const float offset = block.f32();
  const float gamma = block.f32();
  return by_table(table_of([&](float level) {
    const float light = std::max(std::pow(level, display_gamma) * gain + offset, 0.0F);
    return std::pow(light, 1 / (gamma * display_gamma));
  }));
}

Adjustment read_inversion(Cursor /*block*/) {
  return [](Rgb colour) { return Rgb{255, 255, 255} - colour; };
}

Adjustment read_posterising(Cursor block) {
  const float count = std::max(block.u16(), 2);
  return by_table(
      table_of([&](float level) { return std::floor(level * count * 255 / 256) / (count - 1); }));
}

std::uint8_t grey_of(Rgb colour) { return to_byte(dot(colour, {0.3F, 0.59F, 0.11F})); }

Adjustment read_threshold(Cursor block) {
  return [least = block.u16()](Rgb colour) {
    return grey_of(colour) >= least ? Rgb{255, 255, 255} : Rgb{};
  };
}

Adjustment read_gradient_map(Cursor block) {
  const int version = block.u16();
  const bool is_reversed = block.u8() != 0;
  block.skip(version == 3 ? 5 : 1);  // dithering, and how colours are mixed
  block.unicode();
  Gradient gradient;
  for (int count = block.u16(); count > 0; --count) {
    Gradient::Stop stop = {block.u32() / 4096.0F, block.u32() / 100.0F};
    const bool is_rgb = block.u16() == 0;
    if (!is_rgb) {
      return {};
    }
    stop.colour = {block.u16() / 257.0F, block.u16() / 257.0F, block.u16() / 257.0F};
    block.skip(4);
    gradient.stops.push_back(stop);
  }
  block.skip(10 * block.u16() + 2);  // opacities, which a map ignores
  gradient.smoothness = block.u16() / 4096.0F;
  if (gradient.stops.empty()) {
    return {};
  }
  std::ranges::stable_sort(gradient.stops, {}, &Gradient::Stop::place);
  return [gradient, is_reversed](Rgb colour) {
    const float place = grey_of(colour) / 255.0F;
    return gradient.at(is_reversed ? 1 - place : place);
  };
}

// Where contrast rises it applies last, and else first.
Adjustment by_old_brightness(float brightness, float contrast) {
  return by_table(table_of([&](float level) {
    if (contrast > 0) {
      return 0.5F + (level + brightness / 255 - 0.5F) / std::max(1 - contrast / 100, 1e-3F);
    }
    return 0.5F + (level - 0.5F) * (1 + contrast / 100) + brightness / 255;
  }));
}

Adjustment read_old_brightness(Cursor block) {
  const float brightness = block.i16();
  return by_old_brightness(brightness, block.i16());
}

// A gain up to mid-grey, and from there a cubic that eases into white.
float brightened(float level, float amount) {
  if (amount > 100) {
    return brightened(brightened(level, 100), amount - 100);
  }
  const float gain = std::exp2(amount / 110);
  const float knee = 0.5F / gain;
  if (level <= knee) {
    return level * gain;
  }
  const float last_slope = std::max(0.1F, 1 / (1 + 12 * (gain - 1)));
  const float t = (level - knee) / (1 - knee);
  const float slopes = (gain * (1 - t) - last_slope * t) * t * (1 - t) * (1 - knee);
  return std::min(0.5F + 0.5F * t * t * (3 - 2 * t) + slopes, 1.0F);
}

// The inverse, by bisection.
float darkened(float level, float amount) {
  float found = 0;
  for (int bit = 1; bit <= 16; ++bit) {
    const float higher = found + std::ldexp(1.0F, -bit);
    found = brightened(higher, amount) <= level ? higher : found;
  }
  return found;
}

// Adobe doesn't publish these curves; they were checked against pictures that Photoshop saved.
Adjustment read_brightness(Cursor block) {
  const Descriptor settings = read_descriptor(block);
  const float brightness = std::clamp(settings["Brgh"].number_or(0), -150.0F, 150.0F);
  const float contrast = settings["Cntr"].number_or(0);
  if (settings["useLegacy"].number != 0) {
    return by_old_brightness(brightness, contrast);
  }
  return by_table(table_of([&](float level) {
    const float lit = brightness < 0 ? darkened(level, -brightness) : brightened(level, brightness);
    return lit + 0.0076F * contrast * std::min(lit, 1 - lit) * (2 * lit - 1);
  }));
}

struct AdjustmentKind {
  std::string_view key;
  const char* name;
  Adjustment (*read)(Cursor) = nullptr;
  bool is_exact = false;
};

constexpr auto adjustment_kinds = std::to_array<AdjustmentKind>({
    {"curv", "Curves", read_curves, true},
    {"expA", "Exposure", read_exposure, true},
    {"nvrt", "Invert", read_inversion, true},
    {"levl", "Levels", read_levels},
    {"post", "Posterize", read_posterising},
    {"thrs", "Threshold", read_threshold},
    {"hue2", "Hue/Saturation", read_hue_saturation},
    {"grdm", "Gradient Map", read_gradient_map},
    {"hue ", "Hue/Saturation"},
    {"blnc", "Color Balance"},
    {"vibA", "Vibrance"},
    {"blwh", "Black & White"},
    {"phfl", "Photo Filter"},
    {"mixr", "Channel Mixer"},
    {"clrL", "Color Lookup"},
    {"selc", "Selective Color"},
    {"CgEd", "Brightness/Contrast", read_brightness, true},  // the others may have this block too
    {"brit", "Brightness/Contrast", read_old_brightness, true},
});

// A grey picture has settings only for the first channel.
Adjustment in_grey(Adjustment adjustment) {
  return [adjustment = std::move(adjustment)](Rgb colour) {
    const float level = adjustment(colour).r;
    return Rgb{level, level, level};
  };
}

}  // namespace

Adjustment read_adjustment(const Record& record, Reading& reading) {
  const auto* kind = std::ranges::find_if(adjustment_kinds, [&](const AdjustmentKind& candidate) {
    return record.blocks.contains(candidate.key);
  });
  if (kind == adjustment_kinds.end()) {
    return {};
  }
  const Document& document = reading.document;
  Adjustment adjustment;
  if (kind->read != nullptr && document.mode != ColourMode::cmyk) {
    adjustment = kind->read(record.blocks.at(kind->key));
    reading.pixels.add(document.canvas);
  }
  const std::string subject = "the adjustment " + std::string(kind->name);
  if (!adjustment) {
    reading.losses.add(subject + " is left out", record.name);
    return {};
  }
  const bool is_rgb = document.mode == ColourMode::rgb;
  if (!kind->is_exact || !is_rgb) {
    reading.losses.add(subject + " may give other colours", record.name);
  }
  return is_rgb ? adjustment : in_grey(adjustment);
}

}  // namespace pliant::psd
