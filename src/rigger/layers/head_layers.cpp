#include "rigger/layers/head_layers.hpp"

#include "pixels/resize.hpp"
#include "pixels/smooth.hpp"

namespace pliant {
namespace {

constexpr float most_cells_in_a_head = 600;
constexpr int most_cells_in_a_picture = 1800;

using Strata = Plane<std::uint8_t>;

constexpr std::uint8_t index_of(HeadStratum stratum) { return static_cast<std::uint8_t>(stratum); }

constexpr std::uint8_t undecided = 255;

std::uint8_t stratum_of(Shown part) {
  switch (part) {
    case Shown::body:
    case Shown::clothes:
    case Shown::arm_left:
    case Shown::arm_right:
      return index_of(HeadStratum::trunk);
    case Shown::back_hair:
      return index_of(HeadStratum::back_hair);
    case Shown::front_hair:
      return index_of(HeadStratum::front_hair);
    case Shown::accessory:
      return index_of(HeadStratum::accessory);
    case Shown::glasses:
      return index_of(HeadStratum::glasses);
    case Shown::background:
    case Shown::brow:  // one that is not lifted may lie on the fringe
      return undecided;
    default:
      return index_of(HeadStratum::face);
  }
}

Mask where_is(const Strata& strata, std::uint8_t stratum) {
  return mask_where(strata, [=](std::uint8_t each) { return each == stratum; });
}

void assign(Strata& strata, const Mask& cells, std::uint8_t stratum) {
  for_each_inside(cells, [&](int x, int y) { strata.at(x, y) = stratum; });
}

// Each undecided cell joins the nearest decided one.
void decide_the_rest(Strata& strata) {
  std::vector<std::array<int, 2>> queue;
  for_each_inside(inverted(where_is(strata, undecided)),
                  [&](int x, int y) { queue.push_back({x, y}); });
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [x, y] = queue[next];
    for (const auto [column, row] : {std::array{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
      if (strata.at_or(column, row) == undecided) {
        strata.at(column, row) = strata.at(x, y);
        queue.push_back({column, row});
      }
    }
  }
}

// An island is given up if `is_stray(stratum, island)`.
template <typename Predicate>
void drop_islands(Strata& strata, Predicate is_stray) {
  for (std::uint8_t stratum = 0; stratum <= index_of(HeadStratum::accessory); ++stratum) {
    const Islands islands = find_islands(where_is(strata, stratum));
    const auto goes = [&](int label) {
      return label >= 0 && is_stray(static_cast<HeadStratum>(stratum), islands.list[label]);
    };
    assign(strata, mask_where(islands.labels, goes), undecided);
  }
}

// What is called an accessory is of the head if it is worn there, or tied in the hair.
void sort_accessories(Strata& strata, float chin) {
  const Mask trunk = dilated(where_is(strata, index_of(HeadStratum::trunk)), 2);
  const Islands islands = find_islands(where_is(strata, index_of(HeadStratum::accessory)));
  std::vector<int> contacts(islands.list.size());
  for_each_inside(trunk, [&](int x, int y) {
    if (const int label = islands.labels.at(x, y); label >= 0) {
      ++contacts[label];
    }
  });
  const auto is_of_trunk = [&](int label) {
    const Rect box = label >= 0 ? islands.list[label].extent : Rect{};
    return label >= 0 && contacts[label] > 0 && static_cast<float>(box.y + box.bottom()) > 2 * chin;
  };
  assign(strata, mask_where(islands.labels, is_of_trunk), index_of(HeadStratum::trunk));
}

float head_height(const Plan& plan) {
  return distance(plan.landmarks.at("head_top").at, plan.landmarks.at("chin").at);
}

Strata find_strata(const Plan& plan, int cell, const Mask& visible) {
  const float head = head_height(plan) / static_cast<float>(cell);
  const float chin = plan.landmarks.at("chin").at.y / static_cast<float>(cell);
  const auto specks = [&](HeadStratum stratum, const Island& island) {
    const bool is_on_head = static_cast<float>(island.extent.bottom()) < chin - 0.25F * head;
    // Back hair slides the other way, so a scrap of it would tear whatever it is really part of.
    const float least = stratum == HeadStratum::back_hair ? 0.005F : 0.0006F;
    return static_cast<float>(island.area) < least * head * head ||
           (stratum == HeadStratum::trunk && is_on_head &&
            static_cast<float>(island.area) < 0.1F * head * head);
  };
  Strata strata = plane_of(visible.width, visible.height, [&](int x, int y) {
    return stratum_of(clamped_at(plan.parts.pixels, x * cell + cell / 2, y * cell + cell / 2));
  });
  drop_islands(strata, specks);
  sort_accessories(strata, chin);

  // Hair that shows between an arm and the body is cut off from the head, but a second face is not
  // this one's.
  const Mask faces = where_is(strata, index_of(HeadStratum::face));
  const Mask face = largest_island(faces);
  const Mask near_face = dilated(face, 0.3F * head);
  assign(strata, difference(faces, islands_meeting(faces, near_face)), undecided);
  for (const HeadStratum stratum : {HeadStratum::glasses, HeadStratum::front_hair}) {
    const Mask others = difference(visible, where_is(strata, index_of(HeadStratum::trunk)));
    const Mask apart =
        difference(where_is(strata, index_of(stratum)), islands_meeting(others, face));
    assign(strata, apart, undecided);
  }
  decide_the_rest(strata);
  return strata;
}

// Whether the colour changes within `reach` of a cell, on a line from one side to the other.
bool has_edge_across(const Image& figure, Vec2 point, Vec2 across, int reach) {
  constexpr int least_change = 18;
  for (int step = -reach; step < reach; ++step) {
    const Rgba one = value_at(figure, point + across * static_cast<float>(step - 1));
    const Rgba other = value_at(figure, point + across * static_cast<float>(step + 2));
    if (one.a >= 128 && other.a >= 128 && channel_difference(one, other) >= least_change) {
      return true;
    }
  }
  return false;
}

}  // namespace

const char* why_not_layer_head(const Plan& plan) {
  constexpr float least_confidence = 0.6F;
  const Plane<Shown>& parts = plan.parts.pixels;
  if (parts.empty()) {
    return "the plan has no masks";
  }
  if (plan.kind == BodyKind::creature) {
    return "the figure has no upright head";
  }
  const auto is_face = [](Shown part) { return stratum_of(part) == index_of(HeadStratum::face); };
  const float head = head_height(plan);
  if (plan.parts.confidence[static_cast<std::size_t>(Shown::face)] < least_confidence ||
      plan.landmarks.at("chin").confidence < doubtful_confidence / 2 ||
      static_cast<float>(area(mask_where(parts, is_face))) < 0.05F * head * head) {
    return "the face's outline is doubtful";
  }
  for (const char* name : {"hand_left", "hand_right", "wrist_left", "wrist_right"}) {
    const auto hand = plan.landmarks.find(name);
    const Vec2 middle = mix(plan.landmarks.at("chin").at, plan.landmarks.at("head_top").at, 0.45F);
    if (hand != plan.landmarks.end() && hand->second.confidence >= doubtful_confidence &&
        !hand->second.is_hidden && distance(hand->second.at, middle) < 0.52F * head) {
      return "a hand is at the face";
    }
  }
  return nullptr;
}

Division divide_head(const Image& figure, const Plan& plan, const Mask& features, const Pen& pen) {
  const float head = head_height(plan);
  const int cell =
      1 + std::max(static_cast<int>(head / most_cells_in_a_head),
                   (std::max(figure.width, figure.height) - 1) / most_cells_in_a_picture);
  const float slack = std::max(std::clamp(pen.width + 1, 0.01F * head, 0.04F * head), 2.0F * cell);
  Division division = {.strata = {{"back_hair", 0, 0.03F * head, 0.25F * head},
                                  {"body", 1, 0, 0.2F * head},
                                  {"face", 2, 0.02F * head, 0.14F * head},
                                  {"glasses", 3},
                                  {"front_hair", 0},
                                  {"accessory", 0}},
                       .cell = cell,
                       .visible = coarsened(alpha_mask(figure, 1), cell),
                       .owners = find_strata(plan, cell, coarsened(alpha_mask(figure, 32), cell)),
                       .kept = coarsened(features, cell),
                       .pen = pen,
                       .slack = slack};
  assign(division.owners, division.kept, index_of(HeadStratum::face));
  return division;
}

Mask cells_owned_by(const Division& division, HeadStratum stratum) {
  return intersection(where_is(division.owners, index_of(stratum)), division.visible);
}

Mask find_false_edges(const Image& figure, const Division& division) {
  const auto cell = static_cast<float>(division.cell);
  const Mask trunk = cells_owned_by(division, HeadStratum::trunk);
  const Mask solid = eroded(coarsened(alpha_mask(figure, 128), division.cell), 2);
  const Mask border = intersection(difference(dilated(trunk, 1), trunk), solid);
  const auto radius = static_cast<int>(division.slack / cell);
  const Plane<float> side = blurred(as_coverage(trunk), 2);
  // Each cell of the border votes, so that a short gap in a line doesn't count.
  Plane<float> votes(trunk.width, trunk.height);
  for_each_inside(border, [&](int x, int y) {
    const Vec2 across = normalized({clamped_at(side, x + 1, y) - clamped_at(side, x - 1, y),
                                    clamped_at(side, x, y + 1) - clamped_at(side, x, y - 1)});
    const bool is_edge = has_edge_across(figure, pixel_centre(x, y) * cell, across * cell, radius);
    votes.at(x, y) = is_edge ? -1 : 1;
  });
  const Plane<float> verdict = blurred(votes, 2 * radius);
  return intersection(border, mask_where(verdict, [](float vote) { return vote > 1e-4F; }));
}

}  // namespace pliant
