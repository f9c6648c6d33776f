// Keys that attach the props of nested armatures, and start their clips.
#include "formats/dragonbones/animation.hpp"

namespace pliant::dragonbones {
namespace {

// One prop in one clip of its host.
struct Role {
  const Prop& prop;
  const Character& rig;
  std::vector<Key> attached;  // from time 0

  const Clip* clip(std::string_view name) const { return find_by_id(rig.clips, name); }

  bool is_attached_at(float time) const {
    return (std::ranges::upper_bound(attached, time, {}, &Key::time) - 1)->value != 0;
  }
};

std::vector<Key> attached_keys(const std::vector<Showing>& showings, int display, bool at_rest) {
  std::vector<Key> keys = {{0, at_rest ? 1.0F : 0.0F}};
  for (const Showing& showing : showings) {
    const Key key = {showing.time, showing.display == display ? 1.0F : 0.0F};
    if (keys.back().time == key.time) {
      keys.pop_back();
    }
    if (keys.empty() || keys.back().value != key.value) {
      keys.push_back(key);
    }
  }
  return keys;
}

// A nested armature starts over whenever it comes into view, and when an action tells it to.
std::vector<Start> starts_of(const Role& role, const Clip& host,
                             const std::vector<Start>& actions) {
  const bool comes_round_hidden = host.loop == LoopMode::loop && role.attached.back().value == 0;
  std::vector<Start> starts;
  for (const Key& key : role.attached) {
    if (key.value != 0 && (key.time > 0 || !role.prop.attached || comes_round_hidden)) {
      starts.push_back({key.time, role.prop.clip});
    }
  }
  std::ranges::copy_if(actions, std::back_inserter(starts),
                       [&](const Start& start) { return role.is_attached_at(start.time); });
  std::erase_if(starts, [&](const Start& start) { return role.clip(start.clip) == nullptr; });
  std::ranges::stable_sort(starts, {}, &Start::time);
  return starts;
}

// What it plays until it is told otherwise; empty to go on with its own clip.
std::string opening_clip(const Role& role, const Clip& host, const std::vector<Start>& starts) {
  if (role.prop.attached && host.name != role.prop.clip && role.clip(host.name) != nullptr) {
    return host.name;  // it plays along with its host, if it has a clip of that name
  }
  // Keyed like this, a loop that has been started over runs on into the host's next round.
  const bool runs_on = !starts.empty() && starts.back().clip == role.prop.clip &&
                       role.clip(role.prop.clip)->loop == LoopMode::loop;
  return runs_on ? role.prop.clip : "";
}

// A key doesn't restart the loop that is playing already, unless an empty one comes just before.
std::vector<Key> clip_keys(const Role& role, const Clip& host, const std::vector<Start>& actions) {
  const std::vector<Start> starts = starts_of(role, host, actions);
  const bool starts_at_once = !starts.empty() && starts[0].time == 0;
  std::vector<Key> keys;
  if (!starts_at_once) {
    keys.push_back({.name = opening_clip(role, host, starts)});
  }
  for (const Start& start : starts) {
    if (!keys.empty() && keys.back().name == start.clip) {
      keys.push_back({.time = start.time});
    }
    keys.push_back({.time = start.time, .name = start.clip});
  }
  if (starts_at_once && host.loop == LoopMode::loop) {
    keys.push_back({.time = host.duration});
  }
  return keys;
}

}  // namespace

void key_props(Animation& animation, const Reading& reading) {
  const Character& character = reading.character;
  Clip& clip = animation.clip;
  for (const Slot& slot : reading.slots) {
    const Direction& direction = animation.directions[&slot];
    for (const auto& [display, index] : slot.props) {
      const Prop& prop = character.props[index];
      const Role role = {prop, *find_by_id(character.rigs, prop.rig),
                         attached_keys(direction.showings, display, prop.attached)};
      set_track(clip, {prop.id, Property::attached}, role.attached, prop.attached ? 1 : 0);
      std::vector<Key> keys = clip_keys(role, clip, direction.starts);
      if (keys.size() > 1 || !keys[0].name.empty()) {
        clip.tracks.push_back({{prop.id, Property::clip}, std::move(keys)});
      }
    }
  }
}

}  // namespace pliant::dragonbones
