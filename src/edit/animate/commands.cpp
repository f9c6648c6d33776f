// Poses, keys, steps and sounds.
#include "character/assets.hpp"
#include "character/bake/curves.hpp"
#include "character/json/sections.hpp"
#include "character/lookup.hpp"
#include "character/names.hpp"
#include "character/sequences.hpp"
#include "edit/animate/animator_commands.hpp"
#include "edit/animate/easing.hpp"
#include "edit/animate/mirror_pose.hpp"
#include "edit/animate/posing.hpp"
#include "edit/animate/simplify.hpp"
#include "edit/animate/timing.hpp"
#include "edit/arguments.hpp"
#include "runtime/animator/sampling.hpp"

namespace pliant::edit {
namespace {

auto& clip_in(auto& command) {
  return get_by_id(command.character.clips, command.arguments.at("clip").text(), "clip");
}

Channel channel_in(JsonReader json) {
  return {text_or(json, "target"),
          static_cast<Property>(json.at("property").choice(property_names))};
}

auto& track_in(auto& command) {
  auto* track = find_track(clip_in(command), channel_in(command.arguments));
  if (track == nullptr) {
    throw Error("the clip has no keys for that channel", "set one first");
  }
  return *track;
}

Place place_in(const Character& character, JsonReader json) {
  if (const std::optional<JsonReader> pose = json.find("pose")) {
    return {.pose = pose->text()};
  }
  Place place = {.clip = text_or(json, "clip"), .time = std::max(number_or(json, "time", 0), 0.0F)};
  if (const std::optional<JsonReader> step = json.find("step")) {
    const Clip& clip = get_by_id(character.clips, place.clip, "clip");
    const std::size_t sequence = index_of(json.at("sequence"), clip.sequences.size());
    place.step = {sequence, index_of(*step, clip.sequences[sequence].steps.size())};
  }
  return place;
}

Chosen chosen_in(JsonReader arguments, const Clip& clip) {
  Chosen chosen;
  for (const JsonReader keys : arguments.at("keys").items()) {
    ChosenKeys& of_track = chosen.keys.emplace_back(ChosenKeys{channel_in(keys)});
    for (const JsonReader time : keys.at("times").items()) {
      of_track.times.insert(time.number());
    }
  }
  for (const JsonReader cue : arguments.at("cues").items()) {
    chosen.cues.push_back(index_of(cue, clip.cues.size()));
  }
  return chosen;
}

Json chosen_json(const Chosen& chosen) {
  JsonArray keys;
  for (const auto& [channel, times] : chosen.keys) {
    keys.emplace_back(JsonObject{{"target", channel.target},
                                 {"property", name_of(channel.property)},
                                 {"times", JsonArray(times.begin(), times.end())}});
  }
  return JsonObject{{"keys", keys}, {"cues", JsonArray(chosen.cues.begin(), chosen.cues.end())}};
}

void run_set_values(Edit& edit) {
  write_values(edit.character, PoseReader(edit.character, edit.preview),
               place_in(edit.character, edit.arguments.at("place")),
               pose_from_json(edit.arguments.at("values")));
}

void run_clear_values(Edit& edit) {
  std::vector<Channel> channels;
  std::ranges::transform(edit.arguments.at("channels").items(), std::back_inserter(channels),
                         channel_in);
  clear_values(edit.character, place_in(edit.character, edit.arguments.at("place")), channels);
}

// A named pose that is not there yet is added.
void run_copy_pose(Edit& edit) {
  Character& character = edit.character;
  const Place to = place_in(character, edit.arguments.at("to"));
  if (!to.pose.empty() && find_by_id(character.poses, to.pose) == nullptr) {
    character.poses.push_back({to.pose});
  }
  const PoseReader reader(character, edit.preview);
  Pose values = reader.departures(place_in(character, edit.arguments.at("from")));
  if (const std::optional<JsonReader> change = edit.arguments.find("change")) {
    constexpr auto changes = std::to_array<std::string_view>({"mirror", "swap_sides"});
    values = mirrored_pose(character, values, change->choice(changes) == 0);
  }
  write_whole_pose(character, reader, to, std::move(values));
}

void run_move_keys(Edit& edit) {
  const JsonReader arguments = edit.arguments;
  Clip& clip = clip_in(edit);
  edit.result = chosen_json(move_chosen(clip, chosen_in(arguments, clip),
                                        {.by = number_or(arguments, "by", 0),
                                         .scale = number_or(arguments, "scale", 1),
                                         .about = number_or(arguments, "about", 0),
                                         .frame_rate = number_or(arguments, "frame_rate", 0),
                                         .raise = number_or(arguments, "raise", 0)}));
}

void run_remove_keys(Edit& edit) {
  Clip& clip = clip_in(edit);
  remove_chosen(clip, chosen_in(edit.arguments, clip));
}

// "copied" is a list of one clip, as the file format has it.
void run_paste_keys(Edit& edit) {
  Character holder;
  edit.arguments.at("copied").items(1);
  section_from_json(holder, "clips", edit.arguments.at("copied"));
  const float time = std::max(edit.arguments.at("time").number(), 0.0F);
  edit.result = chosen_json(paste_keys(clip_in(edit), std::move(holder.clips[0]), time));
}

void change_chosen_keys(Edit& edit, const auto& change) {
  Clip& clip = clip_in(edit);
  const Chosen chosen = chosen_in(edit.arguments, clip);
  for (const ChosenKeys& keys : chosen.keys) {
    if (Track* track = find_track(clip, keys.channel)) {
      change(*track, keys);
    }
  }
}

void run_ease_keys(Edit& edit) {
  const auto ease = static_cast<Ease>(edit.arguments.at("ease").choice(ease_names));
  change_chosen_keys(edit,
                     [&](Track& track, const ChosenKeys& keys) { ease_keys(track, keys, ease); });
}

void run_simplify_keys(Edit& edit) { change_chosen_keys(edit, simplify_keys); }

void run_drag_handle(Edit& edit) {
  Track& track = track_in(edit);
  drag_handle(track, {.key = index_of(edit.arguments.at("key"), track.keys.size()),
                      .is_leaving = edit.arguments.at("leaving").boolean(),
                      .to = edit.arguments.at("to").point(),
                      .keeps_smooth = flag_or(edit.arguments, "smooth", true)});
}

void run_close_loop(Edit& edit) { close_loop(clip_in(edit)); }

void run_stretch_clip(Edit& edit) {
  stretch_clip(clip_in(edit), edit.arguments.at("seconds").number());
}

void run_add_step(Edit& edit) {
  Clip& clip = clip_in(edit);
  add_step(clip, index_of(edit.arguments.at("sequence"), clip.sequences.size() + 1),
           {edit.arguments.at("pose").text(), edit.arguments.at("seconds").number()});
}

void run_time_step(Edit& edit) {
  Clip& clip = clip_in(edit);
  Sequence& sequence =
      clip.sequences[index_of(edit.arguments.at("sequence"), clip.sequences.size())];
  Step& step = sequence.steps[index_of(edit.arguments.at("step"), sequence.steps.size())];
  time_step(clip, sequence, step, edit.arguments.at("seconds").number());
}

void run_add_sound(Edit& edit) {
  const std::string& name = edit.arguments.at("name").text();
  if (sound_extension(edit.data).empty()) {
    throw Error(in_quotes(name) + " is not a WAV, Ogg, MP3 or FLAC file", "convert it to one");
  }
  std::vector<Sound>& sounds = edit.scene != nullptr ? edit.scene->sounds : edit.character.sounds;
  const std::string id = free_id(sounds, name.empty() ? "sound" : name);
  sounds.push_back({id, {edit.data.begin(), edit.data.end()}});
  edit.result = id;
}

Json answer_values(Question& question) {
  const PoseReader reader(question.character, question.preview);
  const Place place = place_in(question.character, question.arguments.at("place"));
  Pose values;
  JsonArray are_set;
  for (const JsonReader channel : question.arguments.at("channels").items()) {
    values.push_back(reader.value(place, channel_in(channel)));
    are_set.emplace_back(reader.is_set(place, channel_in(channel)));
  }
  return JsonObject{{"values", pose_to_json(values)}, {"are_set", are_set}};
}

// When each step starts, through all the rounds of its sequence.
Json answer_clip_timing(Question& question) {
  const Clip& clip = clip_in(question);
  JsonArray sequences;
  for (const Sequence& sequence : clip.sequences) {
    JsonArray starts;
    for (const TimedStep& timed : timed_steps(sequence, clip)) {
      starts.emplace_back(timed.time);
    }
    sequences.emplace_back(std::move(starts));
  }
  return JsonObject{{"duration", duration_of(clip)}, {"starts", sequences}};
}

// The handles after each key. The data is the track's values at even steps through a stretch of
// time, as floats.
Json answer_curve(Question& question) {
  const Track& track = track_in(question);
  const std::vector<CurvePiece> pieces = to_pieces(track.keys);
  const float from = question.arguments.at("from").number();
  const float to = question.arguments.at("to").number();
  std::vector<float> samples(question.arguments.at("samples").integer(2, 1 << 14));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const float fraction = static_cast<float>(i) / static_cast<float>(samples.size() - 1);
    samples[i] = sample_curve(pieces, from + (to - from) * fraction);
  }
  send_values(question, std::span<const float>(samples));
  JsonArray all;
  for (std::size_t index = 0; index < track.keys.size(); ++index) {
    Json& entry = all.emplace_back();
    if (const std::optional<Handles> handles = handles_after(track, index)) {
      entry = JsonObject{{"leave", handles->leave}, {"arrive", handles->arrive}};
    }
  }
  return all;
}

}  // namespace

Commands animate_commands() {
  Commands commands = {
      {{"set_values", run_set_values},
       {"clear_values", run_clear_values},
       {"copy_pose", run_copy_pose},
       {"move_keys", run_move_keys},
       {"remove_keys", run_remove_keys},
       {"paste_keys", run_paste_keys},
       {"ease_keys", run_ease_keys},
       {"simplify_keys", run_simplify_keys},
       {"drag_handle", run_drag_handle},
       {"close_loop", run_close_loop},
       {"stretch_clip", run_stretch_clip},
       {"add_step", run_add_step},
       {"time_step", run_time_step},
       {"add_sound", run_add_sound, Needs::nothing}},
      {{"values", answer_values}, {"clip_timing", answer_clip_timing}, {"curve", answer_curve}}};
  add_animator_commands(commands);
  return commands;
}

}  // namespace pliant::edit
