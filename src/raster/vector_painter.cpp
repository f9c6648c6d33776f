// The painter in Highway's vectors, step for step as in reference_painter.cpp. Lanes are pixels
// while shading and filling, and one pixel's samples along an edge.
#include <hwy/cache_control.h>

#include <bit>

#include "raster/scanline.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/vector_painter.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pliant::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little, "a texel is read as one number");

using FloatTag = hn::CappedTag<float, sample_count>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
constexpr FloatTag floats;
constexpr IntTag ints;

HWY_INLINE int lane_count() { return static_cast<int>(hn::Lanes(floats)); }
HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }
HWY_INLINE Floats load(const float& first) { return hn::LoadU(floats, &first); }
HWY_INLINE void store(Floats values, float& first) { hn::StoreU(values, floats, &first); }
HWY_INLINE Floats rest_of(Floats share) { return hn::Sub(all(1), share); }

// a + b * c, rounded twice as scalar code is.
HWY_INLINE Floats add_product(Floats a, Floats b, Floats c) { return hn::Add(a, hn::Mul(b, c)); }

HWY_INLINE Floats crossing(const Edge& edge, int y, int sample) {
  const Floats x =
      add_product(all(edge.x_at(y)), load(sample_y[sample]), all(narrowed(edge.slope)));
  return hn::Ceil(hn::Sub(hn::Clamp(x, all(edge.min_x), all(edge.max_x)), load(sample_x[sample])));
}

HWY_INLINE Reach find_crossings(const ScreenTriangle& triangle, int y, int width,
                                Crossings& crossings) {
  Floats first_in = all(width);
  Floats last_in = all(0);
  Floats first_out = all(width);
  Floats last_out = all(0);
  for (int sample = 0; sample < sample_count; sample += lane_count()) {
    const Floats line = hn::Add(all(y * sample_count + sample), hn::Iota(floats, 0));
    const Floats a = crossing(triangle.tall, y, sample);
    const Floats b =
        hn::IfThenElse(hn::Lt(line, all(triangle.middle_line)), crossing(triangle.upper, y, sample),
                       crossing(triangle.lower, y, sample));
    const auto crosses =
        hn::And(hn::Ge(line, all(triangle.top_line)), hn::Lt(line, all(triangle.bottom_line)));
    const Floats in = hn::IfThenElse(crosses, hn::Min(a, b), all(width));
    const Floats out = hn::IfThenElseZero(crosses, hn::Max(a, b));
    store(in, crossings.in[sample]);
    store(out, crossings.out[sample]);
    first_in = hn::Min(first_in, in);
    last_in = hn::Max(last_in, in);
    first_out = hn::Min(first_out, out);
    last_out = hn::Max(last_out, out);
  }
  return reach_of(hn::ReduceMin(floats, first_in), hn::ReduceMax(floats, last_in),
                  hn::ReduceMin(floats, first_out), hn::ReduceMax(floats, last_out));
}

// Finds the two texels around each place along one axis, and returns the second one's share.
HWY_INLINE Floats find_neighbours(Floats place, int size, Ints& first, Ints& second) {
  const Floats exact = hn::Sub(hn::Mul(place, all(size * subtexels)), all(first_texel_centre));
  const Ints fixed =
      hn::ConvertInRangeTo(ints, hn::Clamp(exact, all(0), all((size - 1) * subtexels)));
  first = hn::ShiftRight<subtexel_bits>(fixed);
  second = hn::Min(hn::Add(first, hn::Set(ints, 1)), hn::Set(ints, size - 1));
  const Ints fraction = hn::And(fixed, hn::Set(ints, subtexels - 1));
  return hn::Mul(hn::ConvertTo(floats, fraction), all(1.0F / subtexels));
}

template <int Channel>
HWY_INLINE Floats channel_of(Ints texels) {
  return hn::ConvertTo(floats, hn::And(hn::ShiftRight<8 * Channel>(texels), hn::Set(ints, 255)));
}

using LaneValues = std::array<std::int32_t, sample_count>;

// For each lane: upper left, upper right, lower left and lower right.
using Quads = std::array<LaneValues, 4>;

// Replaces indices with their texels. Most runs of pixels fill only a few lanes, and a gather would
// take its time over all of them.
HWY_INLINE void fetch(const Image& image, int lanes, Quads& quads) {
  const Rgba* page = image.values.data();
  for (int lane = 0; lane < lanes; ++lane) {
    for (LaneValues& corner : quads) {
      corner[lane] = std::bit_cast<std::int32_t>(page[corner[lane]]);
    }
  }
}

