#include "rigger/learned/snapping.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "geometry/bounds.hpp"
#include "pixels/rect.hpp"

namespace pliant::learned {
namespace {

struct Snapping {
  const Plane<Shown>& parts;
  Landmarks& landmarks;
  float head = 0;  // its height
  Vec2 across;     // the unit vector from the left eye to the right one

  std::optional<Vec2> find(const std::string& name) const {
    const auto found = landmarks.find(name);
    const bool is_seen = found != landmarks.end() && !found->second.is_hidden;
    return is_seen ? std::optional(found->second.at) : std::nullopt;
  }

  void move(const std::string& name, Vec2 place, float farthest) const {
    if (const std::optional<Vec2> old = find(name); old && distance(*old, place) <= farthest) {
      landmarks.at(name).at = place;
    }
  }

  // Of the pixels of some parts that lie within a radius.
  std::vector<Vec2> pixels_near(Vec2 centre, float radius, Shown first, Shown last) const {
    const Vec2 corner = {radius, radius};
    const Rect window = intersection(enclosing({centre - corner, centre + corner}), whole(parts));
    std::vector<Vec2> places;
    for (int y = window.y; y < window.bottom(); ++y) {
      for (int x = window.x; x < window.right(); ++x) {
        const Shown part = parts.at(x, y);
        if (part >= first && part <= last && distance(pixel_centre(x, y), centre) <= radius) {
          places.push_back(pixel_centre(x, y));
        }
      }
    }
    return places;
  }
};

// Where a ray that comes in along `outward` through about `point` meets the pixels.
std::optional<Vec2> edge_along(std::span<const Vec2> pixels, Vec2 point, Vec2 outward,
                               float width) {
  std::optional<float> farthest;
  for (const Vec2 pixel : pixels) {
    if (std::abs(cross(outward, pixel - point)) <= width) {
      farthest = std::max(farthest.value_or(-1e9F), dot(outward, pixel - point));
    }
  }
  return farthest ? std::optional(point + outward * (*farthest + 0.5F)) : std::nullopt;
}

void snap_opening(const Snapping& face, const std::string& name, Shown first, Shown last) {
  const std::optional<Vec2> middle = face.find(name);
  if (!middle) {
    return;
  }
  const float slack = 0.025F * face.head;
  const Vec2 down = perpendicular(face.across);
  const std::array<std::pair<std::string, Vec2>, 4> rim = {{{name + "_west", -face.across},
                                                            {name + "_north", -down},
                                                            {name + "_east", face.across},
                                                            {name + "_south", down}}};
  float radius = 0;
  for (const auto& [point, outward] : rim) {
    radius = std::max(radius, distance(face.find(point).value_or(*middle), *middle));
  }
  const std::vector<Vec2> pixels = face.pixels_near(*middle, radius + slack, first, last);
  for (const auto& [point, outward] : rim) {
    const std::optional<Vec2> old = face.find(point);
    if (const auto edge = old ? edge_along(pixels, *old, outward, 1 + slack / 3) : std::nullopt) {
      face.move(point, *edge, slack);
    }
  }
  const std::optional<Vec2> north = face.find(name + "_north");
  if (const std::optional<Vec2> south = face.find(name + "_south"); north && south) {
    face.move(name, mix(*north, *south, 0.5F), slack);
  }
}

void snap_iris(const Snapping& face, const std::string& name) {
  if (const std::optional<Vec2> old = face.find(name)) {
    const Bounds box =
        bounds_of(face.pixels_near(*old, 0.11F * face.head, Shown::iris, Shown::iris));
    if (!box.empty()) {
      face.move(name, middle_of(box), 0.02F * face.head);
    }
  }
}

void snap_chin(const Snapping& face) {
  const float slack = 0.04F * face.head;
  if (const std::optional<Vec2> chin = face.find("chin")) {
    const std::vector<Vec2> skin = face.pixels_near(*chin, 2 * slack, Shown::face, Shown::face);
    if (const auto edge = edge_along(skin, *chin, perpendicular(face.across), 1)) {
      face.move("chin", *edge, slack);
    }
  }
}

// A joint goes to the middle of the limb's width, where the limb is narrow enough to have one.
void centre_joint(const Snapping& body, const std::string& name, Vec2 along, float limb_length,
                  const std::function<bool(Shown)>& is_limb) {
  const Vec2 joint = body.landmarks.at(name).at;
  const Vec2 aside = perpendicular(normalized(along));
  const auto most = static_cast<int>(0.3F * limb_length);
  const auto is_on_limb = [&](int step) {
    return is_limb(value_at(body.parts, joint + aside * static_cast<float>(step)));
  };
  int start = 0;
  while (!is_on_limb(start) && std::abs(start) < most / 2) {
    start = start > 0 ? -start : 1 - start;
  }
  int low = start;
  int high = start;
  while (is_on_limb(low - 1) && high - low < most) {
    --low;
  }
  while (is_on_limb(high + 1) && high - low < most) {
    ++high;
  }
  if (is_on_limb(start) && high - low < most) {
    body.move(name, joint + aside * (static_cast<float>(low + high) / 2), 0.12F * limb_length);
  }
}

void centre_limb(const Snapping& body, const std::array<std::string, 3>& joints,
                 const std::function<bool(Shown)>& is_limb) {
  const std::array places = {body.find(joints[0]), body.find(joints[1]), body.find(joints[2])};
  if (places[0] && places[1] && places[2]) {
    const Vec2 upper = *places[1] - *places[0];
    const Vec2 lower = *places[2] - *places[1];
    const float whole_length = length(upper) + length(lower);
    centre_joint(body, joints[1], normalized(upper) + normalized(lower), whole_length, is_limb);
    centre_joint(body, joints[2], lower, whole_length, is_limb);
  }
}

}  // namespace

void snap_landmarks(const Plane<Shown>& parts, Landmarks& landmarks) {
  const Vec2 down = landmarks.at("chin").at - landmarks.at("head_top").at;
  Snapping snapping = {parts, landmarks, length(down), -perpendicular(normalized(down))};
  if (landmarks.contains("eye_left") && landmarks.contains("eye_right")) {
    snapping.across = normalized(landmarks.at("eye_right").at - landmarks.at("eye_left").at);
  }
  snap_opening(snapping, "mouth", Shown::mouth, Shown::mouth);
  snap_chin(snapping);
  for (const std::string side : {"_left", "_right"}) {
    snap_opening(snapping, "eye" + side, Shown::eye, Shown::iris);
    snap_iris(snapping, "iris" + side);
    const Shown arm = side == "_left" ? Shown::arm_left : Shown::arm_right;
    centre_limb(snapping, {"shoulder" + side, "elbow" + side, "wrist" + side},
                [arm](Shown part) { return part == arm; });
    centre_limb(snapping, {"hip" + side, "knee" + side, "ankle" + side},
                [](Shown part) { return part == Shown::body || part == Shown::clothes; });
  }
}

}  // namespace pliant::learned
