// Where a bone follows its parent in a way that no Inherit does, a further bone makes it so, or
// else the difference is noted.
#include <cmath>
#include <utility>

#include "character/skeleton.hpp"
#include "formats/dragonbones/reading.hpp"

namespace pliant::dragonbones {
namespace {

// What a bone's matrix ever does, at rest or in a clip.
struct Distortions {
  bool skews = false;
  bool stretches = false;  // one axis more than the other
  bool mirrors = false;

  bool is_uneven() const { return skews || stretches; }
};

bool have_same_values(const Track& one, const Track& other) {
  return std::ranges::equal(one.keys, other.keys, [](const Key& a, const Key& b) {
    return a.time == b.time && a.value == b.value;
  });
}

void add_distortions(const Track& track, const Clip& clip, Distortions& distortions) {
  const auto& [bone, property] = track.channel;
  if (property == Property::shear_y) {
    distortions.skews = true;
    distortions.mirrors |=
        std::ranges::any_of(track.keys, [](const Key& key) { return direction(key.value).x < 0; });
  } else if (property == Property::scale_x || property == Property::scale_y) {
    const Channel twin = {bone,
                          property == Property::scale_x ? Property::scale_y : Property::scale_x};
    const auto other = std::ranges::find(clip.tracks, twin, &Track::channel);
    distortions.stretches |= other == clip.tracks.end() || !have_same_values(track, *other);
    distortions.mirrors |=
        std::ranges::any_of(track.keys, [](const Key& key) { return key.value < 0; });
  }
}

std::map<std::string, Distortions> own_distortions(const Character& character) {
  std::map<std::string, Distortions> result;
  for (const Bone& bone : character.bones) {
    const Transform& rest = bone.rest;
    const Vec2 skew = direction(rest.shear_y);
    result[bone.id] = {std::abs(skew.y) > 1e-4F, std::abs(rest.scale_x) != std::abs(rest.scale_y),
                       rest.scale_x < 0 || rest.scale_y < 0 || skew.x < 0};
  }
  for (const Clip& clip : character.clips) {
    for (const Track& track : clip.tracks) {
      add_distortions(track, clip, result[track.channel.target]);
    }
  }
  return result;
}

// With what each bone gets from its ancestors.
std::map<std::string, Distortions> in_the_world(std::map<std::string, Distortions> distortions,
                                                const Character& character) {
  const Skeleton skeleton = make_skeleton(character.bones);
  for (const Bone* bone : skeleton.bones) {
    const Distortions above = distortions[bone->parent];
    const bool scales = bone->inherit == Inherit::all || bone->inherit == Inherit::no_rotation;
    Distortions& own = distortions[bone->id];
    own.skews |= above.is_uneven() && scales;  // a stretch skews what is turned against it
    own.stretches |= above.stretches && scales;
    own.mirrors |= above.mirrors && (scales || bone->inherit == Inherit::no_scale);
  }
  return distortions;
}

// Adds a bone that takes over another's position and the keys on it, and returns its id.
std::string split_off_position(std::size_t index, const char* suffix, std::string parent,
                               Character& character) {
  std::set<std::string> taken;
  for (const Bone& bone : character.bones) {
    taken.insert(bone.id);
  }
  Bone& bone = character.bones[index];
  const std::string id = take_name(bone.id + suffix, taken);
  for (Clip& clip : character.clips) {
    for (Track& track : clip.tracks) {
      const auto& [target, property] = track.channel;
      if (target == bone.id && (property == Property::x || property == Property::y)) {
        track.channel.target = id;
      }
    }
  }
  const Transform position = {std::exchange(bone.rest.x, 0), std::exchange(bone.rest.y, 0)};
  character.bones.push_back({.id = id, .parent = std::move(parent), .rest = position});
  return id;
}

// A bone that doesn't inherit scale adds its angle to its parent's, while one of ours points where
// its parent's scale takes it. The two agree for a bone with no angle, so one goes in between.
void add_joint(std::size_t index, Character& character) {
  const std::string joint =
      split_off_position(index, "/joint", character.bones[index].parent, character);
  character.bones.back().inherit = Inherit::no_scale;
  character.bones[index].parent = joint;
}

// A bone that doesn't inherit translation has its position in the armature's space.
void add_anchor(std::size_t index, Character& character) {
  std::set<std::string> taken;
  for (const Constraint& constraint : character.constraints) {
    taken.insert(constraint.id);
  }
  const std::string anchor = split_off_position(index, "/anchor", "", character);
  character.constraints.insert(
      character.constraints.begin(),
      {take_name(anchor, taken), CopyPosition{}, {character.bones[index].id}, anchor});
}

// A constraint runs when its first bone's turn comes: after that bone's parent's, and its target's.
struct ConstraintOrder {
  const Character& character;
  std::set<std::string> reached;
  std::vector<Constraint> constraints;