// The channels are separate arguments because some targets' vectors can't be members of a struct.
HWY_INLINE void add_texels(const LaneValues& values, Floats share, Floats& red, Floats& green,
                           Floats& blue, Floats& alpha) {
  const Ints texels = hn::LoadU(ints, values.data());
  const Floats weight = hn::Mul(share, channel_of<alpha_channel>(texels));
  red = add_product(red, weight, channel_of<0>(texels));
  green = add_product(green, weight, channel_of<1>(texels));
  blue = add_product(blue, weight, channel_of<2>(texels));
  alpha = hn::Add(alpha, weight);
}

HWY_INLINE void add_bilinear(const Image& image, Floats u, Floats v, float share, int lanes,
                             Floats& red, Floats& green, Floats& blue, Floats& alpha) {
  Ints left;
  Ints right;
  Ints top;
  Ints bottom;
  const Floats across = find_neighbours(u, image.width, left, right);
  const Floats down = find_neighbours(v, image.height, top, bottom);
  top = hn::Mul(top, hn::Set(ints, image.width));
  bottom = hn::Mul(bottom, hn::Set(ints, image.width));

  alignas(sizeof(LaneValues)) Quads texels;
  hn::StoreU(hn::Add(top, left), ints, texels[0].data());
  hn::StoreU(hn::Add(top, right), ints, texels[1].data());
  hn::StoreU(hn::Add(bottom, left), ints, texels[2].data());
  hn::StoreU(hn::Add(bottom, right), ints, texels[3].data());
  fetch(image, lanes, texels);

  const Floats upper = hn::Mul(rest_of(down), all(share));
  const Floats lower = hn::Mul(down, all(share));
  add_texels(texels[0], hn::Mul(rest_of(across), upper), red, green, blue, alpha);
  add_texels(texels[1], hn::Mul(across, upper), red, green, blue, alpha);
  add_texels(texels[2], hn::Mul(rest_of(across), lower), red, green, blue, alpha);
  add_texels(texels[3], hn::Mul(across, lower), red, green, blue, alpha);
}

HWY_INLINE Floats after(const Ramp& ramp, Floats steps) {
  return hn::Clamp(add_product(all(ramp.start), steps, all(ramp.step)), all(ramp.min),
                   all(ramp.max));
}

HWY_INLINE Floats tinted(Floats texel, Floats alpha, Floats tint, int dark) {
  const Floats light = hn::Mul(texel, tint);
  return dark == 0
             ? light
             : add_product(light, hn::Sub(hn::Mul(alpha, all(255)), texel), all(dark_gain(dark)));
}

// A row of the picture takes a few texels from each of many places, which no cache can foresee. So
// this asks for those of the triangle's next row, which is drawn after all the others of this one.
HWY_INLINE void prefetch_below(const ScreenTriangle& triangle, const Image& image,
                               const Ramps& ramps, int pixels) {
  constexpr int pixels_a_cache_line = 6;
  const auto texel = [](float place, int size) {
    return static_cast<int>(std::clamp<float>(place * size - 0.5F, 0, size - 1));
  };
  const float u = ramps.u.start + narrowed(triangle.u.per_y);
  const float v = ramps.v.start + narrowed(triangle.v.per_y);
  for (int step = 0; step < pixels + pixels_a_cache_line / 2; step += pixels_a_cache_line) {
    const int x = texel(u + step * ramps.u.step, image.width);
    const int y = texel(v + step * ramps.v.step, image.height);
    hwy::Prefetch(&image.at(x, y));
    hwy::Prefetch(&image.at(x, std::min(y + 1, image.height - 1)));
  }
}

// Fills line.shaded over the reach.
HWY_INLINE void shade(const ScreenTriangle& triangle, int y, Reach reach, Scanline& line) {
  const Ramps ramps = ramps_from(triangle, reach.begin, y);
  prefetch_below(triangle, *triangle.fine, ramps, reach.end - reach.begin);
  if (triangle.coarse != nullptr) {
    prefetch_below(triangle, *triangle.coarse, ramps, reach.end - reach.begin);
  }
  for (int x = reach.begin; x < reach.end; x += lane_count()) {
    const Floats steps = hn::Add(all(x - reach.begin), hn::Iota(floats, 0));
    const Floats u = after(ramps.u, steps);
    const Floats v = after(ramps.v, steps);
    Floats red = all(0);
    Floats green = all(0);
    Floats blue = all(0);
    Floats alpha = all(0);
    const int lanes = std::min(reach.end - x, lane_count());
    add_bilinear(*triangle.fine, u, v, 1 - triangle.coarse_share, lanes, red, green, blue, alpha);
    if (triangle.coarse != nullptr) {
      add_bilinear(*triangle.coarse, u, v, triangle.coarse_share, lanes, red, green, blue, alpha);
    }
    store(tinted(red, alpha, after(ramps.tint[0], steps), triangle.dark.r), line.shaded[0][x]);
    store(tinted(green, alpha, after(ramps.tint[1], steps), triangle.dark.g), line.shaded[1][x]);
    store(tinted(blue, alpha, after(ramps.tint[2], steps), triangle.dark.b), line.shaded[2][x]);
    store(hn::Mul(alpha, after(ramps.tint[3], steps)), line.shaded[3][x]);
  }
}

