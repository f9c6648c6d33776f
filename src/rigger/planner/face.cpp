// Eyes are two like marks side by side with plain cheeks under them, and a mouth is a mark below
// their middle. Lengths are in cells of a small copy of the head.
#include "rigger/planner/face.hpp"

#include <algorithm>

#include "pixels/colour.hpp"
#include "pixels/mask.hpp"
#include "pixels/quantile.hpp"
#include "pixels/rect.hpp"
#include "pixels/resize.hpp"
#include "pixels/smooth.hpp"
#include "rigger/numbers.hpp"

namespace pliant::planner {
namespace {

constexpr int head_cells = 64;
constexpr int copy_cells = 96;
constexpr int chin_row = 76;
constexpr int middle_column = copy_cells / 2;

// The mean over any box in constant time.
class BoxMeans {
 public:
  explicit BoxMeans(const Plane<float>& plane) : sums_(plane.width + 1, plane.height + 1) {
    for (int y = 0; y < plane.height; ++y) {
      for (int x = 0; x < plane.width; ++x) {
        sums_.at(x + 1, y + 1) =
            plane.at(x, y) + sums_.at(x, y + 1) + sums_.at(x + 1, y) - sums_.at(x, y);
      }
    }
  }

  float around(int x, int y, int across, int down) const {
    const auto sum = [&](int column, int row) { return clamped_at(sums_, column, row); };
    const Rect box = {x - across, y - down, 2 * across + 1, 2 * down + 1};
    return (sum(box.right(), box.bottom()) - sum(box.x, box.bottom()) - sum(box.right(), box.y) +
            sum(box.x, box.y)) /
           static_cast<float>(box.width * box.height);
  }

 private:
  Plane<float> sums_;
};

Rgb skin_of(const Image& head) {
  const Image cheeks = cropped(head, {middle_column - 12, chin_row - 22, 24, 18});
  const auto median = [&](std::uint8_t Rgba::* channel) {
    return quantile(converted(cheeks, [=](Rgba pixel) -> float { return pixel.*channel; }).values,
                    0.5F);
  };
  return {median(&Rgba::r), median(&Rgba::g), median(&Rgba::b)};
}

// How much each cell differs from the cells beside it, which tells an eye from flat hair.
Plane<float> busyness_of(const Image& head) {
  return plane_of(head.width, head.height, [&](int x, int y) {
    const auto step = [&](int dx, int dy) {
      const Rgba one = clamped_at(head, x - dx, y - dy);
      const Rgba other = clamped_at(head, x + dx, y + dy);
      return std::min(one.a, other.a) < 128 ? 0 : distance(to_rgb(one), to_rgb(other));
    };
    return std::min((step(1, 0) + step(0, 1)) / 260, 1.0F);
  });
}

struct FaceMark {
  int x = 0;
  int y = 0;
  float score = -1;
};

struct FaceMaps {
  BoxMeans marks;  // how much each cell differs from the skin
  BoxMeans busy;

  float eye_at(int x, int y, int size) const {
    return 0.6F * marks.around(x, y, size, size) + busy.around(x, y, size + 1, size + 1) -
           marks.around(x, y + size + 5, size, 2) - 0.5F * marks.around(x, y + size + 9, 2, 1);
  }
};

std::array<FaceMark, 2> find_eyes(const FaceMaps& maps) {
  std::array<FaceMark, 2> best;
  for (int y = chin_row - 40; y <= chin_row - 12; ++y) {
    for (int x = middle_column - 12; x <= middle_column + 12; ++x) {
      for (int half = 6; half <= 18; ++half) {
        for (const int tilt : {0, -1, 1, -2, 2}) {
          const int size = std::max(half / 4, 2);
          const float left = maps.eye_at(x - half, y - tilt, size);
          const float right = maps.eye_at(x + half, y + tilt, size);
          const float oddness = length(top_left({x - middle_column, y - (chin_row - 25)})) / 90 +
                                static_cast<float>(std::abs(tilt)) / 60;
          const float score = std::min(left, right) + 0.2F * (left + right) - oddness -
                              0.6F * maps.marks.around(x, y + 2, 1, 2);
          if (score > best[0].score) {
            best = {{{x - half, y - tilt, score}, {x + half, y + tilt, score}}};
          }
        }
      }
    }
  }
  return best;
}

// A nose is a mark too, but a narrow one, and the chin's line has no skin under it.
FaceMark find_mouth(const FaceMaps& maps, const std::array<FaceMark, 2>& eyes) {
  const int apart = eyes[1].x - eyes[0].x;
  const int level = (eyes[0].y + eyes[1].y) / 2;
  const int middle = (eyes[0].x + eyes[1].x) / 2;
  const float usual = std::max(0.6F * (chin_row - level), 0.4F * apart);
  FaceMark best;
  for (int drop = apart / 3; drop <= std::min(3 * (chin_row - level) / 4, 3 * apart / 2); ++drop) {
    const int expected = middle - drop * (eyes[1].y - eyes[0].y) / apart;
    for (int x = expected - 3; x <= expected + 3; ++x) {
      const int y = level + drop;
      const float mark =
          maps.marks.around(x, y, apart / 5, 1) + maps.busy.around(x, y, apart / 5, 2);
      const float score = std::sqrt(mark) - 0.4F * maps.marks.around(x, y + 6, 2, 1) -
                          std::abs(drop - usual) / 22 -
                          static_cast<float>(std::abs(x - expected)) / 100;
      best = score > best.score ? FaceMark{x, y, score} : best;
    }
  }
  return best;
}

}  // namespace

void find_face(const Image& figure, Landmarks& landmarks) {
  const Landmark chin = landmarks.at("chin");
  const float cell = distance(chin.at, landmarks.at("head_top").at) / head_cells;
  const Vec2 corner = chin.at - top_left({middle_column, chin_row}) * cell;
  const Rect window = enclosing({corner, corner + Vec2{1, 1} * (copy_cells * cell)});
  if (window.width < 16 || window.width > 2 * std::max(figure.width, figure.height)) {
    return;
  }
  const Image head = resized(cropped(figure, window), copy_cells, copy_cells);
  const Plane<float> marks = converted(head, [skin = skin_of(head)](Rgba pixel) {
    return pixel.a < 128 ? 1 : ramp(distance(to_rgb(pixel), skin), 25, 130);
  });
  const FaceMaps maps = {BoxMeans(marks), BoxMeans(busyness_of(head))};
  const std::array<FaceMark, 2> eyes = find_eyes(maps);
  if (eyes[0].score < 0.1F) {
    return;
  }
  const float confidence =
      std::min(chin.confidence, 0.25F + 0.4F * ramp(eyes[0].score, 0.3F, 0.9F));
  const auto add = [&](const char* name, const FaceMark& mark) {
    const Vec2 place = pixel_centre(mark.x, mark.y) / copy_cells;
    landmarks.try_emplace(
        name, top_left(window) + Vec2{place.x * window.width, place.y * window.height}, confidence);
  };
  add("eye_left", eyes[0]);
  add("eye_right", eyes[1]);
  if (const FaceMark mouth = find_mouth(maps, eyes); mouth.score > 0) {
    add("mouth", mouth);
  }
}

}  // namespace pliant::planner
