#include "cli/render_options.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <string>
#include <vector>

#include "character/color_text.hpp"
#include "cli/options.hpp"
#include "io/picture.hpp"

namespace pliant {
namespace {

// The numbers of a text such as 0,0,64,64. None if anything else is in it.
std::optional<std::vector<int>> parse_list(std::string_view text, char separator) {
  constexpr int farthest = 1'000'000;
  std::vector<int> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    const std::optional<int> number = parse_finite<int>(text.substr(start, end - start));
    if (!number || *number < -farthest || *number > farthest) {
      return std::nullopt;
    }
    numbers.push_back(*number);
    start = end + 1;
  }
  return numbers;
}

void store_size(const std::string& text, RenderOptions& options) {
  const bool has_width = !text.starts_with('x');
  std::string_view list = text;
  list.remove_prefix(has_width ? 0 : 1);
  list.remove_suffix(has_width && list.ends_with('x') ? 1 : 0);
  const std::vector<int> sides = parse_list(list, 'x').value_or(std::vector<int>());
  if (sides.empty() || sides.size() > (has_width ? 2U : 1U) || std::ranges::min(sides) <= 0) {
    throw CLI::ValidationError(
        "--size",
        std::format("\"{}\" is not a size in pixels, such as 512x512, 512 or x720", text));
  }
  options.width = has_width ? sides.front() : 0;
  options.height = !has_width || sides.size() == 2 ? sides.back() : 0;
}

Crop parse_crop(const std::string& text) {
  if (text == "face" || text == "figure") {
    return text == "face" ? CropTo::face : CropTo::figure;
  }
  const std::vector<int> numbers = parse_list(text, ',').value_or(std::vector<int>());
  if (numbers.size() != 4 || numbers[2] <= 0 || numbers[3] <= 0) {
    throw CLI::ValidationError("--crop",
                               std::format("\"{}\" is not face, figure or X,Y,WIDTH,HEIGHT", text));
  }
  return Rect{numbers[0], numbers[1], numbers[2], numbers[3]};
}

void store_background(const std::string& text, RenderArguments& arguments) {
  std::error_code ignored;
  if (const std::optional<Rgba> color = parse_color(text)) {
    arguments.render.background = *color;
  } else if (text.find_first_of("./\\") != std::string::npos ||
             std::filesystem::exists(path_from_text(text), ignored)) {
    arguments.backdrop = path_from_text(text);
  } else {
    throw CLI::ValidationError(
        "--background", std::format("\"{}\" is not a picture, a scene or {}", text, color_forms()));
  }
}

CLI::Option* add_text_option(CLI::App& command, const std::string& name, const std::string& type,
                             const std::string& description,
                             const std::function<void(const std::string&)>& store) {
  return command.add_option_function<std::string>(name, store, description)->type_name(type);
}

void add_opacity_option(CLI::App& command, float& opacity) {
  const auto store = [&opacity](const std::string& text) {
    opacity = parse_finite<float>(text).value_or(-1);
    if (opacity < 0 || opacity > 1) {
      throw CLI::ValidationError("--opacity",
                                 std::format("\"{}\" is not a number from 0 to 1", text));
    }
  };
  add_text_option(command, "--opacity", "NUMBER", "Of the whole character, from 0 to 1", store);
}

void add_outline_option(CLI::App& command, std::optional<Outline>& outline) {
  const auto store = [&outline](const std::string& text) {
    const std::size_t comma = text.find(',');
    const float width = parse_finite<float>(text.substr(0, comma)).value_or(-1);
    const std::optional<Rgba> color =
        comma == std::string::npos ? Outline().color : parse_color(text.substr(comma + 1));
    if (width < 0 || width > max_picture_side || !color) {
      throw CLI::ValidationError(
          "--outline",
          std::format("\"{}\" is not a width in pixels, such as 4 or 4,#ffffff", text));
    }
    outline = {width, *color};
  };
  add_text_option(command, "--outline", "WIDTH[,COLOUR]",
                  "A line around the silhouette; 0 for none", store);
}

void add_frame_options(CLI::App& command, RenderArguments& arguments) {
  RenderOptions& options = arguments.render;
  add_positive_option(command, "--scale", arguments.scale, "Size, as a multiple of the art's");
  add_text_option(command, "--size", "WxH", "Of the frame, in pixels; W or xH keeps the shape",
                  [&options](const std::string& text) { store_size(text, options); });
  add_text_option(command, "--crop", "WHAT", "face, figure, or X,Y,WIDTH,HEIGHT of the canvas",
                  [&options](const std::string& text) { options.crop = parse_crop(text); });
  command.add_flag("--flip", options.flip, "Mirror the character");
  add_text_option(command, "--background", "COLOUR|PATH", "A picture, a scene, or " + color_forms(),
                  [&arguments](const std::string& text) { store_background(text, arguments); })
      ->default_str("transparent");
  add_opacity_option(command, arguments.opacity);
  add_outline_option(command, arguments.outline);
}

void add_time_options(CLI::App& command, RenderOptions& options) {
  // A video is at least one frame long, and all of that time needs its sound.
  static constexpr float least_fps = 0.01F;
  const auto store_fps = [&options](const std::string& text) {
    options.fps = parse_finite<float>(text).value_or(0);
    if (options.fps < least_fps) {
      throw CLI::ValidationError("--fps",
                                 std::format("\"{}\" is not a number from {} up", text, least_fps));
    }
  };
  add_text_option(command, "--fps", "NUMBER", "Frames a second", store_fps)
      ->default_str(std::format("{}", options.fps));
  add_text_option(
      command, "--start", "SECONDS", "Where in the clip to begin",
      [&options](const std::string& text) { options.start = parse_seconds("--start", text); });
  add_text_option(command, "--duration", "SECONDS", "How long to go on; a loop goes round again",
                  [&options](const std::string& text) {
                    options.duration = parse_seconds("--duration", text);
                    if (options.duration == 0) {
                      throw CLI::ValidationError("--duration", "it must be over zero");
                    }
                  });
}

void add_format_options(CLI::App& command, FileOptions& file) {
  constexpr int least_page_size = 16;
  add_path_option(command, "--voice", file.voice,
                  "A sound to speak: it moves the mouth, sets the length, and is in a video");
  command.add_flag("--mute", file.mute, "Leave all sound out of a video");
  add_count_option(command, "--quality", file.quality, 1, 100,
                   "Of WebP and video, up to 100, at which WebP is lossless")
      ->default_str(std::to_string(file.quality));
  command.add_flag("--grid", file.sheet.is_grid, "Give a sheet equal cells in rows");
  add_count_option(command, "--page-size", file.sheet.page_size, least_page_size, max_picture_side,
                   "The longest side of a sheet's pictures")
      ->default_str(std::to_string(file.sheet.page_size));
}

// For the jobs of `pliant serve`. They are not in the help, and may change.
void add_job_options(CLI::App& command, RenderArguments& arguments) {
  constexpr int most_threads = 256;
  RenderLimits& limits = arguments.render.limits;
  command.add_option("--max-pixels", limits.pixels)->group("");
  command.add_option("--max-total-pixels", limits.total_pixels)->group("");
  command.add_option("--max-frames", limits.frames)->group("");
  add_count_option(command, "--threads", arguments.render.threads, 1, most_threads, "")->group("");
  command.add_flag("--report", arguments.reports)->group("");
}

}  // namespace

