// A point or a triangle meets all of a mask's edges a vector at a time.
#include <bit>

#include "runtime/draw/cutting.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/wide/edge_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/wide/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pliant::HWY_NAMESPACE {
namespace {

bool holds_by_lanes(const Mask& mask, Vec2 point) {
  const Floats x = all(point.x);
  const Floats y = all(point.y);
  auto odd = hn::MaskFalse(tag);
  for (const MaskEdges& edges : mask.edges) {
    for (std::size_t i = 0; i < MaskEdges::size; i += lane_count) {
      const auto is_level = hn::And(load(&edges.top[i]) <= y, y < load(&edges.bottom[i]));
      const Floats met =
          load(&edges.from_x[i]) + (y - load(&edges.from_y[i])) * load(&edges.run[i]);
      odd = hn::Xor(odd, hn::And(is_level, met > x));
    }
  }
  return hn::CountTrue(tag, odd) % 2 != 0;
}

// For each edge from lane `i` on, whether its line has corners of the triangle on both sides.
HWY_INLINE auto find_parting(const MaskEdges& edges, std::size_t i, const ClipCorner* triangle) {
  auto on_left = hn::MaskFalse(tag);
  auto on_right = hn::MaskFalse(tag);
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Vec2 point = triangle[corner].position;
    const Floats side = load(&edges.along_x[i]) * (all(point.y) - load(&edges.from_y[i])) -
                        load(&edges.along_y[i]) * (all(point.x) - load(&edges.from_x[i]));
    on_left = hn::Or(on_left, side < all(-on_line));
    on_right = hn::Or(on_right, side > all(on_line));
  }
  return hn::And(on_left, on_right);
}

std::uint32_t find_lines_by_lanes(const Mask& mask, const ClipCorner* triangle, const Bounds& box,
                                  CutLine* lines) {
  std::uint32_t count = 0;
  for (const MaskEdges& edges : mask.edges) {
    for (std::size_t i = 0; i < MaskEdges::size; i += lane_count) {
      const auto is_near = hn::And(
          hn::And(load(&edges.left[i]) <= all(box.max.x), all(box.min.x) <= load(&edges.right[i])),
          hn::And(load(&edges.top[i]) <= all(box.max.y), all(box.min.y) <= load(&edges.bottom[i])));
      if (hn::AllFalse(tag, is_near)) {
        continue;
      }
      std::uint64_t bits =
          hn::BitsFromMask(tag, hn::And(is_near, find_parting(edges, i, triangle)));
      for (; bits != 0; bits &= bits - 1) {
        const std::size_t lane = i + std::countr_zero(bits);
        lines[count++] = {{edges.from_x[lane], edges.from_y[lane]},
                          {edges.along_x[lane], edges.along_y[lane]},
                          edges.length[lane]};
      }
    }
  }
  return count;
}

}  // namespace
}  // namespace pliant::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pliant {

HWY_EXPORT(holds_by_lanes);
HWY_EXPORT(find_lines_by_lanes);

bool mask_holds(const Mask& mask, Vec2 point) {
  return HWY_DYNAMIC_DISPATCH(holds_by_lanes)(mask, point);
}

std::uint32_t find_lines(const Mask& mask, const ClipCorner* triangle, const Bounds& box,
                         CutLine* lines) {
  return HWY_DYNAMIC_DISPATCH(find_lines_by_lanes)(mask, triangle, box, lines);
}

}  // namespace pliant
#endif
