// The figure's shape on a grid of cells, coarse enough that any picture is quick to work on.
#pragma once

#include <span>

#include "geometry/segment.hpp"
#include "pixels/mask.hpp"
#include "pixels/rect.hpp"

namespace pliant {

struct Silhouette {
  Rect field;          // the part of the picture that the cells cover; it ends exactly at any cut
  int cell = 1;        // pixels along a cell's side
  Mask visible;        // cells with anything to draw
  Mask solid;          // cells of the figure itself, without soft edges and glows
  Plane<float> depth;  // in cells, to the nearest one that is not solid
  float size = 0;      // in pixels: the side of a square as large as the figure

  Vec2 to_cells(Vec2 point) const { return (point - top_left(field)) / static_cast<float>(cell); }
  Vec2 to_picture(Vec2 point) const { return point * static_cast<float>(cell) + top_left(field); }
  Vec2 centre_of(int x, int y) const { return to_picture(pixel_centre(x, y)); }

  // These take and give the picture's pixels.
  bool holds(const Mask& cells, Vec2 point) const { return value_at(cells, to_cells(point)) != 0; }
  float depth_at(Vec2 point) const { return value_at(depth, to_cells(point)) * cell; }
};

// The figure must have something visible.
Silhouette make_silhouette(const Image& figure, std::span<const Segment> cuts);

// The line through `point`, both ways along the unit vector `across`, until it leaves the cells.
Segment chord_through(const Silhouette& silhouette, const Mask& cells, Vec2 point, Vec2 across);

// The cells within `radius` pixels of a segment.
Mask cells_near(const Silhouette& silhouette, const Segment& segment, float radius);

// Those of the cells that are more than `reach` pixels from the line through the joints.
Mask cells_far_from(const Silhouette& silhouette, Mask cells, std::span<const Vec2> joints,
                    float reach);

}  // namespace pliant
