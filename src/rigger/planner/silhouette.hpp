// The small working copy of a figure, on which the planner measures everything.
#pragma once

#include "pixels/mask.hpp"

namespace pliant::planner {

// The figure's longer side in the working copy, whatever its size in the picture.
inline constexpr float working_size = 320;

// An unbroken stretch of the figure along one row.
struct Run {
  float left = 0;
  float right = 0;

  float width() const { return right - left; }
  float middle() const { return (left + right) / 2; }
};

struct Silhouette {
  Image image;         // transparent outside the mask
  Mask mask;           // one connected piece, clear of the edges
  Plane<float> depth;  // the distance to the nearest pixel outside
  Plane<Run> runs;     // the run that each pixel belongs to; of no width outside
  Rect extent;
  Vec2 core;                   // the centre of mass, with thick parts counting for more
  bool cut_off_below = false;  // the drawing is cropped rather than ending in feet or a hem
  Affine to_picture;
};

// Throws Error if nothing in the picture is visible.
Silhouette trace_silhouette(const Image& figure);

// How far the figure goes on from `start` along the unit vector `heading`, up to `limit`.
float reach(const Silhouette& silhouette, Vec2 start, Vec2 heading, float limit = working_size);

// The point nearest to `point` that lies at least `depth` inside, or as deep as any does.
Vec2 nearest_inside(const Silhouette& silhouette, Vec2 point, float depth);

// The runs of one row, from left to right.
std::vector<Run> runs_at(const Silhouette& silhouette, float y);

}  // namespace pliant::planner
