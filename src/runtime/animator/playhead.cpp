#include "runtime/animator/playhead.hpp"

#include <cmath>
#include <limits>

#include "runtime/animator/sampling.hpp"

namespace pliant {
namespace {

// A step that was worked out to land on an end must not miss it by rounding.
constexpr double landing_slack = 1e-9;

// A clip or a blend as a line for positions to run along.
struct Course {
  double length = 0;
  double seconds = 0;  // to run it once at full speed
  std::span<const CueRow> cues;
  double cue_scale = 1;  // from a cue's time to a position

  double rate(const Playhead& playhead) const {
    return std::abs(playhead.speed) * (length / seconds);
  }
};

Course course_of(const Playback& playback, const ClipRow& clip) {
  const RigData& rig = playback.rig;
  if (clip.points.count == 0) {
    return {clip.duration, clip.duration, rows(rig.cues, clip.cues)};
  }
  const BlendWeights weights = blend_weights(rig, clip, playback.parameters);
  const std::span<const BlendPointRow> points = rows(rig.blend_points, clip.points);
  Course course = {.length = 1};
  float heaviest = 0;
  float moving_weight = 0;  // a still pose in a blend has no say in its pace
  for (std::size_t i = 0; i < points.size(); ++i) {
    const ClipRow& member = rig.clips[points[i].clip];
    course.seconds += double{weights[i]} * member.duration;
    moving_weight += member.duration > 0 ? weights[i] : 0;
    if (weights[i] > heaviest && member.duration > 0) {
      heaviest = weights[i];
      course.cues = rows(rig.cues, member.cues);
      course.cue_scale = 1.0 / member.duration;
    }
  }
  course.seconds = moving_weight > 0 ? course.seconds / moving_weight : 0;
  return course;
}

double length_of(const ClipRow& clip) { return clip.points.count > 0 ? 1 : clip.duration; }

bool runs_forwards(const Playhead& playhead) { return (playhead.speed >= 0) != playhead.returning; }

double position_of(const Course& course, const CueRow& cue) {
  return std::min(cue.time * course.cue_scale, course.length);
}

void send_cues_at(const RigData& rig, const Course& course, double position,
                  const EventSink& sink) {
  for (const CueRow& cue : course.cues) {
    if (position_of(course, cue) == position) {
      sink.send(rig, cue);
    }
  }
}

// Those after `from`, up to and at `to`.
void send_cues_between(const RigData& rig, const Course& course, double from, double to,
                       double rate, const EventSink& sink) {
  for (std::size_t i = 0; i < course.cues.size(); ++i) {
    const CueRow& cue = course.cues[from < to ? i : course.cues.size() - 1 - i];
    const double at = position_of(course, cue);
    if (at != from && at >= std::min(from, to) && at <= std::max(from, to)) {
      sink.send(rig, cue, std::abs(at - from) / rate);
    }
  }
}

void finish(const RigData& rig, Playhead& playhead, const EventSink& sink) {
  if (playhead.loop == LoopMode::once && !playhead.finished) {
    playhead.finished = true;
    sink.send({EventKind::finished, rig.name(rig.clips[playhead.clip].name), ""});
  }
}

void go_past_end(const RigData& rig, const Course& course, Playhead& playhead,
                 const EventSink& sink) {
  playhead.laps += 1;
  if (playhead.loop == LoopMode::ping_pong) {
    playhead.returning = !playhead.returning;
    return;
  }
  playhead.position = runs_forwards(playhead) ? 0 : course.length;
  send_cues_at(rig, course, playhead.position, sink);
}

void run_course(const RigData& rig, const Course& course, Playhead& playhead, double distance,
                EventSink sink) {
  const double rate = course.rate(playhead);
  for (std::size_t laps = 0;; ++laps) {
    const bool forwards = runs_forwards(playhead);
    const double end = forwards ? course.length : 0;
    const double room = std::abs(end - playhead.position);
    const bool arrives = distance >= room - landing_slack * course.length;
    const double to = arrives ? end : playhead.position + (forwards ? distance : -distance);
    send_cues_between(rig, course, playhead.position, to, rate, sink);
    playhead.position = to;
    playhead.finished = playhead.finished && room == 0;
    if (!arrives) {
      return;
    }
    distance -= room;
    sink.elapsed += room / rate;
    finish(rig, playhead, sink);
    if (playhead.loop == LoopMode::once || distance <= landing_slack * course.length) {
      return;
    }
    go_past_end(rig, course, playhead, sink);

    // Whole cycles with nothing to report need not be walked through.
    if (course.cues.empty() || !sink.is_open() || laps > max_events) {
      const double rest = std::fmod(distance, 2 * course.length);
      playhead.laps += std::round((distance - rest) / course.length);
      distance = rest;
    }
  }
}

}  // namespace

Playhead start_of(const RigData& rig, int clip, float speed, std::optional<LoopMode> loop) {
  if (clip < 0) {
    return {};
  }
  const ClipRow& row = rig.clips[clip];
  return {clip, loop.value_or(row.loop), speed, speed < 0 ? length_of(row) : 0};
}

void advance_playhead(const Playback& playback, Playhead& playhead, double seconds,
                      const EventSink& sink) {
  if (playhead.clip < 0) {
    return;
  }
  const RigData& rig = playback.rig;
  const Course course = course_of(playback, rig.clips[playhead.clip]);
  if (!playhead.started) {
    playhead.started = true;
    send_cues_at(rig, course, playhead.position, sink);
  }
  if (course.seconds == 0) {
    finish(rig, playhead, sink);
  } else if (const double distance = seconds * course.rate(playhead); distance > 0) {
    run_course(rig, course, playhead, distance, sink);
  }
}

void seek_playhead(const Playback& playback, Playhead& playhead, double seconds) {
  if (playhead.clip < 0) {
    return;
  }
  const Course course = course_of(playback, playback.rig.clips[playhead.clip]);
  double position = course.seconds > 0 ? seconds * (course.length / course.seconds) : 0;
  if (playhead.loop != LoopMode::once && course.length > 0) {
    const double cycle = playhead.loop == LoopMode::ping_pong ? 2 * course.length : course.length;
    position -= cycle * std::floor(position / cycle);
    playhead.returning = position > course.length;
    position = std::min(position, 2 * course.length - position);
  }
  playhead.position = std::clamp(position, 0.0, course.length);
  playhead.laps = playhead.returning ? 1 : 0;
  playhead.started = playhead.started || seconds != 0;
  playhead.finished = false;
}

double seconds_until(const Playback& playback, const Playhead& playhead, double cycles) {
  if (playhead.clip < 0) {
    return 0;
  }
  const Course course = course_of(playback, playback.rig.clips[playhead.clip]);
  if (course.seconds == 0) {
    return 0;
  }
  const double laps_per_cycle = playhead.loop == LoopMode::ping_pong ? 2 : 1;
  const double along = playhead.position / course.length;
  const double done =
      (playhead.laps + (runs_forwards(playhead) ? along : 1 - along)) / laps_per_cycle;
  const double due = playhead.loop == LoopMode::once
                         ? std::min(cycles, 1.0)
                         : cycles + std::max(std::ceil(done - cycles - landing_slack), 0.0);
  if (due <= done) {
    return 0;
  }
  return playhead.speed == 0
             ? std::numeric_limits<double>::infinity()
             : (due - done) * laps_per_cycle * course.seconds / std::abs(playhead.speed);
}

double shown_position(const RigData& rig, const Playhead& playhead) {
  const bool wraps = playhead.loop == LoopMode::loop && playhead.speed >= 0 &&
                     playhead.position == length_of(rig.clips[playhead.clip]);
  return wraps ? 0 : playhead.position;
}

double shown_seconds(const Playback& playback, const Playhead& playhead) {
  if (playhead.clip < 0) {
    return 0;
  }
  const Course course = course_of(playback, playback.rig.clips[playhead.clip]);
  const double position = shown_position(playback.rig, playhead);
  return course.length > 0 ? position * (course.seconds / course.length) : 0;
}

}  // namespace pliant
