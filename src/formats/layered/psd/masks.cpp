// A layer's painted mask and vector mask.
#include <algorithm>
#include <cmath>

#include "formats/layered/psd/reading.hpp"
#include "pixels/rect.hpp"
#include "pixels/smooth.hpp"

namespace pliant::psd {
namespace {

struct StoredMask {
  Rect area;
  int outside = 255;
  int flags = 0;

  bool is_off() const { return (flags & 2) != 0; }
  bool is_of_vector_mask() const { return (flags & 8) != 0; }
  bool has_softness() const { return (flags & 16) != 0; }
};

struct Softness {
  int density = 255;
  double feather = 0;
};

struct MaskRecord {
  std::optional<StoredMask> first;
  std::optional<StoredMask> second;
  Softness painted;
  Softness vector;
};

Softness read_softness(Cursor& cursor, int present) {
  return {(present & 1) != 0 ? cursor.u8() : 255, (present & 2) != 0 ? cursor.f64() : 0};
}

MaskRecord read_mask_record(const Record& record) {
  MaskRecord masks;
  Cursor cursor = record.mask;
  if (cursor.size() == 0) {
    return masks;
  }
  const StoredMask first = {read_rect(cursor), cursor.u8(), cursor.u8()};
  if (record.channels.contains(mask_channel)) {
    masks.first = first;
  }
  if (record.channels.contains(painted_mask_channel) && cursor.size() >= 18) {
    const int flags = cursor.u8();
    const int outside = cursor.u8();
    masks.second = {read_rect(cursor), outside, flags};
  }
  if (first.has_softness() && cursor.size() > 0) {
    const int present = cursor.u8();
    masks.painted = read_softness(cursor, present);
    masks.vector = read_softness(cursor, present >> 2);
  }
  return masks;
}

void feather(LayerMask& mask, double deviation, Reading& reading) {
  // Two passes of a box of this radius spread as far as the Gaussian does.
  const double fitting = (std::sqrt(6 * deviation * deviation + 1) - 1) / 2;
  const int radius = static_cast<int>(std::lround(std::min(fitting, 2000.0)));
  const Rect area = intersection(grown(mask.area, 2 * radius), reading.document.canvas);
  reading.pixels.add(area);
  const Plane<float> sharp = plane_of(area.width, area.height, [&](int x, int y) -> float {
    return mask.values.at_or(x + area.x - mask.area.x, y + area.y - mask.area.y, mask.outside);
  });
  mask.values = converted(blurred(sharp, radius), to_byte);
  mask.area = area;
}

LayerMask softened_mask(LayerMask mask, Softness softness, const Record& record, Reading& reading) {
  if (softness.feather > 0) {
    feather(mask, softness.feather, reading);
    reading.losses.add("the feathering of a mask may differ", record.name);
  }
  const auto weaken = [&](std::uint8_t& value) {
    value = to_byte(255 - (255 - value) * softness.density / 255.0F);
  };
  if (softness.density != 255) {
    std::ranges::for_each(mask.values.values, weaken);
    weaken(mask.outside);
  }
  return mask;
}

}  // namespace

std::vector<LayerMask> read_masks(const Record& record, bool is_cut_out, Reading& reading) {
  const MaskRecord stored = read_mask_record(record);
  std::vector<LayerMask> masks;
  const auto add_stored = [&](const StoredMask& from, int channel, Softness softness) {
    if (!from.is_off()) {
      LayerMask mask = read_mask_channel(record.channels.at(channel), from.area, reading);
      mask.outside = from.outside;
      masks.push_back(softened_mask(std::move(mask), softness, record, reading));
    }
  };
  // Photoshop may store the vector mask as pixels too, and then with any painted mask mixed in.
  const bool is_drawn =
      stored.first && stored.first->is_of_vector_mask() && vector_mask_block(record);
  if (stored.second) {
    add_stored(*stored.second, painted_mask_channel, stored.painted);
  } else if (stored.first && !is_drawn) {
    add_stored(*stored.first, mask_channel, stored.painted);
  }
  if (is_cut_out) {
    if (stored.vector.density != 255) {
      reading.losses.add("the density of a shape's mask is ignored", record.name);
    }
    return masks;
  }
  if (is_drawn && !stored.second) {
    add_stored(*stored.first, mask_channel, stored.vector);
  } else if (std::optional<LayerMask> mask = read_vector_mask(record, reading)) {
    reading.losses.add("the edge of a vector mask or shape is drawn anew, and may differ",
                       record.name);
    masks.push_back(softened_mask(std::move(*mask), stored.vector, record, reading));
  }
  return masks;
}

}  // namespace pliant::psd
