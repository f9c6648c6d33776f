#include "publish/native/render_file.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "character/text.hpp"
#include "io/folder/journal.hpp"
#include "io/folder/paths.hpp"
#include "io/native/staging.hpp"
#include "io/picture.hpp"
#include "publish/encoding_queue.hpp"
#include "publish/film.hpp"
#include "publish/gif.hpp"
#include "publish/native/video.hpp"
#include "publish/native/webp_animation.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

struct NumberField {
  std::size_t start = 0;
  std::size_t length = 0;
  int digits = 0;
};

std::optional<NumberField> number_field(std::string_view name) {
  for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
    const std::string_view rest = name.substr(at + 1);
    if (rest.starts_with('d')) {
      return NumberField{at, 2, 1};
    }
    if (rest.size() >= 3 && rest[0] == '0' && rest[1] >= '1' && rest[1] <= '9' && rest[2] == 'd') {
      return NumberField{at, 4, rest[1] - '0'};
    }
  }
  return std::nullopt;
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

// A picture is replaced only as a page of an older sheet: hero.png may be what hero was rigged
// from.
void require_free_page(const fs::path& picture) {
  if (is_there(picture) && !is_there(fs::path(picture).replace_extension(".json"))) {
    throw Error("would be replaced by a page of the sheet, and is not part of one",
                "choose another name for the sheet")
        .about(path_text(picture));
  }
}

// Everything that a format's writer needs.
struct RenderJob {
  const Subject& subject;
  const RenderOptions& options;
  const FileOptions& file;
  std::string name;
  Staging& staging;
  std::vector<std::string> warnings;

  void limit_rate(std::string_view format, int most) {
    if (options.fps > static_cast<float>(most)) {
      warnings.push_back(
          std::format("a {} shows at most {} frames a second, so it has that rate", format, most));
    }
  }

  void warn_of_leftover(const std::string& next) {
    if (is_there(staging.folder() / path_from_text(next))) {
      warnings.push_back(next + " and any that follow it are left from before");
    }
  }
};

void write_sequence(RenderJob& job) {
  const Film film = plan_film(job.subject, job.options, {});
  std::size_t written = 0;
  EncodingQueue queue(job.options.threads, [&](const Bytes& png) {
    job.staging.add(numbered_name(job.name, ++written), png);
  });
  shoot(film, {}, [&](Image frame) {
    queue.add([picture = std::move(frame)] { return encode_png(picture); });
  });
  queue.finish();
  job.warn_of_leftover(numbered_name(job.name, written + 1));
}

void write_sheet(RenderJob& job) {
  const std::string stem = path_text(path_from_text(job.name).stem());
  render_sprite_sheet(job.subject, job.options, job.file.sheet, stem,
                      [&](const std::string& name, std::span<const std::byte> bytes) {
                        if (name.ends_with(".png")) {
                          require_free_page(job.staging.folder() / path_from_text(name));
                        }
                        job.staging.add(name == stem + ".json" ? job.name : name, bytes);
                      });
}

void write_gif_file(RenderJob& job) {
  job.limit_rate("GIF", max_gif_fps);
  GrowingFile file(job.staging.add(job.name));
  stream_gif(job.subject, job.options, std::bind_front(&GrowingFile::append, &file));
  file.finish();
}

void write_webp_file(RenderJob& job) {
  job.limit_rate("WebP", max_webp_fps);
  GrowingFile file(job.staging.add(job.name));
  write_webp(job.subject, job.options, job.file.quality, file);
  file.finish();
}

void write_video_file(RenderJob& job, Container container) {
  if (container == Container::mp4 && (job.options.width % 2 != 0 || job.options.height % 2 != 0)) {
    job.warnings.emplace_back("an MP4 has even sides, so it is a pixel larger than was asked");
  }
  write_video(job.subject, job.options, job.file, container, job.staging, job.name);
}

void write_format(RenderFormat format, RenderJob& job) {
  switch (format) {
    case RenderFormat::png:
      job.staging.add(job.name, render_png(job.subject, job.options));
      break;
    case RenderFormat::png_sequence:
      write_sequence(job);
      break;
    case RenderFormat::gif:
      write_gif_file(job);
      break;
    case RenderFormat::webp:
      write_webp_file(job);
      break;
    case RenderFormat::webm:
      write_video_file(job, Container::webm);
      break;
    case RenderFormat::mp4:
      write_video_file(job, Container::mp4);
      break;
    case RenderFormat::sheet:
      write_sheet(job);
      break;
  }
}

RenderFormat required_format(const fs::path& output) {
  if (const std::optional<RenderFormat> format = render_format_of(output)) {
    return *format;
  }
  throw Error("names no format that can be rendered", "see `pliant render --help`")
      .about(path_text(output));
}

}  // namespace

std::optional<RenderFormat> render_format_of(const fs::path& output) {
  constexpr auto formats = std::to_array<std::pair<std::string_view, RenderFormat>>({
      {".png", RenderFormat::png},
      {".gif", RenderFormat::gif},
      {".webp", RenderFormat::webp},
      {".webm", RenderFormat::webm},
      {".mp4", RenderFormat::mp4},
      {".json", RenderFormat::sheet},
  });
  for (const auto& [extension, format] : formats) {
    if (extension == lower_case(path_text(output.extension()))) {
      const bool is_numbered = number_field(path_text(output.filename())).has_value();
      return format == RenderFormat::png && is_numbered ? RenderFormat::png_sequence : format;
    }
  }
  return std::nullopt;
}

std::string numbered_name(const std::string& pattern, std::size_t number) {
  std::string name = pattern;
  if (const std::optional<NumberField> field = number_field(pattern)) {
    name.replace(field->start, field->length, std::format("{:0{}}", number, field->digits));
  }
  return name;
}

void require_renderable(const fs::path& output, Overwrite overwrite) {
  const RenderFormat format = required_format(output);
  finish_saves(folder_of(output));
  fs::path first = output;
  if (format == RenderFormat::png_sequence) {
    first.replace_filename(path_from_text(numbered_name(path_text(output.filename()), 1)));
  }
  require_writable(first, overwrite);
  if (format == RenderFormat::sheet) {
    require_free_page(first.replace_extension(".png"));
  }
}

std::vector<std::string> render_to_file(const Subject& subject, const RenderOptions& options,
                                        const FileOptions& file, const fs::path& output,
                                        Overwrite overwrite) {
  const RenderFormat format = required_format(output);
  Staging staging = about_file(output, [&] { return Staging(output, overwrite); });
  RenderJob job = {subject, options, file, path_text(output.filename()), staging};
  about_file(output, [&] { write_format(format, job); });
  staging.commit();
  return std::move(job.warnings);
}

}  // namespace pliant
