#include "edit/dress/props.hpp"

#include <algorithm>
#include <utility>

#include "character/lookup.hpp"
#include "character/skeleton.hpp"
#include "edit/bones/refit.hpp"
#include "edit/bones/rest_pose.hpp"
#include "edit/dress/starts.hpp"
#include "pixels/rect.hpp"
#include "runtime/bones/matrices.hpp"

namespace pliant::edit {
namespace {

std::string keep_rig(Character& host, const std::string& name, Character rig) {
  rig.id = free_id(host.rigs, name);
  return host.rigs.emplace_back(std::move(rig)).id;
}

std::string part_namesake(const Character& host, const Character& other, const std::string& id) {
  const Part* theirs = find_by_id(other.parts, id);
  const auto found = std::ranges::find_if(host.parts, [&](const Part& part) {
    return theirs != nullptr && name_of(part) == name_of(*theirs);
  });
  return found == host.parts.end() ? "" : found->id;
}

// The host's keys and deltas that pick a clip or a pose which the prop's rig lacks pick none.
void clear_stale_keys(Character& host, const std::string& prop, const Character& rig,
                      std::vector<std::string>& losses) {
  const auto mend = [&](const Channel& channel, std::string& name) {
    const Kind kind = channel.property == Property::clip ? Kind::clip : Kind::pose;
    const bool picks = kind == Kind::clip || channel.property == Property::pose;
    if (picks && channel.target == prop && !name.empty() && !has_id(rig, kind, name)) {
      losses.push_back(std::string(name_of(kind)) + " " + in_quotes(std::exchange(name, {})));
    }
  };
  for_each_pose(host, [&](Pose& pose) {
    for (Delta& delta : pose) {
      mend(delta.channel, delta.name);
    }
  });
  for (Clip& clip : host.clips) {
    for (Track& track : clip.tracks) {
      for (Key& key : track.keys) {
        mend(track.channel, key.name);
      }
    }
  }
}

}  // namespace

std::string add_prop(Character& host, const std::string& name, Character rig,
                     const std::string& bone) {
  Affine hook = {.origin = middle_of(host.canvas)};
  Affine parent;
  if (!bone.empty()) {
    const Skeleton skeleton = make_skeleton(host.bones);
    hook = skeleton.rest[skeleton.index_of.at(get_by_id(host.bones, bone, "bone").id)];
    parent = hook;
  }
  const Vec2 size = size_of(rig.canvas);
  const Vec2 room = size_of(host.canvas) / 2;
  const float scale = std::min({1.0F, room.x / size.x, room.y / size.y});
  const Vec2 origin = hook.origin - middle_of(rig.canvas) * scale;

  Prop prop = {.id = free_id(host.props, name),
               .bone = bone,
               .offset = transform_giving({{scale, 0}, {0, scale}, origin}, parent, {}),
               .attached = true};
  prop.rig = keep_rig(host, prop.id, std::move(rig));
  return host.props.emplace_back(std::move(prop)).id;
}

std::string take_prop(Character& host, const Character& other, const std::string& id) {
  const auto namesakes = namesakes_of(other.bones, host.bones);
  const auto nearest_namesake = [&](const std::string& bone) {
    const Bone* theirs = find_by_id(other.bones, bone);
    while (theirs != nullptr && !namesakes.contains(theirs->id)) {
      theirs = find_by_id(other.bones, theirs->parent);
    }
    return theirs == nullptr ? "" : namesakes.at(theirs->id);
  };
  Prop prop = get_by_id(other.props, id, "prop");
  prop.id = free_id(host.props, id);
  prop.rig = keep_rig(host, prop.rig, get_by_id(other.rigs, prop.rig, "rig"));
  prop.attached = true;
  prop.bone = nearest_namesake(prop.bone);
  prop.over = part_namesake(host, other, prop.over);
  for (PartPlace& place : prop.places) {
    place.over = part_namesake(host, other, place.over);
  }
  std::erase_if(prop.places, [](const PartPlace& place) { return place.over.empty(); });
  for (Aim& aim : prop.aims) {
    aim.bone = aim.prop.empty() ? nearest_namesake(aim.bone) : "";
  }
  std::erase_if(prop.aims, [](const Aim& aim) { return aim.bone.empty(); });
  return host.props.emplace_back(std::move(prop)).id;
}

std::vector<std::string> replace_rig(Character& host, Prop& prop, Character rig) {
  std::vector<std::string> losses = drop_stale_names(prop, rig);
  clear_stale_keys(host, prop.id, rig, losses);
  std::erase_if(prop.places,
                [&](const PartPlace& place) { return !has_id(rig, Kind::part, place.part); });
  for (Prop& other : host.props) {
    std::erase_if(other.aims, [&](const Aim& aim) {
      return aim.prop == prop.id && !aim.bone.empty() && !has_id(rig, Kind::bone, aim.bone);
    });
  }
  if (std::ranges::count(host.props, prop.rig, &Prop::rig) == 1) {
    rig.id = prop.rig;
    get_by_id(host.rigs, prop.rig, "rig") = std::move(rig);
  } else {
    prop.rig = keep_rig(host, prop.id, std::move(rig));
  }
  return losses;
}

Affine hook_in_preview(const Preview& preview, const Prop& prop) {
  return prop_axes(prop, prop.bone.empty() ? Affine() : preview.bone_world(prop.bone));
}

void rehang_prop(const Preview& preview, Prop& prop, const Prop& wanted) {
  const Affine before = hook_in_preview(preview, prop);
  const Affine after = hook_in_preview(preview, wanted);
  Affine world = before * to_affine(prop.offset);
  if (!prop.bone.empty() && !wanted.bone.empty()) {
    world.origin += after.origin - before.origin;
  }
  prop = wanted;
  prop.offset = transform_giving(world, after, wanted.offset);
}

HandleFrame frame_of_prop(const Character& host, const Preview& preview, const Prop& prop) {
  const Affine space = hook_in_preview(preview, prop) * to_affine(prop.offset);
  const int index = preview.index(Kind::prop, prop.id);
  std::vector<Vec2> points;
  for (int i = 0; i < preview.actor().visible_part_count(); ++i) {
    if (const PartView view = preview.actor().visible_part(i); view.prop == index) {
      points.insert(points.end(), view.vertices.begin(), view.vertices.end());
    }
  }
  if (points.empty()) {
    const Character& rig = get_by_id(host.rigs, prop.rig, "rig");
    points = {space * top_left(rig.canvas), space * bottom_right(rig.canvas)};
  }
  return frame_around(points, space);
}

void match_skin_bone(Character& host, const Prop& skin, const std::string& bone,
                     const std::string& host_bone) {
  Character& rig = get_by_id(host.rigs, skin.rig, "rig");
  Bone& own = get_by_id(rig.bones, bone, "bone");
  const auto give_no_namesake = [&](Bone& freed) {
    freed.name = first_free(freed.id, [&](const std::string& name) {
      const auto has_it = [&](const Bone& each) {
        return &each != &freed && name_of(each) == name;
      };
      return std::ranges::any_of(host.bones, has_it) || std::ranges::any_of(rig.bones, has_it);
    });
  };
  if (host_bone.empty()) {
    give_no_namesake(own);
    return;
  }
  // No two bones of a skin follow the same one.
  for (const auto& [rival, followed] : namesakes_of(rig.bones, host.bones)) {
    if (followed == host_bone) {
      give_no_namesake(get_by_id(rig.bones, rival, "bone"));
    }
  }
  own.name = name_of(get_by_id(host.bones, host_bone, "bone"));
  if (namesakes_of(rig.bones, host.bones)[bone] != host_bone) {
    throw Error("several bones are called " + in_quotes(own.name), "match their parents first");
  }
}

}  // namespace pliant::edit
