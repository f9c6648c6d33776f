// Collects what happens during one update.
#pragma once

#include <algorithm>

#include <pliant/actor.hpp>

#include "runtime/rig_data.hpp"

namespace pliant {

// A step of hours through a short loop has to stop somewhere.
inline constexpr std::size_t max_events = 4096;

// A key that starts a prop's clip, or with -1 ends it.
struct PropCue {
  float time = 0;  // seconds into the update
  std::int32_t prop = 0;
  std::int32_t clip = -1;
};

// With more in one update, props take up their clips at its end.
inline constexpr std::size_t max_prop_cues = 32;

// Where events go, and what they are stamped with.
struct EventSink {
  Buffer<Event>* events = nullptr;  // null to pass them over
  int prop = -1;
  int layer = -1;
  double elapsed = 0;                    // seconds of the update so far
  Buffer<PropCue>* prop_cues = nullptr;  // of the actor that is being advanced

  bool is_open() const { return events != nullptr && events->size() < max_events; }

  // Layers and props report one after another, so each event is put in its place by time.
  void send(Event event, double delay = 0) const {
    if (is_open()) {
      event.time = static_cast<float>(elapsed + delay);
      event.layer = layer;
      event.prop = prop;
      events->insert(std::ranges::upper_bound(*events, event.time, {}, &Event::time), event);
    }
  }

  void send(const RigData& rig, const CueRow& cue, double delay = 0) const {
    if (cue.prop < 0) {
      send({EventKind::cue, rig.name(cue.name), rig.name(cue.text), cue.value, cue.sound,
            cue.volume},
           delay);
    } else if (prop_cues != nullptr && prop_cues->size() < max_prop_cues) {
      const auto time = static_cast<float>(elapsed + delay);
      prop_cues->insert(std::ranges::upper_bound(*prop_cues, time, {}, &PropCue::time),
                        {time, cue.prop, cue.clip});
    }
  }
};

}  // namespace pliant
