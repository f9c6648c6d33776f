#include "rigger/sheet/naming.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <tuple>

#include "pixels/rect.hpp"

namespace pliant::sheets {
namespace {

constexpr std::string_view id_prefix = "limb_";

struct FormerLimb {
  const Bone* bone = nullptr;
  Rect place;
};

std::vector<FormerLimb> limbs_of(const Character& kit) {
  std::vector<FormerLimb> limbs;
  for (const Art& art : kit.art) {
    const auto bone = std::ranges::find(kit.bones, art.id, &Bone::id);
    const auto geometry = std::ranges::find(kit.geometries, art.id, &Geometry::id);
    if (!art.id.starts_with(id_prefix) || bone == kit.bones.end() ||
        geometry == kit.geometries.end()) {
      continue;
    }
    Bounds bounds = {art.origin, art.origin};
    for (const Vec2 vertex : geometry->vertices) {
      bounds.max = {std::max(bounds.max.x, vertex.x), std::max(bounds.max.y, vertex.y)};
    }
    limbs.push_back({&*bone, enclosing(bounds)});
  }
  return limbs;
}

// The surest first.
enum class Evidence { same_pixels, same_place, same_size };

struct Pairing {
  Evidence evidence = Evidence::same_pixels;
  float doubt = 0;
  std::size_t limb = 0;
  std::size_t former = 0;
};

float area_of(Rect rect) {
  return static_cast<float>(rect.width) * static_cast<float>(rect.height);
}

std::optional<Pairing> pairing_of(Rect now, Rect before, bool has_same_pixels) {
  const float moved = distance(top_left(now), top_left(before));
  if (has_same_pixels) {
    return Pairing{Evidence::same_pixels, moved};
  }
  const float shared = area_of(intersection(now, before));
  if (const float overlap = shared / (area_of(now) + area_of(before) - shared); overlap > 0.35F) {
    return Pairing{Evidence::same_place, 1 - overlap};
  }
  const auto is_near = [](int a, int b) { return std::abs(a - b) <= 1 + std::max(a, b) / 20; };
  if (is_near(now.width, before.width) && is_near(now.height, before.height)) {
    return Pairing{Evidence::same_size, moved};
  }
  return std::nullopt;
}

void inherit(KitLimb& limb, const FormerLimb& former, Evidence evidence) {
  const Transform& rest = former.bone->rest;
  limb.id = former.bone->id;
  limb.pivot = {rest.x, rest.y};
  if (evidence != Evidence::same_place) {
    limb.pivot += top_left(limb.cutting.place) - top_left(former.place);
  }
  limb.rotation = rest.rotation;
  limb.length = former.bone->length.value_or(limb.length);
}

// Zero for an id of another form.
long long number_in(std::string_view id) {
  int number = 0;
  if (id.starts_with(id_prefix)) {
    std::from_chars(id.data() + id_prefix.size(), id.data() + id.size(), number);
  }
  return number;
}

void number_the_rest(std::vector<KitLimb>& limbs, const FormerKit& former) {
  long long last = 0;
  for (const Bone& bone : former.character.bones) {
    last = std::max(last, number_in(bone.id));
  }
  for (const std::string& id : former.taken) {
    last = std::max(last, number_in(id));
  }
  for (KitLimb& limb : limbs) {
    if (limb.id.empty()) {
      ++last;
      limb.id = std::string(id_prefix) + (last < 10 ? "0" : "") + std::to_string(last);
    }
  }
}

}  // namespace

void name_limbs(std::vector<KitLimb>& limbs, const FormerKit& former) {
  const std::vector<FormerLimb> before = limbs_of(former.character);
  std::vector<Pairing> pairings;
  for (std::size_t i = 0; i < limbs.size(); ++i) {
    for (std::size_t k = 0; k < before.size(); ++k) {
      const bool is_same = former.has_same_pixels(before[k].bone->id, i);
      if (const auto pairing = pairing_of(limbs[i].cutting.place, before[k].place, is_same)) {
        pairings.push_back({pairing->evidence, pairing->doubt, i, k});
      }
    }
  }
  std::ranges::stable_sort(pairings, {}, [](const Pairing& pairing) {
    return std::tuple(pairing.evidence, pairing.doubt);
  });
  std::vector<bool> is_found(before.size());
  for (const Pairing& pairing : pairings) {
    if (limbs[pairing.limb].id.empty() && !is_found[pairing.former]) {
      is_found[pairing.former] = true;
      inherit(limbs[pairing.limb], before[pairing.former], pairing.evidence);
    }
  }
  number_the_rest(limbs, former);
}

}  // namespace pliant::sheets