void add_render_options(CLI::App& command, RenderArguments& arguments) {
  add_source_argument(command, arguments.source);
  add_output_options(command, arguments.output,
                     "A .png, .gif, .webp, .webm or .mp4; NAME_%04d.png for a picture a frame; or "
                     ".json for a sprite sheet");
  add_pose_options(command, arguments.pose);
  add_frame_options(command, arguments);
  add_time_options(command, arguments.render);
  add_format_options(command, arguments.file);
  add_job_options(command, arguments);
}

RenderFormat checked_format(const CLI::App& command, const RenderArguments& arguments) {
  const std::optional<RenderFormat> format = render_format_of(arguments.output.path);
  if (!format) {
    throw CLI::ValidationError(path_text(arguments.output.path),
                               "the name must end in .png, .gif, .webp, .webm, .mp4 or .json");
  }
  for (const char* name : {"--start", "--duration"}) {
    if (command.count(name) > 0 && format == RenderFormat::png) {
      throw CLI::ValidationError(name, "one PNG shows one --time, and NAME_%04d.png many");
    }
    if (command.count(name) > 0 && arguments.pose.time) {
      throw CLI::ValidationError(name, "it can't go with --time, which shows one moment");
    }
  }
  for (const char* name : {"--grid", "--page-size"}) {
    if (command.count(name) > 0 && format != RenderFormat::sheet) {
      throw CLI::ValidationError(name, "it is for a sprite sheet, whose name ends in .json");
    }
  }
  return *format;
}

}  // namespace pliant
