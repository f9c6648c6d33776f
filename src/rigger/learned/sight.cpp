#include "rigger/learned/sight.hpp"

#include <algorithm>

#include "pixels/mask.hpp"
#include "pixels/rect.hpp"
#include "rigger/learned/edges.hpp"
#include "rigger/learned/snapping.hpp"

namespace pliant {
namespace {

using learned::Glance;

// Without specks, which would make the figure small in its view.
Rect extent_of_figure(const Mask& mask) {
  const Islands islands = find_islands(mask);
  int largest = 0;
  for (const Island& island : islands.list) {
    largest = std::max(largest, island.area);
  }
  Rect box;
  for (const Island& island : islands.list) {
    box = island.area > largest / 50 ? united(box, island.extent) : box;
  }
  return box;
}

Rect figure_within(const Glance& glance) {
  const Rect cells = extent_of_figure(
      mask_where(glance.parts, [](const PerShown& odds) { return odds[0] < 0.5F; }));
  return enclosing({glance.frame.to_picture(top_left(cells) * part_stride),
                    glance.frame.to_picture(bottom_right(cells) * part_stride)});
}

Glance glance_at_figure(const Image& picture, bool is_cut_out, const Network& network) {
  const learned::Frame frame = learned::figure_frame(extent_of_figure(alpha_mask(picture, 32)));
  Glance glance = glance_at(picture, frame, network);
  const Rect found = is_cut_out ? Rect{} : figure_within(glance);
  const learned::Frame closer = learned::figure_frame(found);
  return found.empty() || closer.scale < 1.25F * frame.scale ? glance
                                                             : glance_at(picture, closer, network);
}

// A small head is only roughly placed in the figure's view, and may need a second look.
Glance glance_at_head(const Image& picture, const Glance& figure, const Network& network) {
  const auto frame_from = [](const Glance& glance) {
    return learned::head_frame(glance.landmarks.at("head_top").at, glance.landmarks.at("chin").at);
  };
  Glance glance = glance_at(picture, frame_from(figure), network);
  const learned::Frame better = frame_from(glance);
  const float side = static_cast<float>(better.width) / better.scale;
  const bool is_framed = distance(better.origin, glance.frame.origin) < 0.12F * side &&
                         std::abs(better.scale / glance.frame.scale - 1) < 0.2F;
  if (is_framed) {
    return glance;
  }
  const auto merit = [](const Glance& look) {
    float sum = 0;
    for (const auto& [name, landmark] : look.landmarks) {
      sum += landmark.confidence;
    }
    return sum;
  };
  Glance second = glance_at(picture, better, network);
  return merit(second) > merit(glance) ? second : glance;
}

}  // namespace

Plan look_at_picture(const Image& picture, bool is_cut_out, const Network& network) {
  const Glance figure = glance_at_figure(picture, is_cut_out, network);
  const Glance head = glance_at_head(picture, figure, network);
  Plan plan = {.landmarks = figure.landmarks};
  for (const auto& [name, landmark] : head.landmarks) {
    // The same point is less sure in the closer view only because it is asked for more there.
    Landmark& known = plan.landmarks.try_emplace(name, landmark).first->second;
    if (name != "neck" && landmark.confidence > 0.3F * known.confidence) {
      known = {landmark.at, std::max(landmark.confidence, known.confidence), landmark.is_hidden,
               landmark.is_shut};
    }
  }
  plan.parts = learned::trace_parts(picture, figure, head, is_cut_out);
  learned::snap_landmarks(plan.parts.pixels, plan.landmarks);
  return plan;
}

}  // namespace pliant