  void reach(const std::string& bone) {
    if (bone.empty() || !reached.insert(bone).second) {
      return;
    }
    reach(find_by_id(character.bones, bone)->parent);
    for (const Constraint& constraint : character.constraints) {
      if (constraint.bones[0] == bone) {
        reach(constraint.target);
        constraints.push_back(constraint);
      }
    }
  }
};

void order_constraints(Character& character) {
  ConstraintOrder order = {character};
  for (const Constraint& constraint : character.constraints) {
    order.reach(constraint.bones[0]);
  }
  character.constraints = std::move(order.constraints);
}

bool is_lower_bone_of_ik(const std::string& bone, const Character& character) {
  return std::ranges::any_of(character.constraints, [&](const Constraint& constraint) {
    return constraint.bones.size() == 2 && constraint.bones[1] == bone;
  });
}

bool has_part_weight(const Constraint& ik, const Character& character) {
  const auto is_partial = [](float mix) { return mix > 0 && mix < 1; };
  const auto is_keyed_so = [&](const Clip& clip) {
    const auto track =
        std::ranges::find(clip.tracks, Channel{ik.id, Property::mix}, &Track::channel);
    return track != clip.tracks.end() && std::ranges::any_of(track->keys, [&](const Key& key) {
             return is_partial(key.value) || key.ease != Ease::step;
           });
  };
  return is_partial(ik.mix) || std::ranges::any_of(character.clips, is_keyed_so);
}

// DragonBones turns the bones' matrices as they lie in the world, while we turn each in its parent.
void note_ik_differences(const std::map<std::string, Distortions>& world, const Reading& reading) {
  const Character& character = reading.character;
  for (const Constraint& ik : character.constraints) {
    for (const std::string& id : ik.bones) {
      const Bone& bone = *find_by_id(character.bones, id);
      if (bone.inherit == Inherit::all && !bone.parent.empty() &&
          world.at(bone.parent).is_uneven()) {
        reading.lose("IK under an uneven scale or a skew bends somewhat differently", ik.id);
      }
    }
    if (ik.bones.size() == 2 && has_part_weight(ik, character)) {
      reading.lose("IK of two bones at part weight bends somewhat differently", ik.id);
    }
  }
}

}  // namespace

void match_inheritance(Reading& reading) {
  Character& character = reading.character;
  const std::vector<JsonReader> sources = items_of(reading.json, "bone");
  const std::map<std::string, Distortions> own = own_distortions(character);
  const std::map<std::string, Distortions> world = in_the_world(own, character);
  note_ik_differences(world, reading);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const Bone bone = character.bones[i];
    if (bone.parent.empty()) {
      continue;
    }
    if (!loose_flag(sources[i], "inheritTranslation", true)) {
      add_anchor(i, character);
    }
    const Distortions above = world.at(bone.parent);
    const bool ignores_scale = bone.inherit >= Inherit::no_scale;
    if (ignores_scale && above.is_uneven() && !is_lower_bone_of_ik(bone.id, character)) {
      add_joint(i, character);
    }
    if (bone.inherit == Inherit::no_rotation && (above.skews || above.mirrors)) {
      reading.lose("a bone that inherits scale but not rotation takes no skew or mirroring either",
                   bone.id);
    }
    if (bone.inherit == Inherit::no_scale && above.mirrors && own.at(bone.id).skews) {
      reading.lose("a bone that inherits no scale skews the other way while it is mirrored",
                   bone.id);
    }
  }
  order_constraints(character);
}

}  // namespace pliant::dragonbones
