#include "publish/sound_cues.hpp"

#include <algorithm>
#include <limits>

#include "runtime/stepping.hpp"

namespace pliant {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();

// An ambient sound plays while its prop is shown, and starts again each time that is.
struct LoopedSound {
  Event event;
  std::optional<std::size_t> cue;  // while it plays
};

bool is_shown(const Actor& actor, int prop) {
  const float keyed = prop < 0 ? 1 : actor.value(Property::attached, prop);
  return keyed < -0.5F ? actor.is_on(Kind::prop, prop) : keyed >= 0.5F;
}

void follow_props(const Actor& actor, double now, std::span<LoopedSound> looped,
                  std::vector<SoundCue>& cues) {
  for (auto& [event, cue] : looped) {
    if (is_shown(actor, event.prop) == cue.has_value()) {
      continue;
    }
    if (cue) {
      cues[*cue].loops_until = now;
      cue.reset();
    } else {
      cue = cues.size();
      cues.push_back({event.sound, event.volume, now, forever});
    }
  }
}

}  // namespace

std::vector<SoundCue> sound_cues(Actor actor, const FrameTimes& frames) {
  if (actor.rig().count(Kind::sound) == 0) {
    return {};
  }
  // A whole clip is stretched a little, to fill a whole number of frames.
  const std::vector<double>& times = frames.times;
  const double step = times.size() > 1 ? times[1] - times[0] : frames.seconds_each;
  const auto in_film = [&](double time) { return (time - times[0]) * frames.seconds_each / step; };

  std::vector<SoundCue> cues;
  std::vector<LoopedSound> looped;
  constexpr double tick = 1.0 / steps_per_second;
  for (int count = 0; (count - 1) * tick < times.back() + step; ++count) {
    const double before = std::max(count - 1, 0) * tick;
    actor.update(count == 0 ? 0 : static_cast<float>(tick));
    for (const Event& event : actor.events()) {
      if (event.kind == EventKind::ambient) {
        looped.push_back({event});
      } else if (event.sound >= 0) {
        // What plays just once, when the character first shows, mustn't be spent on the warm-up.
        const bool is_entrance = count == 0 && event.layer < 0;
        const double time = is_entrance ? frames.warm_up : before + event.time;
        cues.push_back({event.sound, event.volume, in_film(time)});
      }
    }
    follow_props(actor, in_film(count == 0 ? frames.warm_up : count * tick), looped, cues);
  }
  return cues;
}

}  // namespace pliant
