// Bakes clips, with their sequences and cues, and named poses.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "character/bake/curves.hpp"
#include "character/bake/stages.hpp"
#include "character/sequences.hpp"

namespace pliant {
namespace {

using Curve = std::vector<CurvePiece>;
using Curves = std::map<std::uint32_t, Curve>;  // by channel

// The keys with the values that the channel itself takes.
std::vector<Key> absolute_keys(const Track& track, float rest, const Numbering& numbering) {
  const Blending blending = blending_of(track.channel.property);
  const bool is_relative = owner_of(track.channel.property) == Kind::bone;
  std::vector<Key> keys = track.keys;
  for (Key& key : keys) {
    if (blending == Blending::choice) {
      key.value = named_value(numbering, track.channel, key.name, key.value);
      key.ease = Ease::step;
    } else if (is_relative && blending == Blending::factor) {
      key.value *= rest;
      key.leave.y *= rest;
      key.arrive.y *= rest;
    } else if (is_relative) {
      key.value += rest;
    }
  }
  return keys;
}

// The values that the channels take in a pose, when all else is at rest.
using Settings = std::map<std::uint32_t, float>;

void add_settings(const Pose& pose, const Numbering& numbering, const RigDraft& draft,
                  Settings& settings) {
  for (const Delta& delta : pose) {
    if (!numbering.has_owner(delta.channel)) {
      continue;
    }
    const std::uint32_t channel = channel_index(numbering, delta.channel);
    const float rest = draft.rest_values[channel];
    switch (blending_of(delta.channel.property)) {
      case Blending::choice:
        settings[channel] = named_value(numbering, delta.channel, delta.name, delta.value);
        break;
      case Blending::factor:
        settings[channel] = rest * delta.value;
        break;
      default:
        settings[channel] = rest + delta.value;
    }
  }
}

const NamedPose& pose_of(const Step& step, const Numbering& numbering) {
  static const NamedPose rest_pose;
  return step.pose.empty() ? rest_pose
                           : numbering.character->poses[numbering.index(Kind::pose, step.pose)];
}

void add_sequence(const Sequence& sequence, const Clip& clip, const Numbering& numbering,
                  const RigDraft& draft, CurveCache& cache, Curves& curves) {
  std::vector<Settings> steps(sequence.steps.size());
  Settings any_step;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    add_settings(pose_of(sequence.steps[i], numbering).deltas, numbering, draft, steps[i]);
    add_settings(sequence.steps[i].changes, numbering, draft, steps[i]);
    any_step.insert(steps[i].begin(), steps[i].end());
  }
  const std::vector<TimedStep> timed = timed_steps(sequence, clip);
  for (const std::uint32_t channel : any_step | std::views::keys) {
    const float rest = draft.rest_values[channel];
    const bool is_choice =
        blending_of(numbering.layout.address(channel).property) == Blending::choice;
    std::vector<Key> keys;
    for (const auto& [time, step] : timed) {
      const Settings& settings = steps[step - sequence.steps.data()];
      const auto found = settings.find(channel);
      if (is_choice) {
        const float no_say = std::numeric_limits<float>::quiet_NaN();
        keys.push_back({time, found != settings.end() ? found->second : no_say, Ease::step});
      } else {
        const float departure = found != settings.end() ? found->second - rest : 0;
        keys.push_back({time, departure * sequence.weight, step->ease});
      }
    }
    Curve& curve = curves.try_emplace(channel, Curve{{0, {rest}}}).first->second;
    const Curve own = cache.pieces_of(std::move(keys));
    curve = is_choice ? overlaid(curve, own) : summed(curve, own);
  }
}

Cue cue_of(const NamedPose& pose, float time) {
  return {.time = time, .event = pose.event, .sound = pose.sound};
}

Range bake_cues(std::vector<Cue> cues, const Numbering& numbering, RigDraft& draft) {
  std::erase_if(cues, [](const Cue& cue) { return cue.event.empty() && cue.sound.empty(); });
  std::ranges::stable_sort(cues, {}, &Cue::time);
  const Range range = {next_row(draft.cues), next_row(cues)};
  for (const Cue& cue : cues) {
    draft.cues.push_back({std::max(cue.time, 0.0F), add_name(draft, cue.event),
                          add_name(draft, cue.text), cue.value,
                          numbering.optional_index(Kind::sound, cue.sound), cue.volume});
  }
  return range;
}

// Marks the moments at which a clip changes its props' clips, among the cues that it has so far.
Range add_prop_cues(Range cues, const Curves& curves, const Numbering& numbering, RigDraft& draft) {
  for (const auto& [channel, curve] : curves) {
    const auto [property, prop] = numbering.layout.address(channel);
    float before = as_dressed;
    for (std::size_t i = 0; property == Property::clip && i < curve.size(); ++i) {
      const float clip = curve[i].coefficients[0];
      if (std::exchange(before, clip) != clip) {
        draft.cues.push_back({.time = i > 0 ? std::max(curve[i].start, 0.0F) : 0,
                              .name = add_name(draft, ""),
                              .text = add_name(draft, ""),
                              .prop = static_cast<std::int32_t>(prop),
                              .clip = static_cast<std::int32_t>(clip)});
      }
    }
  }
  std::ranges::stable_sort(std::span(draft.cues).subspan(cues.first), {}, &CueRow::time);
  return rows_since(draft.cues, cues.first);
}

void bake_clip(const Clip& clip, const Numbering& numbering, CurveCache& cache, RigDraft& draft) {
  const float duration = duration_of(clip);
  Curves curves;
  for (const Track& track : clip.tracks) {
    if (!numbering.has_owner(track.channel)) {
      continue;
    }
    const std::uint32_t channel = channel_index(numbering, track.channel);
    curves[channel] = cache.pieces_of(absolute_keys(track, draft.rest_values[channel], numbering));
  }
  std::vector<Cue> cues = clip.cues;
  for (const Sequence& sequence : clip.sequences) {
    if (sequence.muted || sequence.weight == 0) {
      continue;
    }
    add_sequence(sequence, clip, numbering, draft, cache, curves);
    const std::vector<TimedStep> timed = timed_steps(sequence, clip);
    // A loop's last entry only stands for the start of its next round.
    const bool ends_on_first = clip.loop == LoopMode::loop && length_of(sequence) > 0;
    for (const auto& [time, step] :
         std::span(timed).first(timed.size() - (ends_on_first ? 1 : 0))) {
      if (time <= duration) {
        cues.push_back(cue_of(pose_of(*step, numbering), time));
      }
    }
  }

  const Range tracks = {next_row(draft.tracks), static_cast<std::uint32_t>(curves.size())};
  for (const auto& [channel, curve] : curves) {
    add_track(draft, channel, curve);
  }
  draft.clips.push_back(
      {add_name(draft, clip.name), duration, clip.loop, tracks,
       add_prop_cues(bake_cues(std::move(cues), numbering, draft), curves, numbering, draft)});
  slice_clip(draft, draft.clips.back());
}

void bake_pose(const NamedPose& pose, const Numbering& numbering, RigDraft& draft) {
  Settings settings;
  add_settings(pose.deltas, numbering, draft, settings);
  const std::uint32_t first = next_row(draft.settings);
  for (const auto [channel, value] : settings) {
    draft.settings.push_back({channel, value});
  }
  draft.poses.push_back({add_name(draft, pose.id), rows_since(draft.settings, first),
                         bake_cues({cue_of(pose, 0)}, numbering, draft)});
}

}  // namespace

void bake_clips(const Numbering& numbering, CurveCache& cache, RigDraft& draft) {
  const Character& character = *numbering.character;
  for (const Clip& clip : character.clips) {
    bake_clip(clip, numbering, cache, draft);
  }
  for (const NamedPose& pose : character.poses) {
    bake_pose(pose, numbering, draft);
  }
  for (const Ambience& ambience : character.ambient) {
    draft.ambient.push_back(
        {numbering.index(Kind::sound, ambience.sound), ambience.volume, ambience.loop});
  }
}

}  // namespace pliant
