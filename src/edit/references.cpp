#include "edit/references.hpp"

#include "character/lookup.hpp"
#include "character/names.hpp"

namespace pliant::edit {
namespace {

using VisitId = std::function<void(std::string&)>;

// Visits a member of each item, be that one id or a list of them.
template <typename Item, typename Member>
void visit_each(std::vector<Item>& items, Member Item::* member, const VisitId& visit) {
  for (Item& item : items) {
    if constexpr (std::is_same_v<Member, std::string>) {
      visit(item.*member);
    } else {
      std::ranges::for_each(item.*member, visit);
    }
  }
}

// This and the next two work on a constant character too.
void visit_own_ids(auto& character, Kind kind, const auto& visit) {
  const auto visit_all = [&](Kind kind_of_things, auto& things) {
    if (kind == kind_of_things) {
      for (auto& thing : things) {
        visit(id_of(thing));
      }
    }
  };
  visit_all(Kind::bone, character.bones);
  visit_all(Kind::part, character.parts);
  visit_all(Kind::control, character.controls);
  visit_all(Kind::constraint, character.constraints);
  visit_all(Kind::outfit, character.outfits);
  visit_all(Kind::prop, character.props);
  visit_all(Kind::expression, character.expressions);
  visit_all(Kind::pose, character.poses);
  visit_all(Kind::clip, character.clips);
  visit_all(Kind::clip, character.blends);
  visit_all(Kind::layer, character.layers);
  visit_all(Kind::parameter, character.parameters);
  visit_all(Kind::sound, character.sounds);
  for (auto& geometry : character.geometries) {
    visit_all(Kind::deform, geometry.deforms);
  }
  for (auto& layer : character.layers) {
    visit_all(Kind::state, layer.states);
  }
}

void visit_poses(auto& character, const auto& visit) {
  std::ranges::for_each(character.poses, visit, &NamedPose::deltas);
  std::ranges::for_each(character.expressions, visit, &Expression::values);
  for (auto& grid : character.grids) {
    std::ranges::for_each(grid.poses, visit);
  }
  for (auto& clip : character.clips) {
    for (auto& sequence : clip.sequences) {
      std::ranges::for_each(sequence.steps, visit, &Step::changes);
    }
  }
}

void visit_channels(auto& character, const auto& visit) {
  visit_poses(character, [&](auto& pose) { std::ranges::for_each(pose, visit, &Delta::channel); });
  for (auto& clip : character.clips) {
    std::ranges::for_each(clip.tracks, visit, &Track::channel);
  }
}

void visit_channel_targets(Character& character, Kind kind, const VisitId& visit) {
  visit_channels(character, [&](Channel& channel) {
    if (owner_of(channel.property) == kind) {
      visit(channel.target);
    }
  });
}

void visit_constraint_targets(Character& character, bool of_paths, const VisitId& visit) {
  for (Constraint& constraint : character.constraints) {
    if (std::holds_alternative<FollowPath>(constraint.rule) == of_paths) {
      visit(constraint.target);
    }
  }
}

void visit_bone_references(Character& character, const VisitId& visit) {
  visit_each(character.bones, &Bone::parent, visit);
  visit_each(character.constraints, &Constraint::bones, visit);
  visit_constraint_targets(character, false, visit);
  visit_each(character.layers, &Layer::bones, visit);
  for (Geometry& geometry : character.geometries) {
    for (std::vector<Influence>& influences : geometry.weights) {
      visit_each(influences, &Influence::bone, visit);
    }
  }
  for (Prop& prop : character.props) {
    visit(prop.bone);
    for (Aim& aim : prop.aims) {
      if (aim.prop.empty()) {
        visit(aim.bone);
      }
    }
  }
}

void visit_part_references(Character& character, const VisitId& visit) {
  visit_each(character.parts, &Part::mask, visit);
  visit_each(character.meshes, &Mesh::part, visit);
  visit_each(character.meshes, &Mesh::clips_until, visit);
  visit_constraint_targets(character, true, visit);
  visit_each(character.expressions, &Expression::locks, visit);
  for (Prop& prop : character.props) {
    visit(prop.over);
    visit_each(prop.places, &PartPlace::over, visit);
  }
}

void visit_animator_references(Character& character, Kind kind, const VisitId& visit) {
  for (Blend& blend : character.blends) {
    if (kind == Kind::clip) {
      visit_each(blend.points, &BlendPoint::clip, visit);
    } else if (kind == Kind::parameter) {
      visit(blend.x);
      visit(blend.y);
    }
  }
  for (Layer& layer : character.layers) {
    if (kind == Kind::clip) {
      visit_each(layer.states, &State::clip, visit);
    }
    for (Transition& transition : layer.transitions) {
      if (kind == Kind::state) {
        visit(transition.from);
        visit(transition.to);
      } else if (kind == Kind::parameter) {
        visit_each(transition.conditions, &Condition::parameter, visit);
      }
    }
  }
}

void visit_pose_references(Character& character, const VisitId& visit) {
  for (Clip& clip : character.clips) {
    for (Sequence& sequence : clip.sequences) {
      visit_each(sequence.steps, &Step::pose, visit);
    }
  }
}

void visit_sound_references(Character& character, const VisitId& visit) {
  visit_each(character.poses, &NamedPose::sound, visit);
  visit_each(character.ambient, &Ambience::sound, visit);
  for (Clip& clip : character.clips) {
    visit_each(clip.cues, &Cue::sound, visit);
  }
}

}  // namespace

void for_each_pose(Character& character, const std::function<void(Pose&)>& visit) {
  visit_poses(character, visit);
}

void for_each_channel(const Character& character,
                      const std::function<void(const Channel&)>& visit) {
  visit_channels(character, visit);
}

void for_each_id(Character& character, Kind kind, const VisitId& visit) {
  visit_own_ids(character, kind, visit);
  visit_channel_targets(character, kind, visit);
  switch (kind) {
    case Kind::bone:
      visit_bone_references(character, visit);
      break;
    case Kind::part:
      visit_part_references(character, visit);
      break;
    case Kind::control:
      for (Grid& grid : character.grids) {
        visit_each(grid.axes, &GridAxis::control, visit);
      }
      break;
    case Kind::outfit:
      visit_each(character.meshes, &Mesh::outfit, visit);
      visit_each(character.constraints, &Constraint::outfits, visit);
      break;
    case Kind::prop:
      for (Prop& prop : character.props) {
        visit_each(prop.aims, &Aim::prop, visit);
      }
      break;
    case Kind::pose:
      visit_pose_references(character, visit);
      break;
    case Kind::sound:
      visit_sound_references(character, visit);
      break;
    default:
      visit_animator_references(character, kind, visit);
  }
}

bool has_id(const Character& character, Kind kind, std::string_view id) {
  bool is_found = false;
  visit_own_ids(character, kind, [&](const std::string& own) { is_found = is_found || own == id; });
  return is_found;
}

std::string unused_id(const Character& character, Kind kind, const std::string& wanted) {
  return first_free(wanted, [&](const std::string& id) { return has_id(character, kind, id); });
}

void change_id(Character& character, Kind kind, const std::string& id, const std::string& new_id) {
  const std::string noun(name_of(kind));
  if (!has_id(character, kind, id)) {
    throw no_such(noun, id);
  }
  if (new_id.empty()) {
    throw Error("a " + noun + " needs a name", "type one");
  }
  if (new_id != id && has_id(character, kind, new_id)) {
    throw Error("another " + noun + " is called " + in_quotes(new_id), "choose another name");
  }
  // By value, since either may be one of the ids that change.
  for_each_id(character, kind, [id, new_id](std::string& each) {
    if (each == id) {
      each = new_id;
    }
  });
}

void erase_channels(Character& character, const std::function<bool(const Channel&)>& test) {
  const auto passes = [&](const auto& holder) { return test(holder.channel); };
  for_each_pose(character, [&](Pose& pose) { std::erase_if(pose, passes); });
  for (Clip& clip : character.clips) {
    std::erase_if(clip.tracks, passes);
  }
}

}  // namespace pliant::edit