HWY_INLINE void blend_whole(int begin, int end, Scanline& line) {
  for (int x = begin; x < end; x += lane_count()) {
    const auto inside = hn::FirstN(floats, std::min(end - x, lane_count()));
    const Floats through = rest_of(load(line.shaded[alpha_channel][x]));
    for (int channel = 0; channel < 4; ++channel) {
      const Floats behind = load(line.colors[channel][x]);
      const Floats blended = add_product(load(line.shaded[channel][x]), behind, through);
      store(hn::IfThenElse(inside, blended, behind), line.colors[channel][x]);
    }
  }
}

HWY_INLINE void blend_samples(const Crossings& crossings, int x, Scanline& line) {
  const Premultiplied color = pixel_of(line.shaded, x);
  if (color == Premultiplied{}) {
    return;
  }
  const Premultiplied front = pixel_of(line.colors, x);
  // The samples of a pixel that was whole are left over from another row: let none of them through.
  const Floats through = all(line.split(x) ? 0 : 1 - front[alpha_channel]);
  for (int sample = 0; sample < sample_count; sample += lane_count()) {
    const auto covered = hn::And(hn::Ge(all(x), load(crossings.in[sample])),
                                 hn::Lt(all(x), load(crossings.out[sample])));
    for (int channel = 0; channel < 4; ++channel) {
      float& first = line.samples[x].channels[channel][sample];
      const Floats behind = add_product(all(front[channel]), load(first), through);
      const Floats blended =
          add_product(all(color[channel]), behind, all(1 - color[alpha_channel]));
      store(hn::IfThenElse(covered, blended, behind), first);
    }
  }
  for (std::vector<float>& channel : line.colors) {
    channel[x] = 0;
  }
}

void paint(const ScreenTriangle& triangle, int y, Scanline& line) {
  Crossings crossings;
  const Reach reach = find_crossings(triangle, y, line.width, crossings);
  shade(triangle, y, reach, line);
  if (triangle.blend != BlendMode::normal) {
    blend_shaded(triangle.blend, crossings, reach, line);
    return;
  }
  blend_whole(reach.whole_begin, reach.whole_end, line);
  for (int x = reach.begin; x < reach.whole_begin; ++x) {
    blend_samples(crossings, x, line);
  }
  for (int x = reach.whole_end; x < reach.end; ++x) {
    blend_samples(crossings, x, line);
  }
}

template <int Channel>
HWY_INLINE Ints byte_of(const Scanline& line, int x, Floats gain) {
  const Floats value = add_product(all(0.5F), load(line.colors[Channel][x]), gain);
  return hn::ShiftLeft<8 * Channel>(hn::ConvertInRangeTo(ints, hn::Clamp(value, all(0), all(255))));
}

void write(const Scanline& line, std::span<Rgba> pixels) {
  for (int x = 0; x < line.width; x += lane_count()) {
    const Floats alpha = load(line.colors[alpha_channel][x]);
    const Floats gain = hn::Div(all(1), hn::Max(alpha, all(least_alpha)));
    const Ints color =
        hn::Or3(byte_of<0>(line, x, gain), byte_of<1>(line, x, gain), byte_of<2>(line, x, gain));
    const Ints packed = hn::Or(color, byte_of<alpha_channel>(line, x, all(255)));
    const auto visible = hn::RebindMask(ints, hn::Ge(alpha, all(least_alpha)));
    hn::StoreN(hn::IfThenElseZero(visible, packed), ints,
               reinterpret_cast<std::int32_t*>(&pixels[x]), line.width - x);
  }
}

Painter painter() { return {paint, write}; }

}  // namespace
}  // namespace pliant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pliant {

HWY_EXPORT(painter);

Painter vector_painter() { return HWY_DYNAMIC_DISPATCH(painter)(); }

}  // namespace pliant
#endif
