#include "edit/removal.hpp"

#include <set>

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/references.hpp"

namespace pliant::edit {
namespace {

template <typename Thing>
void erase_where(std::vector<Thing>& things, std::string Thing::* member, const std::string& id) {
  std::erase_if(things, [&](const Thing& thing) { return thing.*member == id; });
}

std::set<std::string> used_by_meshes(const Character& character, std::string Mesh::* member) {
  std::set<std::string> ids;
  for (const Mesh& mesh : character.meshes) {
    ids.insert(mesh.*member);
  }
  return ids;
}

void remove_part(Character& character, const std::string& id) {
  erase_where(character.parts, &Part::id, id);
  remove_meshes(character, [&](const Mesh& mesh) { return mesh.part == id; });
  for (const Constraint& constraint : std::vector(character.constraints)) {
    if (std::holds_alternative<FollowPath>(constraint.rule) && constraint.target == id) {
      remove_thing(character, Kind::constraint, constraint.id);
    }
  }
  for (Expression& expression : character.expressions) {
    std::erase(expression.locks, id);
  }
  for (Prop& prop : character.props) {
    erase_where(prop.places, &PartPlace::over, id);
  }
}

void remove_control(Character& character, const std::string& id) {
  erase_where(character.controls, &Control::id, id);
  std::erase_if(character.grids, [&](const Grid& grid) {
    return std::ranges::count(grid.axes, id, &GridAxis::control) > 0;
  });
}

void remove_outfit(Character& character, const std::string& id) {
  erase_where(character.outfits, &Outfit::id, id);
  const std::set<std::string> drawn = used_by_meshes(character, &Mesh::part);
  remove_meshes(character, [&](const Mesh& mesh) { return mesh.outfit == id; });
  const std::set<std::string> still_drawn = used_by_meshes(character, &Mesh::part);
  for (const std::string& part : drawn) {
    if (!still_drawn.contains(part) && has_id(character, Kind::part, part)) {
      remove_thing(character, Kind::part, part);
    }
  }
  for (const Constraint& constraint : std::vector(character.constraints)) {
    if (constraint.outfits == std::vector{id}) {
      remove_thing(character, Kind::constraint, constraint.id);
    }
  }
  for (Constraint& constraint : character.constraints) {
    std::erase(constraint.outfits, id);
  }
}

void remove_prop(Character& character, const std::string& id) {
  const std::string rig = get_by_id(character.props, id, "prop").rig;
  erase_where(character.props, &Prop::id, id);
  if (std::ranges::count(character.props, rig, &Prop::rig) == 0) {
    erase_where(character.rigs, &Character::id, rig);
  }
  for (Prop& prop : character.props) {
    erase_where(prop.aims, &Aim::prop, id);
  }
}

void remove_blends(Character& character, const auto& test) {
  for (const Blend& blend : std::vector(character.blends)) {
    if (test(blend) && has_id(character, Kind::clip, blend.name)) {
      remove_thing(character, Kind::clip, blend.name);
    }
  }
}

void remove_clip(Character& character, const std::string& id) {
  erase_where(character.clips, &Clip::name, id);
  erase_where(character.blends, &Blend::name, id);
  for (Blend& blend : character.blends) {
    erase_where(blend.points, &BlendPoint::clip, id);
  }
  remove_blends(character, [](const Blend& blend) { return blend.points.empty(); });
}

void remove_state(Character& character, const std::string& id) {
  for (Layer& layer : character.layers) {
    erase_where(layer.states, &State::id, id);
    erase_where(layer.transitions, &Transition::from, id);
    erase_where(layer.transitions, &Transition::to, id);
  }
}

// A transition that lost a condition would be taken when it wasn't meant to be, so it goes.
void remove_parameter(Character& character, const std::string& id) {
  erase_where(character.parameters, &Parameter::id, id);
  remove_blends(character, [&](const Blend& blend) { return blend.x == id || blend.y == id; });
  for (Layer& layer : character.layers) {
    std::erase_if(layer.transitions, [&](const Transition& transition) {
      return std::ranges::count(transition.conditions, id, &Condition::parameter) > 0;
    });
  }
}

void remove_sound(Character& character, const std::string& id) {
  erase_where(character.sounds, &Sound::id, id);
  erase_where(character.ambient, &Ambience::sound, id);
  for (Clip& clip : character.clips) {
    std::erase_if(clip.cues, [&](const Cue& cue) { return cue.sound == id && cue.event.empty(); });
  }
}

void remove_with_dependents(Character& character, Kind kind, const std::string& id) {
  switch (kind) {
    case Kind::bone:
      throw Error("a bone can't be removed this way", "remove it in Bones");
    case Kind::part:
      return remove_part(character, id);
    case Kind::deform:
      for (Geometry& geometry : character.geometries) {
        erase_where(geometry.deforms, &Deform::id, id);
      }
      return;
    case Kind::control:
      return remove_control(character, id);
    case Kind::constraint:
      return erase_where(character.constraints, &Constraint::id, id);
    case Kind::outfit:
      return remove_outfit(character, id);
    case Kind::prop:
      return remove_prop(character, id);
    case Kind::expression:
      return erase_where(character.expressions, &Expression::id, id);
    case Kind::pose:
      return erase_where(character.poses, &NamedPose::id, id);
    case Kind::clip:
      return remove_clip(character, id);
    case Kind::layer:
      return erase_where(character.layers, &Layer::id, id);
    case Kind::state:
      return remove_state(character, id);
    case Kind::parameter:
      return remove_parameter(character, id);
    case Kind::sound:
      return remove_sound(character, id);
  }
}

template <typename Thing>
void erase_no_longer_used(std::vector<Thing>& things, const std::set<std::string>& before,
                          const std::set<std::string>& after) {
  std::erase_if(things, [&](const Thing& thing) {
    return before.contains(thing.id) && !after.contains(thing.id);
  });
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param)
void remove_thing(Character& character, Kind kind, std::string id) {
  if (!has_id(character, kind, id)) {
    throw no_such(name_of(kind), id);
  }
  remove_with_dependents(character, kind, id);
  erase_channels(character, [&](const Channel& channel) {
    return channel.target == id && owner_of(channel.property) == kind;
  });
  // What still names it can do without.
  for_each_id(character, kind, [&](std::string& reference) {
    if (reference == id) {
      reference.clear();
    }
  });
}

void remove_meshes(Character& character, const std::function<bool(const Mesh&)>& test) {
  const std::set<std::string> art = used_by_meshes(character, &Mesh::art);
  const std::set<std::string> geometries = used_by_meshes(character, &Mesh::geometry);
  std::erase_if(character.meshes, test);

  std::set<std::pair<std::string, std::string>> leaders;
  for (const Mesh& mesh : character.meshes) {
    if (is_parts_own(mesh)) {
      leaders.emplace(mesh.part, mesh.variant);
    }
  }
  std::erase_if(character.meshes, [&](const Mesh& mesh) {
    return mesh.geometry.empty() && !leaders.contains({mesh.part, mesh.variant});
  });

  erase_no_longer_used(character.art, art, used_by_meshes(character, &Mesh::art));
  erase_no_longer_used(character.geometries, geometries,
                       used_by_meshes(character, &Mesh::geometry));
  std::set<std::string_view> deforms;
  for (const Geometry& geometry : character.geometries) {
    for (const Deform& deform : geometry.deforms) {
      deforms.insert(deform.id);
    }
  }
  erase_channels(character, [&](const Channel& channel) {
    return channel.property == Property::weight && !deforms.contains(channel.target);
  });
}

}  // namespace pliant::edit
