#include "character/loose_clip.hpp"

#include <algorithm>

#include <pliant/bake.hpp>

#include "character/names.hpp"
#include "character/skeleton.hpp"
#include "runtime/channels.hpp"
#include "runtime/rig_data.hpp"

namespace pliant {

std::vector<Bone> bones_of(const Rig& rig) {
  std::vector<Bone> bones;
  bones.reserve(rig.count(Kind::bone));
  for (int i = 0; i < rig.count(Kind::bone); ++i) {
    const BoneInfo bone = rig.bone(i);
    bones.push_back({.id = std::string(bone.name),
                     .name = std::string(rig.data().name(rig.data().bones[i].own_name)),
                     .parent = bone.parent < 0 ? "" : bones[bone.parent].id,
                     .rest = bone.rest});
  }
  return bones;
}

Renamings renamings_of(const Character& character) {
  Renamings renamings;
  for (const Bone& bone : character.bones) {
    renamings[bone.id] = name_of(bone);
  }
  for (const Bone& bone : character.bones) {
    renamings.erase(name_of(bone));
  }
  return renamings;
}

void follow_renamings(Character& lender, const Renamings& renamings) {
  for (Bone& bone : lender.bones) {
    const auto renamed = renamings.find(name_of(bone));
    const auto has_that_name = [&](const Bone& other) { return name_of(other) == renamed->second; };
    if (renamed != renamings.end() && std::ranges::none_of(lender.bones, has_that_name)) {
      bone.name = renamed->second;
    }
  }
}

// The clip is baked in a character that has nothing but the names that it needs, and borrowed.
Rig with_loose_clip(const Rig& rig, const Clip& clip) {
  Character lender = {.canvas = rig.canvas(), .bones = bones_of(rig), .clips = {clip}};
  const std::string anchor = "(anchor)";
  lender.bones.push_back({anchor});
  Geometry shapes = {.id = anchor,
                     .vertices = {{0, 0}, {1, 0}, {0, 1}},
                     .triangles = {{0, 1, 2}},
                     .weights = {{{anchor}}, {{anchor}}, {{anchor}}}};
  for (const Track& track : clip.tracks) {
    const std::string& name = track.channel.target;
    if (track.channel.property == Property::weight) {
      shapes.deforms.push_back({name, std::vector<Vec2>(shapes.vertices.size())});
    } else if (track.channel.property == Property::value) {
      const ControlInfo control = rig.control(rig.find(Kind::control, name));
      lender.controls.push_back({name, control.min, control.max, control.rest});
    } else if (track.channel.property == Property::mix) {
      lender.constraints.push_back({name, LimitRotation(), {anchor}});
    }
  }
  lender.geometries.push_back(std::move(shapes));
  return rig.with_clips_of(bake(lender).rig);
}

void add_loose_clip(Character& character, const Rig& baked_from_it, Clip clip) {
  const Skeleton skeleton = make_skeleton(character.bones);
  for (Track& track : clip.tracks) {
    if (std::string& target = track.channel.target;
        owner_of(track.channel.property) == Kind::bone) {
      target = skeleton.bones[baked_from_it.find(Kind::bone, target)]->id;
    }
  }
  character.clips.push_back(std::move(clip));
}

}  // namespace pliant
