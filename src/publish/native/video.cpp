#include "publish/native/video.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <system_error>
#include <utility>

#include "io/native/ffmpeg.hpp"
#include "publish/film.hpp"
#include "publish/native/soundtrack.hpp"
#include "publish/native/yuv.hpp"

namespace pliant {
namespace {

constexpr int max_video_side = 16384;

// A player can start only at a key frame.
constexpr float seconds_between_keys = 2;

using Arguments = std::vector<std::string>;

void add_words(Arguments& arguments, std::string_view words) {
  for (std::size_t start = 0; start < words.size();) {
    const std::size_t end = std::min(words.find(' ', start), words.size());
    arguments.emplace_back(words.substr(start, end - start));
    start = end + 1;
  }
}

Rgba over_white(Rgba color) {
  const auto mixed = [&](int channel) {
    return static_cast<std::uint8_t>(255 - ((255 - channel) * color.a + 127) / 255);
  };
  return {mixed(color.r), mixed(color.g), mixed(color.b), 255};
}

bool keeps_alpha(const Film& film) { return film.view.background.a < 255; }

// Each frame has its time from its place in the stream, so a slow machine drops none.
std::string frames_input(const Film& film, Container container) {
  const auto side = [&](int pixels) {
    return container == Container::mp4 ? pixels + pixels % 2 : pixels;
  };
  return std::format("-f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i pipe:0",
                     keeps_alpha(film) ? "yuva420p" : "yuv420p", side(film.view.width),
                     side(film.view.height), film.options.fps);
}

// The art is sRGB, which has BT.709's primaries but a curve of its own. Older versions of ffmpeg
// take the tags from the options, and newer ones from the frames.
constexpr std::string_view color_tags =
    "-vf setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
    "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
    "-chroma_sample_location center";

std::string encoder_options(Container container, int quality) {
  const auto rate_factor = [quality](double worst, double best) {
    return std::lround(std::lerp(worst, best, quality / 100.0));
  };
  if (container == Container::mp4) {
    return std::format(
        "-c:v libx264 -preset faster -tune animation -crf {} -c:a aac -b:a 192k "
        "-movflags +faststart -f mp4",
        rate_factor(45, 11));
  }
  // Alpha is a second stream, which must keep in step with the first: no hidden frames.
  // The real-time mode drops none either, and is faster for a file of the same size. At any speed
  // over 4, it leaves an alpha of 1 or 2 in clear areas.
  return std::format(
      "-c:v libvpx-vp9 -deadline realtime -cpu-used 4 -row-mt 1 -auto-alt-ref 0 -b:v 0 -crf {} "
      "-c:a libopus -b:a 128k -f webm",
      rate_factor(63, 10));
}

Arguments video_arguments(const Film& film, Container container, int quality,
                          const std::optional<std::filesystem::path>& sound) {
  Arguments arguments = {"-xerror"};
  add_words(arguments, frames_input(film, container));
  if (sound) {
    add_words(arguments, std::format("-f s16le -ar {} -ac 2 -i", soundtrack_rate));
    arguments.push_back(file_argument(*sound));
  }
  add_words(arguments, color_tags);
  add_words(arguments, encoder_options(container, quality));
  // x264 and libvpx gain little from more threads, and each one holds frames.
  add_words(arguments,
            std::format("-threads {} -g {}", std::min(film.options.threads, 16),
                        std::lround(std::ceil(film.options.fps * seconds_between_keys))));
  return arguments;
}

// Some versions end with status 0 when the disk fills at the very end.
void require_encoded(int status, Process& ffmpeg) {
  for (const std::errc cause : {std::errc::no_space_on_device, std::errc::file_too_large}) {
    const std::error_code code = std::make_error_code(cause);
    if (ffmpeg.errors().find(code.message()) != std::string::npos) {
      throw write_failure(code);
    }
  }
  if (status != 0 || ffmpeg.errors().find("Error writing") != std::string::npos) {
    const std::string first_line = ffmpeg.errors().substr(0, ffmpeg.errors().find('\n'));
    throw Error(std::format("ffmpeg ended with status {} ({})", status, first_line),
                "check that it has libx264 for MP4, and libvpx and libopus for WebM");
  }
}

}  // namespace

void write_video(const Subject& subject, const RenderOptions& options, const FileOptions& file,
                 Container container, Staging& staging, const std::string& name) {
  Film film = plan_film(subject, options, {});
  if (std::max(film.view.width, film.view.height) > max_video_side) {
    throw Error(std::format("would be over a video's limit of {} pixels a side", max_video_side),
                "use a smaller size");
  }
  if (container == Container::mp4) {
    film.view.background = over_white(film.view.background);
  }
  const auto sound = file.mute ? std::nullopt : mix_soundtrack(film, file.voice, staging);
  const std::filesystem::path target = staging.add(name);
  Arguments arguments = video_arguments(film, container, file.quality, sound);
  arguments.push_back(file_argument(target));

  const auto ffmpeg = start_ffmpeg(std::move(arguments), "writing video");
  shoot(film, {.to = 0.99F}, [&](Image frame) {
    const bool is_padded = container == Container::mp4;
    const std::vector<std::uint8_t> planes =
        video_planes(std::move(frame), {.has_alpha = keeps_alpha(film), .is_even = is_padded});
    if (!ffmpeg->write(std::as_bytes(std::span(planes)))) {
      require_encoded(ffmpeg->wait(), *ffmpeg);
      throw Error("ffmpeg stopped before the last frame", "check that `ffmpeg -version` works");
    }
  });
  require_encoded(ffmpeg->wait(), *ffmpeg);
  const File written = open_for_reading(target);
  if (!written || !flush_to_disk(written.get())) {
    throw write_failure({errno, std::generic_category()});
  }
}

}  // namespace pliant
