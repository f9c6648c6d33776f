// A clip's frames as PNGs, with its sounds: all that the browser's encoders need for a video.
#include "publish/film.hpp"

#include <map>

#include "io/picture.hpp"
#include "publish/sound_cues.hpp"
#include "workshop/jobs.hpp"
#include "workshop/render_request.hpp"

namespace pliant::workshop {
namespace {

// They are all held in memory, which ends at 2 GB.
constexpr std::size_t most_film_bytes = std::size_t{1} << 30U;

void add_sounds(Actor actor, const FrameTimes& frames, Reply& reply, JsonArray& sounds) {
  const Rig rig = actor.rig();
  std::map<int, JsonArray> cues;
  for (const SoundCue& cue : sound_cues(std::move(actor), frames)) {
    JsonObject playing = {{"volume", cue.volume}, {"start", cue.start}};
    if (cue.loops_until) {
      playing.push_back({"loopsUntil", *cue.loops_until});
    }
    cues[cue.sound].emplace_back(std::move(playing));
  }
  for (auto& [sound, playings] : cues) {
    const std::span<const std::byte> file = rig.sound(sound);
    sounds.emplace_back(JsonObject{{"name", std::string(rig.name(Kind::sound, sound))},
                                   {"file", reply.bytes({file.begin(), file.end()})},
                                   {"cues", std::move(playings)}});
  }
}

}  // namespace

Json film_job(const Request& request, Reply& reply) {
  report_progress("Preparing the character", 0);
  const Shoot order(request.character(), request.fields());
  const Film film = plan_film(order.subject(), order.options(), {});

  JsonArray frames;
  std::size_t size = 0;
  shoot(film, {}, [&](const Image& frame) {
    Bytes png = encode_png(frame);
    size += png.size();
    if (size > most_film_bytes) {
      throw Error("the frames are too much for a browser's memory",
                  "use a smaller size or fewer frames a second");
    }
    frames.push_back(reply.bytes(std::move(png)));
  });

  JsonArray sounds;
  const Take& take = film.takes.front();
  add_sounds(actor_for(film.subject, take), take.frames, reply, sounds);
  if (film.subject.backdrop != nullptr) {
    add_sounds(Actor(film.subject.backdrop->rig), take.frames, reply, sounds);
  }
  return JsonObject{{"frames", std::move(frames)},
                    {"fps", film.options.fps},
                    {"alpha", film.view.background.a < 255},
                    {"sounds", std::move(sounds)},
                    {"notes", lines_json(order.notices())}};
}

}  // namespace pliant::workshop
