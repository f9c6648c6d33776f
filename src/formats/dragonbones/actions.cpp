// What frames set off: events, sounds, and the clips of nested armatures.
#include "character/text.hpp"
#include "formats/dragonbones/animation.hpp"

namespace pliant::dragonbones {
namespace {

enum class ActionKind : std::uint8_t { play, event, sound };

struct Action {
  ActionKind kind = ActionKind::play;
  std::string name;
  std::optional<JsonReader> details;
};

ActionKind action_kind(JsonReader json, ActionKind usual) {
  static constexpr auto kinds = std::to_array<std::string_view>(
      {"play", "", "", "", "", "", "", "", "", "", "frame", "sound"});
  if (!given(json, "type")) {
    return usual;
  }
  const std::string kind = kind_of(json, "type", kinds);
  if (kind == "sound") {
    return ActionKind::sound;
  }
  return kind == "frame" ? ActionKind::event : ActionKind::play;
}

// It has no name if it is of an unknown form.
Action read_action(JsonReader json, ActionKind usual) {
  if (std::holds_alternative<JsonArray>(json.json().data)) {
    const std::vector<JsonReader> words = json.items();
    const bool plays = words.size() > 1 && words[0].json() == Json("gotoAndPlay");
    return {ActionKind::play, plays ? words[1].text() : ""};
  }
  if (given(json, "gotoAndPlay")) {
    return {ActionKind::play, text_or(json, "gotoAndPlay"), json};
  }
  return {action_kind(json, usual), text_or(json, "name"), json};
}

// They are one name, or a list.
std::vector<Action> actions_in(JsonReader owner, std::string_view key, ActionKind usual,
                               const Reading& reading) {
  const std::optional<JsonReader> json = given(owner, key);
  if (!json || json->json() == Json("")) {
    return {};
  }
  if (std::holds_alternative<std::string>(json->json().data)) {
    return {{usual, json->text()}};
  }
  const bool is_list = std::holds_alternative<JsonArray>(json->json().data);
  std::vector<Action> actions;
  for (const JsonReader item : is_list ? json->items() : std::vector{*json}) {
    actions.push_back(read_action(item, usual));
  }
  if (std::erase_if(actions, [](const Action& action) { return action.name.empty(); }) > 0) {
    reading.lose("an action of an unknown form is left out, in the armature",
                 text_or(reading.json, "name"));
  }
  return actions;
}

// A cue has one number and one text.
Cue event_cue(const Action& action, const Addressee& addressee, const Reading& reading) {
  std::vector<float> numbers;
  std::vector<std::string> texts;
  if (action.details) {
    numbers = numbers_of(*action.details, "floats");
    std::ranges::copy(numbers_of(*action.details, "ints"), std::back_inserter(numbers));
    for (const JsonReader text : items_of(*action.details, "strings")) {
      texts.push_back(text.text());
    }
  }
  if (!addressee.bone.empty()) {
    texts.push_back(addressee.bone);
  }
  if (numbers.size() > 1 || texts.size() > 1) {
    reading.lose("an event keeps one number, and one string or else its bone", action.name);
  }
  return {.event = action.name,
          .value = numbers.empty() ? 0 : numbers[0],
          .text = texts.empty() ? "" : texts[0]};
}

// An export names its sounds but doesn't hold them, so they are only there if someone put them.
Cue sound_cue(const std::string& name, Reading& reading) {
  std::vector<Sound>& sounds = reading.character.sounds;
  if (find_by_id(sounds, name) != nullptr) {
    return {.sound = name};
  }
  for (const char* extension : {".wav", ".ogg", ".mp3", ".flac"}) {
    const std::string file = lower_case(name).ends_with(extension) ? name : name + extension;
    if (reading.project.folder.has(file)) {
      sounds.push_back({name, reading.project.folder.bytes(file)});
      return {.sound = name};
    }
  }
  reading.lose("a sound that is not beside the skeleton becomes the event \"sound\"", name);
  return {.event = "sound", .text = name};
}

// None for an action that only concerns nested armatures.
std::optional<Cue> cue_of(const Action& action, const Addressee& addressee, Reading& reading) {
  if (action.kind == ActionKind::event) {
    return event_cue(action, addressee, reading);
  }
  if (action.kind == ActionKind::sound) {
    return sound_cue(action.name, reading);
  }
  if (!addressee.bone.empty() || !addressee.slot.empty()) {
    return std::nullopt;
  }
  reading.lose("an action that moves on to another clip becomes the event \"play\"", action.name);
  return Cue{.event = "play", .text = action.name};
}

void perform(const Action& action, int frame, Addressee addressee, Animation& animation,
             Reading& reading) {
  if (action.details) {
    addressee = {text_or(*action.details, "bone", addressee.bone),
                 text_or(*action.details, "slot", addressee.slot)};
  }
  std::optional<Cue> cue = cue_of(action, addressee, reading);
  const Timing& timing = animation.timing;
  for (int round = 0; round < timing.rounds; ++round) {
    const float time = timing.seconds(round * timing.frames + frame);
    if (cue) {
      cue->time = time;
      animation.clip.cues.push_back(*cue);
      continue;
    }
    for (const Slot& slot : reading.slots) {
      if (addressee.slot.empty() ? slot.bone == addressee.bone : slot.name == addressee.slot) {
        animation.directions[&slot].starts.push_back({time, action.name});
      }
    }
  }
}

}  // namespace

void read_actions(const Frame& frame, const Addressee& addressee, Animation& animation,
                  Reading& reading) {
  static constexpr auto lists = std::to_array<std::pair<std::string_view, ActionKind>>({
      {"event", ActionKind::event},
      {"sound", ActionKind::sound},
      {"action", ActionKind::play},
      {"events", ActionKind::event},
      {"actions", ActionKind::play},
  });
  if (frame.start > animation.timing.frames) {
    return;
  }
  for (const auto& [key, usual] : lists) {
    for (const Action& action : actions_in(frame.json, key, usual, reading)) {
      perform(action, frame.start, addressee, animation, reading);
    }
  }
}

const Clip* clip_started_by(JsonReader owner, std::string_view key, const Character& rig,
                            const Reading& reading) {
  const Clip* last = nullptr;
  for (const Action& action : actions_in(owner, key, ActionKind::play, reading)) {
    const Clip* clip = find_by_id(rig.clips, action.name);
    last = action.kind == ActionKind::play && clip != nullptr ? clip : last;
  }
  return last;
}

}  // namespace pliant::dragonbones
