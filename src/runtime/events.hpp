// Collects what happens during one update.
#pragma once

#include <algorithm>
#include <vector>

#include <pliant/actor.hpp>

#include "runtime/rig_data.hpp"

namespace pliant {

// A step of hours through a short loop has to stop somewhere.
inline constexpr std::size_t max_events = 4096;

// Where events go, and what they are stamped with.
struct EventSink {
  std::vector<Event>* events = nullptr;  // null to pass them over
  int prop = -1;
  int layer = -1;
  double elapsed = 0;  // seconds of the update so far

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
    send({EventKind::cue, rig.name(cue.name), rig.name(cue.text), cue.value, cue.sound, cue.volume},
         delay);
  }
};

}  // namespace pliant
