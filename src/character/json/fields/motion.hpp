// The keys of poses, clips, controls and the animator.
#pragma once

#include "character/json/fields/common.hpp"

namespace pliant::fields {

void describe(auto& json, Of<Channel> auto& channel) {
  json.optional("target", channel.target);
  json.required("property", channel.property);
}

// The value of a key or a delta: text, true or false (or null, for as the host has it), or a
// number.
void describe_value(auto& json, auto& holder, Property property) {
  if (takes_name(property)) {
    json.required("value", holder.name);
  } else if (takes_flag(property)) {
    json.flag("value", holder.value);
  } else {
    json.required("value", holder.value);
  }
}

void describe(auto& json, Of<Delta> auto& delta) {
  json.inlined(delta.channel);
  describe_value(json, delta, delta.channel.property);
}

void describe(auto& json, Of<NamedPose> auto& pose) {
  json.required("id", pose.id);
  json.optional("event", pose.event);
  json.optional("sound", pose.sound);
  json.optional("deltas", pose.deltas);
}

void describe(auto& json, Of<Key> auto& key, Property property) {
  json.required("time", key.time);
  describe_value(json, key, property);
  json.optional("ease", key.ease);
  json.optional("leave", key.leave);
  json.optional("arrive", key.arrive);
}

void describe(auto& json, Of<Track> auto& track) {
  json.inlined(track.channel);
  json.optional("keys", track.keys, track.channel.property);
}

void describe(auto& json, Of<Step> auto& step) {
  json.optional("pose", step.pose);
  json.required("duration", step.duration);
  json.optional("ease", step.ease);
  json.optional("changes", step.changes);
}

void describe(auto& json, Of<Sequence> auto& sequence) {
  json.optional("name", sequence.name);
  json.optional("weight", sequence.weight);
  json.optional("muted", sequence.muted);
  json.optional("steps", sequence.steps);
}

void describe(auto& json, Of<Cue> auto& cue) {
  json.required("time", cue.time);
  json.optional("event", cue.event);
  json.optional("value", cue.value);
  json.optional("text", cue.text);
  json.optional("sound", cue.sound);
  json.optional("volume", cue.volume);
}

void describe(auto& json, Of<Clip> auto& clip) {
  json.spread();
  json.required("name", clip.name);
  json.optional("duration", clip.duration);
  json.optional("loop", clip.loop);
  json.optional("cues", clip.cues);
  json.optional("sequences", clip.sequences);
  json.optional("tracks", clip.tracks);
}

void describe(auto& json, Of<Sound> auto& sound) {
  json.required("id", sound.id);
  json.file("file", sound);
}

void describe(auto& json, Of<Ambience> auto& ambience) {
  json.required("sound", ambience.sound);
  json.optional("volume", ambience.volume);
  json.optional("loop", ambience.loop);
}

void describe(auto& json, Of<Control> auto& control) {
  json.required("id", control.id);
  json.optional("min", control.min);
  json.optional("max", control.max);
  json.optional("rest", control.rest);
}

void describe(auto& json, Of<GridAxis> auto& axis) {
  json.required("control", axis.control);
  json.optional("stops", axis.stops);
}

void describe(auto& json, Of<Grid> auto& grid) {
  json.spread();
  json.required("id", grid.id);
  json.optional("axes", grid.axes);
  json.optional("poses", grid.poses);
}

void describe(auto& json, Of<Life> auto& life) {
  json.optional("blinks", life.blinks);
  json.optional("breaths", life.breaths);
  json.optional("glance", life.glance);
  json.optional("sway", life.sway);
}

void describe(auto& json, Of<Parameter> auto& parameter) {
  json.required("id", parameter.id);
  json.optional("type", parameter.type);
  json.optional("value", parameter.value);
}

void describe(auto& json, Of<BlendPoint> auto& point) {
  json.required("clip", point.clip);
  json.optional("x", point.at.x);
  json.optional("y", point.at.y);
}

void describe(auto& json, Of<Blend> auto& blend) {
  json.required("name", blend.name);
  json.required("x", blend.x);
  json.optional("y", blend.y);
  json.optional("points", blend.points);
}

void describe(auto& json, Of<State> auto& state) {
  json.required("id", state.id);
  json.optional("clip", state.clip);
  json.optional("speed", state.speed);
}

void describe(auto& json, Of<Condition> auto& condition) {
  json.required("parameter", condition.parameter);
  json.optional("test", condition.test);
  json.optional("value", condition.value);
}

void describe(auto& json, Of<Transition> auto& transition) {
  json.optional("from", transition.from);
  json.required("to", transition.to);
  json.optional("exit_time", transition.exit_time);
  json.optional("fade", transition.fade);
  json.optional("conditions", transition.conditions);
}

void describe(auto& json, Of<Layer> auto& layer) {
  json.spread();
  json.required("id", layer.id);
  json.optional("additive", layer.additive);
  json.optional("weight", layer.weight);
  json.optional("bones", layer.bones);
  json.optional("states", layer.states);
  json.optional("transitions", layer.transitions);
}

}  // namespace pliant::fields
