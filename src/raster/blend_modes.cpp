// Every blend mode but the normal one, for both painters. These modes depend on the colour behind,
// so they can't gather in front of a split pixel's samples, and go to each sample instead.
#include <algorithm>

#include "raster/scanline.hpp"

namespace pliant {
namespace {

template <BlendMode Mode>
Premultiplied blended(const Premultiplied& color, const Premultiplied& behind) {
  constexpr Premultiplied full = {255, 255, 255, 1};
  Premultiplied result;
  for (int channel = 0; channel < 4; ++channel) {
    const float sum = color[channel] + behind[channel];
    const float product = color[channel] * behind[channel] * (1 / full[channel]);
    if constexpr (Mode == BlendMode::additive) {
      result[channel] = std::min(sum, full[channel]);
    } else if constexpr (Mode == BlendMode::screen) {
      result[channel] = sum - product;
    } else {
      result[channel] = product + color[channel] * (1 - behind[alpha_channel]) +
                        behind[channel] * (1 - color[alpha_channel]);
    }
  }
  return result;
}

template <BlendMode Mode>
void blend_each_sample(const Premultiplied& color, const Crossings& crossings, int x,
                       Scanline& line) {
  if (line.split(x)) {
    line.samples[x] = {};
  }
  const Premultiplied front = pixel_of(line.colors, x);
  const auto column = static_cast<float>(x);
  auto& channels = line.samples[x].channels;
  for (int sample = 0; sample < sample_count; ++sample) {
    Premultiplied value;
    for (int channel = 0; channel < 4; ++channel) {
      value[channel] = front[channel] + channels[channel][sample] * (1 - front[alpha_channel]);
    }
    if (column >= crossings.in[sample] && column < crossings.out[sample]) {
      value = blended<Mode>(color, value);
    }
    for (int channel = 0; channel < 4; ++channel) {
      channels[channel][sample] = value[channel];
    }
  }
  set_pixel(line.colors, x, {});
}

template <BlendMode Mode>
void blend_reach(const Crossings& crossings, Reach reach, Scanline& line) {
  for (int x = reach.begin; x < reach.end; ++x) {
    const Premultiplied color = pixel_of(line.shaded, x);
    if (color == Premultiplied{}) {
      continue;
    }
    if (x >= reach.whole_begin && x < reach.whole_end && line.is_split[x] == 0) {
      set_pixel(line.colors, x, blended<Mode>(color, pixel_of(line.colors, x)));
    } else {
      blend_each_sample<Mode>(color, crossings, x, line);
    }
  }
}

}  // namespace

void blend_shaded(BlendMode mode, const Crossings& crossings, Reach reach, Scanline& line) {
  if (mode == BlendMode::additive) {
    blend_reach<BlendMode::additive>(crossings, reach, line);
  } else if (mode == BlendMode::multiply) {
    blend_reach<BlendMode::multiply>(crossings, reach, line);
  } else {
    blend_reach<BlendMode::screen>(crossings, reach, line);
  }
}

}  // namespace pliant
