#include "publish/render.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>
#include <set>

#include <pliant/error.hpp>

#include "io/picture.hpp"
#include "publish/film.hpp"
#include "publish/gif.hpp"

namespace pliant {
namespace {

// Over all frames. More takes minutes, for a file that no viewer plays smoothly.
constexpr double max_gif_pixels = 3e9;

// The palette comes from about this many frames spread over the film, and from each one that shows
// something new, up to a limit.
constexpr double palette_frames = 20;
constexpr std::size_t max_looks = 200;

void require_sane_size(const View& view, std::size_t frame_count) {
  if (static_cast<double>(frame_count) * view.width * view.height > max_gif_pixels) {
    throw Error(std::format("{} frames of {} x {} pixels are too much for a GIF", frame_count,
                            view.width, view.height),
                "use a smaller scale or fewer frames a second");
  }
}

// A hash of which art shows, and roughly in what tint. Moving doesn't change it; a flash does.
std::uint64_t look_of(const Actor& actor) {
  constexpr int tint_step = 32;
  std::uint64_t hash = 0;
  const auto mix_in = [&](int number) {
    hash = (hash ^ static_cast<unsigned>(number)) * 0x100000001B3 + 1;
  };
  const auto mix_in_tint = [&](Rgba tint) {
    for (const int channel : {tint.r, tint.g, tint.b, tint.a}) {
      mix_in(channel / tint_step);
    }
  };
  const DrawList list = actor.draw_list();
  for (int index = 0; index < actor.visible_part_count(); ++index) {
    const PartView part = actor.visible_part(index);
    if (!part.vertices.empty()) {
      const auto first = static_cast<std::size_t>(part.vertices.data() - list.positions.data());
      mix_in(static_cast<int>(list.uvs[first].x * max_picture_side));
      mix_in(static_cast<int>(list.uvs[first].y * max_picture_side));
      mix_in_tint(list.colors[first]);
    }
  }
  std::ranges::for_each(list.commands, mix_in_tint, &DrawCommand::dark);
  return hash;
}

Palette palette_for(const Film& film, float share_of_work, KeptFrames& kept) {
  const double chance = palette_frames / static_cast<double>(film.frame_count());
  std::set<std::uint64_t> looks;
  const auto wants = [&](const Actor& actor, std::size_t index) {
    // Steps of the golden ratio spread evenly, and keep time with no loop.
    const double draw = std::fmod(static_cast<double>(index) * std::numbers::phi, 1);
    const bool is_new = looks.size() < max_looks && looks.insert(look_of(actor)).second;
    return is_new || draw < chance;
  };
  ColorCounts counts;
  shoot(film, {"Choosing colours", 0, share_of_work, wants, &kept},
        [&](const Image& frame) { counts.add(frame); });
  return counts.palette();
}

}  // namespace

Bytes render_png(const Subject& subject, const RenderOptions& options) {
  Bytes file;
  shoot(plan_film(subject, options, {.is_still = true}), {.stage = ""},
        [&](const Image& still) { file = encode_png(still); });
  return file;
}

Bytes render_gif(const Subject& subject, const RenderOptions& options) {
  Bytes file;
  stream_gif(subject, options, [&](std::span<const std::byte> more) {
    file.insert(file.end(), more.begin(), more.end());
  });
  return file;
}

// Some frames are drawn first, for the palette, so that the memory is the same for any length.
void stream_gif(const Subject& subject, const RenderOptions& options, const ByteSink& sink) {
  constexpr float palette_share = 0.2F;
  const Film film =
      plan_film(subject, options, {.pace = Pace::exact_length, .max_fps = max_gif_fps});
  require_sane_size(film.view, film.frame_count());
  const Take& take = film.takes.front();
  KeptFrames kept;
  GifEncoder encoder(film.view.width, film.view.height, palette_for(film, palette_share, kept),
                     take.repeats ? Repeat::forever : Repeat::no);
  shoot(film, {.from = palette_share, .reuses = &kept}, [&](const Image& frame) {
    encoder.add(frame, take.frames.seconds_each);
    sink(encoder.take());
  });
  sink(encoder.finish());
}

}  // namespace pliant
