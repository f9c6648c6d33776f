#include "publish/film.hpp"

#include <algorithm>
#include <format>

#include <pliant/error.hpp>

#include "publish/framing.hpp"
#include "runtime/stepping.hpp"

namespace pliant {
namespace {

// A gesture such as a wave plays once in a game, but as a GIF people expect it to repeat.
bool ends_as_it_starts(const Subject& subject, int clip) {
  Actor start = subject.make_actor();
  Actor end = subject.make_actor();
  for (Actor* actor : {&start, &end}) {
    // Hair that is still settling, or a blink, doesn't make it another pose.
    actor->set_springs(false);
    actor->set_alive(false);
    actor->play(clip);
  }
  advance(start, 0);
  advance(end, end.rig().clip(clip).duration);
  const DrawList first = start.draw_list();
  const DrawList last = end.draw_list();
  const auto is_near = [](Vec2 a, Vec2 b) { return distance(a, b) < 0.5F; };
  return std::ranges::equal(first.positions, last.positions, is_near) &&
         std::ranges::equal(first.uvs, last.uvs) && std::ranges::equal(first.colors, last.colors);
}

// A scene has no clip, but its items do. It is taken to go round with the slowest of them.
ClipInfo clip_of_props(Actor actor) {
  advance(actor, 0);
  ClipInfo whole = {.loop = LoopMode::once};
  for (int index = 0; index < actor.rig().count(Kind::prop); ++index) {
    const Actor& prop = *actor.prop(index);
    if (prop.status().clip < 0 || !actor.is_on(Kind::prop, index)) {
      continue;
    }
    const ClipInfo clip = prop.rig().clip(prop.status().clip);
    if (cycle_length(clip) > cycle_length(whole)) {
      whole = clip;
    }
  }
  return whole;
}

Take plan_take(const Subject& subject, std::optional<int> clip, const Timing& timing) {
  Actor actor = subject.make_actor();
  const Rig rig = actor.rig();
  const ClipInfo info = clip ? rig.clip(*clip) : clip_of_props(std::move(actor));
  Take take = {clip, frame_times(info, timing)};
  take.repeats = info.loop != LoopMode::once ||
                 (clip ? ends_as_it_starts(subject, *clip) : timing.duration.has_value());
  return take;
}

Take still_take(const Subject& subject, std::optional<int> clip, const Timing& timing) {
  const double shown_for = timing.pace == Pace::exact_rate ? 1 / timing.fps : 0;
  return {clip, {.times = {subject.time.value_or(0)}, .seconds_each = shown_for}};
}

std::vector<std::optional<int>> clips_to_take(const Subject& subject, const FilmFormat& format) {
  const int count = subject.make_actor().rig().count(Kind::clip);
  if (subject.clip || !format.takes_every_clip || count == 0) {
    return {subject.clip};
  }
  std::vector<std::optional<int>> clips(count);
  std::ranges::generate(clips, [clip = 0]() mutable { return clip++; });
  return clips;
}

void require_within(double amount, double limit, std::string_view unit, const char* remedy) {
  if (amount > limit) {
    throw Error(std::format("{:.0f} {} would be over the limit of {:.0f}", amount, unit, limit),
                remedy);
  }
}

}  // namespace

std::size_t Film::frame_count() const {
  std::size_t count = 0;
  for (const Take& take : takes) {
    count += take.frames.times.size();
  }
  return count;
}

Film plan_film(const Subject& subject, const RenderOptions& options, const FilmFormat& format) {
  const Timing timing = {.fps = std::min<double>(options.fps, format.max_fps),
                         .pace = format.pace,
                         .start = options.start,
                         .duration = options.duration,
                         .max_frames = std::min(format.max_frames, options.limits.frames)};
  Film film = {subject, options};
  for (const std::optional<int> clip : clips_to_take(subject, format)) {
    film.takes.push_back(format.is_still || subject.time ? still_take(subject, clip, timing)
                                                         : plan_take(subject, clip, timing));
    require_within(static_cast<double>(film.frame_count()), timing.max_frames, "frames",
                   "use fewer frames a second, or one clip");
  }

  film.view = view_for(subject, options, film.takes);
  const double pixels = static_cast<double>(film.view.width) * film.view.height;
  require_within(pixels, options.limits.pixels, "pixels a frame", "use a smaller size");
  require_within(pixels * static_cast<double>(film.frame_count()), options.limits.total_pixels,
                 "pixels in all", "use a smaller size or fewer frames");
  return film;
}

Actor actor_for(const Subject& subject, const Take& take) {
  Actor actor = subject.make_actor();
  if (take.clip) {
    actor.play(*take.clip);
  }
  return actor;
}

}  // namespace pliant
