// These do the operations of math.cpp and math.hpp in the same order, so every vector width gives
// the same bits.
#include "runtime/bones/batch.hpp"

#include "runtime/trigonometry.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/wide/bones.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/wide/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pliant::HWY_NAMESPACE {
namespace {

struct Directions {
  Floats x;
  Floats y;
};

HWY_INLINE Floats sum_of(const std::array<float, 4>& series, Floats square) {
  return all(series[0]) +
         square * (all(series[1]) + square * (all(series[2]) + square * all(series[3])));
}

HWY_INLINE Directions directions(Floats degrees) {
  const Floats rounded =
      degrees * all(trigonometry::quarters_per_degree) + all(trigonometry::rounder);
  const Floats left_over = degrees - (rounded - all(trigonometry::rounder)) * all(90);
  const auto is_lost = hn::Abs(left_over) > all(trigonometry::most_left_over);
  const Floats x = hn::IfThenZeroElse(is_lost, left_over) * all(trigonometry::radians_per_degree);
  const Floats x2 = x * x;
  const Floats cosine = all(1) + x2 * sum_of(trigonometry::cosine_series, x2);
  const Floats sine = x + x * x2 * sum_of(trigonometry::sine_series, x2);

  // Each of the quarter's two bits, moved to where a float has its sign.
  const auto quarter = hn::BitCast(hn::RebindToUnsigned<Tag>(), rounded);
  const Floats odd = hn::BitCast(tag, hn::ShiftLeft<31>(quarter));
  const Floats opposite = hn::BitCast(tag, hn::ShiftLeft<30>(quarter)) & hn::SignBit(tag);
  return {hn::IfNegativeThenElse(odd, hn::Neg(sine), cosine) ^ opposite,
          hn::IfNegativeThenElse(odd, cosine, sine) ^ opposite};
}

void local_axes_by_lanes(const ChannelLayout& layout, const float* channels, std::span<Axes> axes) {
  const float* const rotations = channels + layout.channel<Property::rotation>();
  const float* const x_scales = channels + layout.channel<Property::scale_x>();
  const float* const y_scales = channels + layout.channel<Property::scale_y>();
  const float* const x_shears = channels + layout.channel<Property::shear_x>();
  const float* const y_shears = channels + layout.channel<Property::shear_y>();
  for (std::size_t bone = 0; bone < axes.size(); bone += lane_count) {
    const Floats rotation = load(rotations + bone);
    const Floats shear_x = load(x_shears + bone);
    const Floats shear_y = load(y_shears + bone);
    const Directions along = directions(rotation + shear_x);
    const Directions across =
        hn::AllTrue(tag, shear_x == shear_y) ? along : directions(rotation + shear_y);
    const Floats scale_x = load(x_scales + bone);
    const Floats scale_y = load(y_scales + bone);
    hn::StoreInterleaved4(along.x * scale_x, along.y * scale_x, hn::Neg(across.y) * scale_y,
                          across.x * scale_y, tag, &axes[bone].x_axis.x);
  }
}

// The matrices are taken as one row of vectors, of which every third is a point.
void transform_by_lanes(const Affine& outer, std::span<const Affine> matrices, Affine* results) {
  constexpr std::size_t width = channels_in<Affine>;
  const auto pairs = [](Vec2 pair) { return hn::OddEven(all(pair.y), all(pair.x)); };
  const Floats x_axis = pairs(outer.x_axis);
  const Floats y_axis = pairs(outer.y_axis);
  // Adding -0 changes no bit.
  const Affine moves = {{-0.0F, -0.0F}, {-0.0F, -0.0F}, outer.origin};
  const std::array<Affine, 4> shifts = {moves, moves, moves, moves};

  const auto* from = reinterpret_cast<const float*>(matrices.data());
  auto* to = reinterpret_cast<float*>(results);
  for (std::size_t first = 0; first < width * matrices.size(); first += 3 * lane_count) {
    for (std::size_t i = 0; i < 3 * lane_count; i += lane_count) {
      const Floats vectors = load(from + first + i);
      const Floats turned = x_axis * hn::DupEven(vectors) + y_axis * hn::DupOdd(vectors);
      const Floats shift = load(reinterpret_cast<const float*>(shifts.data()) + i);
      hn::StoreU(turned + shift, tag, to + first + i);
    }
  }
}

}  // namespace
}  // namespace pliant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pliant {

HWY_EXPORT(local_axes_by_lanes);
HWY_EXPORT(transform_by_lanes);

void find_local_axes(const ChannelLayout& layout, const float* channels, std::span<Axes> axes) {
  HWY_DYNAMIC_DISPATCH(local_axes_by_lanes)(layout, channels, axes);
}

void transform_bones(const Affine& outer, std::span<const Affine> matrices, Affine* results) {
  HWY_DYNAMIC_DISPATCH(transform_by_lanes)(outer, matrices, results);
}

}  // namespace pliant
#endif
