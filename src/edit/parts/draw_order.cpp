#include "edit/parts/draw_order.hpp"

#include <array>

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/parts/layout.hpp"
#include "edit/words.hpp"
#include "pixels/rect.hpp"

namespace pliant::edit {
namespace {

enum class Side { far, middle, near };

// A part's paint, as seen on a coarse grid.
struct Swatch {
  Part part;
  const PartLayout* layout = nullptr;
  const Image* image = nullptr;
  std::vector<Vec2> points;  // in the world
  float lightness = 0;       // from 0 to 1
  Side side = Side::middle;
  bool is_twin = false;
};

constexpr int opaque_enough = 128;

Side side_in_name(const std::string& name) {
  constexpr auto far_words = std::to_array<std::string_view>({"far", "back", "behind", "rear"});
  constexpr auto near_words = std::to_array<std::string_view>({"near", "front"});
  for (const std::string_view word : words_of(name)) {
    if (std::ranges::count(far_words, lower_case(word)) > 0) {
      return Side::far;
    }
    if (std::ranges::count(near_words, lower_case(word)) > 0) {
      return Side::near;
    }
  }
  return Side::middle;
}

Swatch swatch_of(const Character& character, const Layouts& layouts, const Part& part) {
  constexpr int samples_across = 32;
  Swatch swatch = {.part = part, .side = side_in_name(name_of(part))};
  const auto found = layouts.find(part.id);
  if (found == layouts.end() || found->second.mesh->art.empty()) {
    return swatch;
  }
  swatch.layout = &found->second;
  swatch.image = &get_by_id(character.art, swatch.layout->mesh->art, "art").image;
  const Rect box = intersection(enclosing(swatch.layout->box), whole(*swatch.image));
  const int stride = 1 + std::max(box.width, box.height) / samples_across;
  for (int y = box.y; y < box.bottom(); y += stride) {
    for (int x = box.x; x < box.right(); x += stride) {
      if (const Rgba pixel = swatch.image->at(x, y); pixel.a >= opaque_enough) {
        swatch.points.push_back(swatch.layout->frame * pixel_centre(x, y));
        swatch.lightness += static_cast<float>(pixel.r + pixel.g + pixel.b) / (3 * 255);
      }
    }
  }
  swatch.lightness /= std::max(static_cast<float>(swatch.points.size()), 1.0F);
  return swatch;
}

// Artists draw the far one of two limbs in the same shape, and in shade.
bool is_shaded_twin(const Swatch& dark, const Swatch& light) {
  const auto are_alike = [](float a, float b) { return std::min(a, b) > 0.85F * std::max(a, b); };
  if (dark.points.empty() || light.points.empty()) {
    return false;
  }
  const Vec2 a = dark.layout->box.size();
  const Vec2 b = light.layout->box.size();
  const bool is_long = std::max(a.x, a.y) > 1.3F * std::min(a.x, a.y);
  return is_long && are_alike(a.x, b.x) && are_alike(a.y, b.y) &&
         are_alike(dark.layout->area, light.layout->area) &&
         dark.lightness < 0.85F * light.lightness;
}

void take_sides_of_twins(std::vector<Swatch>& swatches) {
  for (Swatch& dark : swatches) {
    for (Swatch& light : swatches) {
      if (!is_shaded_twin(dark, light)) {
        continue;
      }
      dark.is_twin = light.is_twin = true;
      if (dark.side == Side::middle && light.side == Side::middle) {
        dark.side = Side::far;
        light.side = Side::near;
      }
    }
  }
}

void take_sides_from_above(std::vector<Swatch>& swatches, const RestPose& pose) {
  std::map<std::string, Side> sides;  // by bone
  for (const Swatch& swatch : swatches) {
    if (swatch.layout != nullptr && !swatch.layout->own_bone.empty() &&
        swatch.side != Side::middle) {
      sides[swatch.layout->own_bone] = swatch.side;
    }
  }
  for (Swatch& swatch : swatches) {
    std::string bone = swatch.layout != nullptr ? swatch.layout->carrier : "";
    for (; !bone.empty() && swatch.side == Side::middle; bone = pose.at(bone).bone.parent) {
      swatch.side = sides.contains(bone) ? sides.at(bone) : Side::middle;
    }
  }
}

// Arms hang outside of legs. Only for a side that has nothing but such limbs.
void put_higher_limbs_outside(std::vector<Swatch>& sorted, Side side) {
  const auto limbs = std::ranges::equal_range(sorted, side, {}, &Swatch::side);
  if (std::ranges::all_of(limbs, &Swatch::is_twin)) {
    std::ranges::stable_sort(limbs, {}, [&](const Swatch& limb) {
      return side == Side::far ? limb.layout->pivot.y : -limb.layout->pivot.y;
    });
  }
}

// A part with a mask, as teeth have, is meant to show only at times.
bool hides(const Swatch& front, const Swatch& behind) {
  if (front.points.empty() || behind.points.empty() || front.side != behind.side ||
      front.part.variant.empty() || !behind.part.mask.empty() ||
      front.layout->area < 1.5F * behind.layout->area) {
    return false;
  }
  const Affine into_art = inverse(front.layout->frame);
  const auto hidden = std::ranges::count_if(behind.points, [&](Vec2 point) {
    return value_at(*front.image, into_art * point).a >= opaque_enough;
  });
  return 10 * hidden >= 9 * std::ssize(behind.points);
}

}  // namespace

bool suggest_draw_order(Character& character) {
  const RestPose pose = rest_pose_of(character);
  const Layouts layouts = layouts_of(character, pose);
  std::vector<Swatch> swatches;
  swatches.reserve(character.parts.size());
  for (const Part& part : character.parts) {
    swatches.push_back(swatch_of(character, layouts, part));
  }
  take_sides_of_twins(swatches);
  take_sides_from_above(swatches, pose);
  std::ranges::stable_sort(swatches, {}, &Swatch::side);
  put_higher_limbs_outside(swatches, Side::far);
  put_higher_limbs_outside(swatches, Side::near);
  // From the front, so that those which come out keep their order.
  for (std::ptrdiff_t place = std::ssize(swatches) - 1; place >= 0; --place) {
    const auto behind = swatches.begin() + place;
    const auto cover = std::find_if(swatches.rbegin(), std::reverse_iterator(behind + 1),
                                    [&](const Swatch& front) { return hides(front, *behind); });
    std::rotate(behind, behind + 1, cover.base());
  }

  bool has_changed = false;
  for (std::size_t i = 0; i < swatches.size(); ++i) {
    has_changed = has_changed || character.parts[i].id != swatches[i].part.id;
    character.parts[i] = std::move(swatches[i].part);
  }
  return has_changed;
}

}  // namespace pliant::edit
