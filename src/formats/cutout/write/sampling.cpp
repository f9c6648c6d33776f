#include "formats/cutout/write/sampling.hpp"

#include <algorithm>
#include <cmath>

#include "formats/cutout/write/json_edits.hpp"
#include "formats/cutout/write/stepped.hpp"
#include "runtime/stepping.hpp"

namespace pliant::cutout {
namespace {

constexpr double frames_per_second = 30;

// Of pixels and degrees, and a tenth of it of factors.
constexpr float unseen = 0.004F;

// What the states of one clip do with a card. Between two frames, a choice that one of them leaves
// open is taken from the other, so a choice that changes is made in every frame.
struct Usage {
  bool shows = false;
  bool toggles = false;
  bool restacks = false;
};

std::vector<Usage> usage_in(std::span<const PuppetState> states, const PuppetState& rest) {
  std::vector<Usage> usage(rest.cards.size());
  for (const PuppetState& state : states) {
    for (std::size_t i = 0; i < usage.size(); ++i) {
      usage[i].shows |= state.cards[i].visible;
      usage[i].toggles |= state.cards[i].visible != rest.cards[i].visible;
      usage[i].restacks |= state.cards[i].rank != rest.cards[i].rank;
    }
  }
  return usage;
}

Json card_change(const CardState& rest, const CardState& now, Usage usage, int z_step) {
  Json change = usage.shows ? movement_from(rest.place, now.place) : JsonObject();
  if (usage.shows && now.alpha < 1 - unseen) {
    slot(change, "alpha") = rounded(now.alpha);
  }
  if (usage.shows && usage.restacks) {
    slot(change, "z") = now.rank * z_step;
  }
  if (usage.toggles) {
    slot(change, "visible") = now.visible;
  }
  return change;
}

// Without the dress that a frame holds better, since a pose's would leak into its neighbours.
Json pose_of(const PuppetState& state, std::span<const Usage> usage, const Sampling& sampling) {
  Json pose = JsonObject();
  const auto add = [&pose](std::string_view list, std::string_view name, Json change) {
    if (change != JsonObject()) {
      slot(slot(pose, list), name) = std::move(change);
    }
  };
  for (std::size_t i = 0; i < state.joints.size(); ++i) {
    add("joints", sampling.puppet.rig.name(Kind::bone, static_cast<int>(i)),
        movement_from(sampling.rest.joints[i], state.joints[i]));
  }
  for (std::size_t i = 0; i < state.cards.size(); ++i) {
    if (usage[i].shows && state.cards[i].alpha > unseen && state.cards[i].alpha < 1 - unseen) {
      sampling.losses.add("a part that fades is shown or hidden, with nothing between",
                          sampling.puppet.cards[i].name);
    }
    add("parts", sampling.puppet.cards[i].name,
        card_change(sampling.rest.cards[i], state.cards[i], usage[i], sampling.z_step));
  }
  for (const auto& [prop, name] : state.prop_poses) {
    add("attachments", prop, JsonObject{{"pose", name}});
  }
  return pose;
}

void add_overlays(const PuppetState& state, Json& owner) {
  for (const auto& [outfit, on] : state.overlays) {
    slot(slot(owner, "overlays"), overlay_name(outfit)) = on;
  }
}

// The pose that `set_up` gives a resting actor.
void add_still(const std::string& name, const std::string& sound, const auto& set_up,
               Sampling& sampling) {
  Actor actor = resting_actor(sampling.puppet);
  set_up(actor);
  actor.update(0);
  Json pose = still_of(state_of(sampling.puppet, actor), sampling);
  if (const Sound* file = find_by_id(sampling.puppet.character.sounds, sound)) {
    slot(pose, "sound") = add_sound(*file, sampling.prefix, sampling.files);
  }
  add_pose(name, std::move(pose), sampling);
}

void add_stills(Sampling& sampling) {
  const Character& character = sampling.puppet.character;
  const Rig& rig = sampling.puppet.rig;
  if (find_by_id(character.poses, "neutral") == nullptr) {
    add_pose("neutral", JsonObject(), sampling);
  }
  for (const NamedPose& pose : character.poses) {
    const auto strike = [&](Actor& actor) { actor.set_pose(rig.find(Kind::pose, pose.id), 1); };
    add_still(pose.id, pose.sound, strike, sampling);
    if (!pose.event.empty()) {
      sampling.losses.add("events are left out", pose.event);
    }
  }
  for (const Expression& expression : character.expressions) {
    const auto show = [&](Actor& actor) {
      actor.set_expression(rig.find(Kind::expression, expression.id), true);
    };
    add_still(expression.id, "", show, sampling);
    sampling.losses.add("an expression becomes a pose", expression.id);
  }
  for (const Control& control : character.controls) {
    const auto add_end = [&](const char* suffix, float value) {
      const auto set = [&](Actor& actor) {
        actor.set_control(rig.find(Kind::control, control.id), value);
      };
      if (value != control.rest) {
        add_still(control.id + suffix, "", set, sampling);
      }
    };
    add_end(" min", control.min);
    add_end(" max", control.max);
    sampling.losses.add("a control becomes a pose for each end of its range", control.id);
  }
}

void hear(const Actor& actor, long start, Take& take, Sampling& sampling) {
  const std::vector<Sound>& sounds = sampling.puppet.character.sounds;
  for (const Event& event : actor.events()) {
    if (event.kind != EventKind::cue || event.prop >= 0 || event.layer < 0) {
      continue;
    }
    if (!event.name.empty()) {
      sampling.losses.add("events are left out", std::string(event.name));
    }
    if (event.sound >= 0 && std::cmp_less(event.sound, sounds.size())) {
      take.sounds.emplace_back(
          JsonObject{{"path", add_sound(sounds[event.sound], sampling.prefix, sampling.files)},
                     {"start_ms", start + std::lround(event.time * 1000)}});
      if (event.volume != 1) {
        sampling.losses.add("a sound plays at full volume", sounds[event.sound].id);
      }
    }
  }
}

void note_unsampled(const Actor& actor, const std::string& clip, Sampling& sampling) {
  const Character& character = sampling.puppet.character;
  for (int i = 0; std::cmp_less(i, character.parts.size()); ++i) {
    const Color& color = character.parts[i].color;
    const float change = std::abs(actor.value(Property::red, i) - color.red) +
                         std::abs(actor.value(Property::green, i) - color.green) +
                         std::abs(actor.value(Property::blue, i) - color.blue);
    if (change > unseen) {
      sampling.losses.add("changes of colour are left out", clip);
    }
  }
  for (int i = 0; std::cmp_less(i, character.props.size()); ++i) {
    const auto keyed = static_cast<int>(actor.value(Property::clip, i));
    const Character& rig = *find_by_id(character.rigs, character.props[i].rig);
    if (keyed >= 0 &&
        (std::cmp_greater_equal(keyed, rig.clips.size()) || rig.clips[keyed].name != clip)) {
      sampling.losses.add("a prop plays only the clip that has the name of its host's", clip);
    }
  }
}

Take take_of(int clip, Sampling& sampling) {
  const ClipInfo info = sampling.puppet.rig.clip(clip);
  const std::string name(info.name);
  const double whole = cycle_length(info);
  const double seconds = std::min(whole, longest_clip);
  if (seconds < whole) {
    sampling.losses.add("a clip is cut off after two minutes", name);
  }
  Actor actor = resting_actor(sampling.puppet);
  actor.set_springs(true);
  actor.play(clip);
  if (info.loop != LoopMode::once) {
    advance(actor, seconds);  // springs are in their swing by the second round
    actor.play(clip);
  }
  // A loop's end is taken just before it starts over.
  const double end = info.loop == LoopMode::once ? seconds : std::max(seconds - 1e-4, 0.0);
  const int frames = std::max(static_cast<int>(std::lround(seconds * frames_per_second)), 1);
  Take take;
  double time = 0;
  for (int i = 0; i <= frames; ++i) {
    const long ms = std::lround(seconds * 1000 * i / frames);
    const double next = i == frames ? end : static_cast<double>(ms) / 1000;
    actor.update(static_cast<float>(next - time));
    time = next;
    hear(actor, i == 0 ? 0 : take.times.back(), take, sampling);
    note_unsampled(actor, name, sampling);
    take.times.push_back(i == frames ? std::max(ms, 1L) : ms);
    take.states.push_back(state_of(sampling.puppet, actor));
  }
  return take;
}

// Its last frame takes no time. It only gives the one before it somewhere to go.
Json animation_of(const Take& take, const std::string& name, Sampling& sampling) {
  const std::vector<Usage> usage = usage_in(take.states, sampling.rest);
  JsonArray frames;
  std::string pose_name;
  for (std::size_t i = 0; i < take.states.size(); ++i) {
    const PuppetState& state = take.states[i];
    Json pose = pose_of(state, usage, sampling);
    if (i == 0 || pose != sampling.poses.back().value) {
      pose_name = add_pose(name + " " + std::to_string(i), std::move(pose), sampling);
    }
    const long ms = take.times[std::min(i + 1, take.times.size() - 1)] - take.times[i];
    Json& frame = frames.emplace_back(JsonObject{{"pose", pose_name}, {"ms", ms}});
    add_overlays(state, frame);
    for (const auto& [prop, on] : state.attached) {
      slot(slot(frame, "attachments"), prop) = on;
    }
  }
  Json animation = JsonObject{{"frames", std::move(frames)}};
  if (!take.sounds.empty()) {
    slot(animation, "sounds") = take.sounds;
  }
  return animation;
}

}  // namespace

Json movement_from(const Transform& rest, const Transform& now) {
  Json change = JsonObject();
  const Vec2 shift = {now.x - rest.x, now.y - rest.y};
  const float turn = wrap_degrees(now.rotation - rest.rotation);
  const Vec2 scale = {now.scale_x / rest.scale_x, now.scale_y / rest.scale_y};
  if (length(shift) > unseen) {
    slot(change, "pos") = rounded(shift);
  }
  if (std::abs(turn) > unseen) {
    slot(change, "rot") = rounded(turn);
  }
  if (distance(scale, {1, 1}) > unseen / 10) {
    slot(change, "scale") = rounded(scale);
  }
  return change;
}

Json still_of(const PuppetState& state, const Sampling& sampling) {
  Json pose = pose_of(state, usage_in({&state, 1}, sampling.rest), sampling);
  add_overlays(state, pose);
  for (const auto& [prop, on] : state.attached) {
    slot(slot(slot(pose, "attachments"), prop), "visible") = on;
  }
  return pose;
}

std::string add_pose(std::string name, Json pose, Sampling& sampling) {
  while (!sampling.pose_names.insert(name).second) {
    name += "'";
  }
  sampling.poses.push_back({name, std::move(pose)});
  return name;
}

void write_motion(const Puppet& puppet, int z_step, const std::string& prefix, Files& files,
                  Losses& losses) {
  Sampling sampling = {puppet, z_step, prefix,
                       files,  losses, state_of(puppet, resting_actor(puppet))};
  add_stills(sampling);
  JsonObject animations;
  for (const Clip& clip : puppet.character.clips) {
    const Take take = take_of(puppet.rig.find(Kind::clip, clip.name), sampling);
    std::optional<Json> animation = animation_of_steps(clip, take, sampling);
    if (!animation) {
      animation = animation_of(take, clip.name, sampling);
      losses.add("a clip becomes 30 poses a second", clip.name);
    }
    animations.push_back({clip.name, std::move(*animation)});
    if (clip.loop == LoopMode::once) {
      losses.add("a clip that plays once needs loop=False in the script", clip.name);
    }
  }
  add_document(prefix, "poses.json", std::move(sampling.poses), puppet.character, files);
  add_document(prefix, "animations.json", std::move(animations), puppet.character, files);
}

}  // namespace pliant::cutout
