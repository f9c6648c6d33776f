#include "runtime/props.hpp"

#include <algorithm>
#include <utility>

#include "runtime/frame.hpp"
#include "runtime/rig/namesakes.hpp"

namespace pliant {
namespace {

// The bone's matrix, less what the prop doesn't inherit. It is always mirrored with the bone.
Affine hook_of(const Affine& bone, const PropRow& row) {
  if (row.inherit_rotation != 0 && row.inherit_scale != 0) {
    return bone;
  }
  const float hand = handedness(bone);
  const Vec2 along = row.inherit_rotation != 0 ? normalized(bone.x_axis) : Vec2{hand, 0};
  const Vec2 scale =
      row.inherit_scale != 0 ? Vec2{length(bone.x_axis), length(bone.y_axis)} : Vec2{1, 1};
  return {along * scale.x, perpendicular(along) * (hand * scale.y), bone.origin};
}

// With -1, the prop goes on with what it was doing before. A loop that is already playing goes on.
void take_key(PropState& prop, std::int32_t clip) {
  ActorState& state = ActorState::of(prop.actor);
  const RigData& rig = state.data();
  clip = rig.has(Kind::clip, clip) ? clip : -1;
  const bool goes_on = clip == prop.clip && (clip < 0 || rig.clips[clip].loop != LoopMode::once);
  if (goes_on || state.animator.layers.empty()) {
    return;
  }
  LayerState& layer = state.animator.layers[0];
  if (std::exchange(prop.clip, clip) < 0) {
    prop.before_key = {layer.newest().playhead, layer.state};
  }
  if (clip >= 0) {
    prop.actor.play(clip);
  } else {
    start_voice(layer, prop.before_key.playhead, 0);
    layer.state = prop.before_key.state;
  }
}

// Plays the prop up to each key that its host has passed in this update, and moves the sink on.
void follow_cues(ActorState& host, std::uint32_t index, EventSink& sink) {
  ActorState& state = host.prop(index);
  state.prop_cues.clear();
  sink.prop_cues = &state.prop_cues;
  sink.elapsed = 0;
  for (const PropCue& cue : host.prop_cues) {
    if (std::cmp_equal(cue.prop, index)) {
      if (cue.time > sink.elapsed) {
        advance_animator(state.data(), state.animator, static_cast<float>(cue.time - sink.elapsed),
                         sink);
        sink.elapsed = cue.time;
      }
      take_key(host.props[index], cue.clip);
    }
  }
}

// For what no cue tells: a seek, a pose or the host has changed a channel. Only a change is passed
// on, so that between changes the host's own calls on the prop stand.
void follow_channels(ActorState& host, std::uint32_t index) {
  PropState& prop = host.props[index];
  const auto keyed = [&](Property property, Kind kind) {
    return chosen(host.channels[host.data().layout.channel(property, index)],
                  prop.actor.rig().data().count(kind));
  };
  const std::int32_t clip = keyed(Property::clip, Kind::clip);
  // In a fade the cues come first, and the channel follows halfway.
  const bool is_fading = std::ranges::any_of(
      host.animator.layers, [](const LayerState& layer) { return layer.voice_count > 1; });
  const bool has_changed = std::exchange(prop.keyed_clip, clip) != clip;
  if ((has_changed || !is_fading) && clip != prop.clip) {
    take_key(prop, clip);
  }
  const std::int32_t keyed_pose = keyed(Property::pose, Kind::pose);
  const std::int32_t pose = keyed_pose >= 0 ? keyed_pose : host.data().props[index].pose;
  if (pose != prop.pose) {
    prop.actor.set_pose(std::exchange(prop.pose, pose), 0);
    prop.actor.set_pose(pose, 1);
  }
}

// A prop that comes later in the list is still where it was a frame ago.
void aim(const ActorState& host, const AimRow& row, Actor& prop) {
  const ActorState& owner = row.prop < 0 ? host : host.prop(row.prop);
  const bool is_there = row.prop < 0 || host.wardrobe.props.shown[row.prop] != 0;
  const auto constraint = static_cast<int>(row.constraint);
  if (is_there && row.bone < owner.posed().size()) {
    const Affine bone = owner.bone_world(row.bone);
    prop.set_target(constraint, bone.origin, angle_of(bone.x_axis * handedness(bone)));
  } else {
    prop.release_target(constraint);
  }
}

void dress(const RigData& rig, const PropRow& row, PropState& prop) {
  for (const std::uint32_t outfit : rows(rig.lists, row.outfits)) {
    prop.actor.set_outfit(static_cast<int>(outfit), true);
  }
  for (const std::uint32_t expression : rows(rig.lists, row.expressions)) {
    prop.actor.set_expression(static_cast<int>(expression), true);
  }
  for (const std::uint32_t inner : rows(rig.lists, row.props)) {
    prop.actor.set_prop(static_cast<int>(inner), true);
  }
  prop.pose = row.pose;
  prop.actor.play(row.clip);
  prop.actor.set_pose(row.pose, 1);
}

}  // namespace

void make_props(const std::shared_ptr<ActorState>& host) {
  const RigData& rig = host->data();
  host->props.reserve(rig.props.size());
  host->prop_cues.reserve(rig.props.empty() ? 0 : max_prop_cues);
  for (const PropRow& row : rig.props) {
    const std::shared_ptr<ActorState> state = ActorState::make(
        rig.prop_rigs[row.rig], host.get(), static_cast<std::int32_t>(host->props.size()));
    if (row.skin != 0) {
      state->body = host;
      state->namesakes = find_namesakes(state->data(), rig);
    }
    if (row.aims.count > 0) {
      make_room_for_targets(state->data(), state->rigging);
    }
    host->props.push_back({ActorState::handle(state)});
    dress(rig, row, host->props.back());
  }
}

void pose_prop(ActorState& host, std::uint32_t index, float seconds, const EventSink* sink,
               Scratch scratch) {
  const RigData& rig = host.data();
  const PropRow& row = rig.props[index];
  EventSink own_sink = sink != nullptr ? *sink : EventSink{};
  if (host.host == nullptr) {
    own_sink.prop = static_cast<int>(index);
  }
  if (sink != nullptr) {
    follow_cues(host, index, own_sink);
  }
  follow_channels(host, index);
  for (const AimRow& aim_row : rows(rig.aims, row.aims)) {
    aim(host, aim_row, host.props[index].actor);
  }

  const Affine hook = row.bone < 0 ? Affine{} : hook_of(host.posed()[row.bone], row);
  pose_tree(host.prop(index), seconds, sink != nullptr ? &own_sink : nullptr, scratch,
            host.to_world * hook * to_affine(row.offset),
            row.over < 0 ? host.appearance.tint : color_of(host, row.over));
}

}  // namespace pliant
