// Colours are split into groups by variance, and the groups refined by k-means: S. Lloyd, "Least
// squares quantization in PCM", 1982.
#include "raster/palette.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

#include "raster/color_space.hpp"

namespace pliant {
namespace {

constexpr int refinements = 4;

// A flat fill is a colour that is common, and much more so than any next to it; a gradient's shades
// are about as common as each other. The commonest fills go into the palette as they are.
constexpr double least_fill_share = 0.0005;
constexpr double least_fill_lead = 3;
constexpr std::size_t max_fills = 128;

// A colour that makes up this share of its group is a small fill among its own soft edges.
constexpr double dominant_share = 0.2;

struct Entry {
  Rgba color;
  std::uint32_t count = 0;
  bool is_fill = false;
};

bool stands_out(const Entry& entry, const ColorCounts& counts) {
  const auto shifted = [](std::uint8_t value, int step) {
    return static_cast<std::uint8_t>(std::clamp(value + step % 3 - 1, 0, 255));
  };
  const Rgba color = entry.color;
  for (int i = 0; i < 3 * 3 * 3; ++i) {
    const Rgba next = {shifted(color.r, i), shifted(color.g, i / 3), shifted(color.b, i / 9), 255};
    if (next != color && counts.count_of(next) * least_fill_lead > entry.count) {
      return false;
    }
  }
  return true;
}

// Moves the fills to the front, and returns how many there are.
std::size_t mark_fills(std::span<Entry> entries, const ColorCounts& counts) {
  double total = 0;
  for (const Entry& entry : entries) {
    total += entry.count;
  }
  const auto others = std::ranges::stable_partition(entries, [&](const Entry& entry) {
    return entry.count >= least_fill_share * total && stands_out(entry, counts);
  });
  const std::span<Entry> found(entries.begin(), others.begin());
  std::ranges::stable_sort(found, std::greater(), &Entry::count);
  const std::size_t count = std::min(found.size(), max_fills);
  for (Entry& entry : found.first(count)) {
    entry.is_fill = true;
  }
  return count;
}

// The running sums of a group of colours.
struct Moments {
  double count = 0;
  std::array<double, 3> sums = {};
  std::array<double, 3> squares = {};
  Entry leader;  // its fill, or else its commonest colour

  void add(const Entry& entry) {
    const ColorPoint point = point_of(entry.color);
    for (int axis = 0; axis < 3; ++axis) {
      const double weighted = static_cast<double>(point[axis]) * entry.count;
      sums[axis] += weighted;
      squares[axis] += weighted * point[axis];
    }
    count += entry.count;
    if (std::pair(entry.is_fill, entry.count) > std::pair(leader.is_fill, leader.count)) {
      leader = entry;
    }
  }

  double mean(int axis) const { return sums[axis] / count; }
  double error(int axis) const { return squares[axis] - sums[axis] * mean(axis); }

  Rgba representative() const {
    if (leader.is_fill || leader.count >= dominant_share * count) {
      return leader.color;
    }
    const auto channel = [&](int axis) {
      return static_cast<std::uint8_t>(std::lround(mean(axis) / channel_weights[axis]));
    };
    return {channel(0), channel(1), channel(2), 255};
  }
};

struct Group {
  explicit Group(std::span<Entry> members) : entries(members) {
    for (const Entry& entry : entries) {
      moments.add(entry);
    }
  }

  // A single colour ranks below any group that can be split, whatever rounding says.
  double error() const {
    return entries.size() > 1 ? moments.error(0) + moments.error(1) + moments.error(2)
                              : std::numeric_limits<double>::lowest();
  }

  std::span<Entry> entries;
  Moments moments;
};

// Cuts a group of two or more colours across its widest axis, and returns one half.
Group split(Group& group) {
  const int axis = std::ranges::max({0, 1, 2}, {}, [&](int i) { return group.moments.error(i); });
  const std::span<Entry> entries = group.entries;
  const auto above = std::ranges::stable_partition(entries, [&](const Entry& entry) {
    return point_of(entry.color)[axis] < group.moments.mean(axis);
  });
  const auto cut = std::clamp<std::size_t>(entries.size() - above.size(), 1, entries.size() - 1);
  group = Group(entries.first(cut));
  return Group(entries.subspan(cut));
}

// The first `fill_count` entries each get a group of their own.
std::vector<Moments> split_into_groups(std::span<Entry> entries, std::size_t fill_count) {
  std::vector<Group> groups = {Group(entries.subspan(fill_count))};
  for (std::size_t i = 0; i < fill_count; ++i) {
    groups.emplace_back(entries.subspan(i, 1));
  }
  while (groups.size() < std::min<std::size_t>(max_palette_size, entries.size())) {
    groups.push_back(split(*std::ranges::max_element(groups, {}, &Group::error)));
  }
  std::vector<Moments> moments(groups.size());
  std::ranges::transform(groups, moments.begin(), &Group::moments);
  return moments;
}

// In order of green, as nearest_color() wants it.
Palette palette_of(std::span<const Moments> groups) {
  Palette palette;
  for (const Moments& group : groups) {
    if (group.count > 0) {
      palette.push_back(group.representative());
    }
  }
  std::ranges::stable_sort(palette, {}, &Rgba::g);
  return palette;
}

Palette refined(const Palette& palette, std::span<const Entry> entries) {
  std::vector<Moments> groups(palette.size());
  for (const Entry& entry : entries) {
    groups[nearest_color(palette, point_of(entry.color))].add(entry);
  }
  return palette_of(groups);
}

}  // namespace

void ColorCounts::add(const Image& image) {
  for (const Rgba pixel : image.values) {
    if (pixel.a >= least_shown_alpha) {
      std::vector<std::uint32_t>& row = rows_[rgb_key(pixel) >> 8];
      if (row.empty()) {
        row.resize(256);
      }
      std::uint32_t& count = row[pixel.b];
      count += count < std::numeric_limits<std::uint32_t>::max() ? 1 : 0;
    }
  }
}

std::uint32_t ColorCounts::count_of(Rgba color) const {
  const std::vector<std::uint32_t>& row = rows_[rgb_key(color) >> 8];
  return row.empty() ? 0 : row[color.b];
}

Palette ColorCounts::palette() const {
  const auto byte = [](std::size_t value) { return static_cast<std::uint8_t>(value); };
  std::vector<Entry> entries;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (std::size_t blue = 0; blue < rows_[row].size(); ++blue) {
      if (rows_[row][blue] > 0) {
        entries.push_back({{byte(row >> 8), byte(row), byte(blue), 255}, rows_[row][blue]});
      }
    }
  }
  const std::size_t fill_count = mark_fills(entries, *this);
  Palette palette = palette_of(split_into_groups(entries, fill_count));
  for (int i = 0; i < refinements; ++i) {
    palette = refined(palette, entries);
  }
  return palette;
}

}  // namespace pliant
