// The presets that hang a part on springs. Each bone that carries the part gets a chain of its own,
// which takes over some of its weight. A chain at rest moves as its bone does, so clips still work.
#include <algorithm>
#include <map>

#include <pliant/build.hpp>

#include "character/lookup.hpp"
#include "geometry/rounding.hpp"
#include "geometry/segment.hpp"
#include "rigger/numbers.hpp"
#include "rigger/presets/motions.hpp"
#include "rigger/presets/refine.hpp"
#include "rigger/presets/shape.hpp"

namespace pliant::presets {
namespace {

struct Hanging {
  std::string id;
  Stem stem;
  std::vector<Segment> links;  // on the canvas
  Spring spring;
};

struct Carrier {
  std::string bone;
  Affine from_original;  // from the space of the bone that the chain hangs on
};

// That bone, and then each link.
using Chain = std::vector<Carrier>;

Chain add_chain(Character& character, const std::string& parent, const Hanging& hanging) {
  const Skeleton skeleton = make_skeleton(character.bones);
  if (skeleton.tips[skeleton.index_of.at(parent)] == Vec2{}) {
    std::ranges::find(character.bones, parent, &Bone::id)->length = 0;  // not up to its new child
  }

  const auto names_a_bone = [&](const std::string& id) {
    return std::ranges::any_of(character.bones,
                               [&](const Bone& bone) { return bone.id == id || bone.name == id; });
  };
  Constraint constraint = {free_id(character.constraints, hanging.id), hanging.spring};
  Chain chain = {{parent}};
  for (const Segment& link : hanging.links) {
    const std::string id = first_free(hanging.id, names_a_bone);
    add_bone(character, id, chain.back().bone, link.from, link.to);
    chain.push_back(
        {id, inverse(to_affine(character.bones.back().rest)) * chain.back().from_original});
    constraint.bones.push_back(id);
  }
  character.constraints.push_back(std::move(constraint));
  return chain;
}

struct Grip {
  std::size_t carrier = 0;
  float share = 0;
};

// The one or two carriers of a point: only the original bone at the root, the last link at the end.
std::vector<Grip> grips_at(Vec2 point, const Hanging& hanging) {
  const float fraction = hanging.stem.fraction_at(point);
  const bool slides = hanging.spring.slide != Vec2{};
  const float place =
      rounded(slides ? smooth_ramp(fraction, 0, 0.8F) : fraction * hanging.links.size(), 3);
  const auto before = static_cast<std::size_t>(place);
  const float onward = place - before;
  std::vector<Grip> grips = {{before, 1 - onward}};
  if (onward > 0) {
    grips.push_back({before + 1, onward});
  }
  return grips;
}

void hang_geometry(Character& character, Geometry& geometry, const Hanging& hanging,
                   std::map<std::string, Chain>& chains) {
  const Geometry old = geometry;
  const std::vector<Vec2> points = rest_points(old, make_skeleton(character.bones));
  for (Deform& deform : geometry.deforms) {
    if (deform.local) {
      deform.offsets.clear();
    }
  }
  std::size_t old_influence = 0;
  const auto hand_over = [&](std::size_t vertex, Influence influence, const Carrier& carrier) {
    influence.bone = carrier.bone;
    if (influence.local) {
      influence.local = carrier.from_original * *influence.local;
    }
    geometry.weights[vertex].push_back(std::move(influence));
    for (std::size_t i = 0; i < old.deforms.size(); ++i) {
      if (old.deforms[i].local) {
        geometry.deforms[i].offsets.push_back(
            transform_vector(carrier.from_original, old.deforms[i].offsets[old_influence]));
      }
    }
  };
  for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
    geometry.weights[vertex].clear();
    for (const auto& [bone, weight, local] : old.weights[vertex]) {
      for (const auto [carrier, share] : grips_at(points[vertex], hanging)) {
        if (carrier > 0 && !chains.contains(bone)) {
          chains[bone] = add_chain(character, bone, hanging);
        }
        hand_over(vertex, {bone, weight * share, local},
                  carrier > 0 ? chains[bone][carrier] : Carrier{bone});
      }
      ++old_influence;
    }
  }
}

void hang_part(Character& character, const Part& part, const Hanging& hanging) {
  std::map<std::string, Chain> chains;
  for (Geometry* geometry : refine_part(character, part)) {
    hang_geometry(character, *geometry, hanging, chains);
  }
}

Segment stretch_of(const Stem& stem, float from, float to) {
  return {stem.root + stem.along * (stem.length * from),
          stem.root + stem.along * (stem.length * to)};
}

}  // namespace

void add_soft_body(Character& character, const Part& part) {
  const Stem stem = stem_of(character, part);
  const Spring spring = {
      .stiffness = 220, .damping = 6, .limit = rounded(0.15F * stem.length, 2), .slide = {1, 1}};
  hang_part(character, part,
            {motion_id(part, Preset::soft_body), stem, {stretch_of(stem, 0.6F, 1)}, spring});
}

void add_soft_strip(Character& character, const Part& part) {
  constexpr int link_count = 4;
  const Stem stem = stem_of(character, part);
  const float limit = rounded(std::min(stem.safe_turn, 80.0F) / link_count, 1);
  Hanging hanging = {motion_id(part, Preset::soft_strip), stem};
  hanging.spring = {.stiffness = 70, .damping = 5, .limit = limit};
  for (int i = 0; i < link_count; ++i) {
    hanging.links.push_back(stretch_of(stem, i / float{link_count}, (i + 1) / float{link_count}));
  }
  hang_part(character, part, hanging);
}

}  // namespace pliant::presets
