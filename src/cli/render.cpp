#include "publish/render.hpp"

#include <format>
#include <functional>
#include <memory>
#include <thread>

#include <pliant/error.hpp>

#include "character/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/pose_options.hpp"
#include "io/picture.hpp"
#include "publish/color_text.hpp"
#include "publish/gif.hpp"

namespace pliant {
namespace {

struct RenderArguments {
  std::filesystem::path source;
  PoseOptions pose;
  OutputOptions output;
  RenderOptions render;
};

enum class Format { png, gif };

Format format_of(const std::filesystem::path& output) {
  const std::string extension = lower_case(path_text(output.extension()));
  if (extension != ".png" && extension != ".gif") {
    throw CLI::ValidationError(path_text(output), "the name must end in .png or .gif");
  }
  return extension == ".png" ? Format::png : Format::gif;
}

std::optional<int> clip_for(Format format, const Rig& rig, const RenderArguments& arguments) {
  if (arguments.pose.clip) {
    return require_clip(rig, *arguments.pose.clip, arguments.source);
  }
  if (format == Format::gif && rig.clip_count() > 0) {
    return rig.find_clip("idle").value_or(0);
  }
  return std::nullopt;
}

void run_render(const RenderArguments& arguments) {
  const Format format = format_of(arguments.output.path);
  require_writable(arguments.output.path, arguments.output.overwrite);
  // Pages here go to no GPU, so the art need never be scaled down.
  const Baked baked = open_source(arguments.source, {.max_page_size = max_picture_side});
  const Subject subject = {.pages = baked.pages,
                           .clip = clip_for(format, baked.rig, arguments),
                           .time = arguments.pose.time,
                           .make_actor = actor_maker(baked.rig, arguments.pose, arguments.source)};
  if (format == Format::gif && arguments.render.fps > max_gif_fps) {
    warn(std::format("a GIF shows at most {} frames a second; using that", max_gif_fps));
  }

  Progress progress;
  RenderOptions options = arguments.render;
  options.threads = static_cast<int>(std::thread::hardware_concurrency());
  options.progress = std::bind_front(&Progress::show, &progress);
  Bytes file;
  try {
    file = format == Format::png ? render_png(subject, options) : render_gif(subject, options);
  } catch (const Error& error) {
    throw error.about(path_text(arguments.output.path));
  }
  write_file(arguments.output.path, file, arguments.output.overwrite);
}

void add_background_option(CLI::App& command, Rgba& background) {
  const auto store = [&background](const std::string& text) {
    const std::optional<Rgba> color = parse_color(text);
    if (!color) {
      throw CLI::ValidationError("--background",
                                 std::format("\"{}\" is not {}", text, color_forms()));
    }
    background = *color;
  };
  command.add_option_function<std::string>("--background", store, color_forms())
      ->type_name("COLOUR")
      ->default_str("transparent");
}

}  // namespace

void add_render_command(CLI::App& app) {
  const auto arguments = std::make_shared<RenderArguments>();
  CLI::App& command = *app.add_subcommand("render", "Draw a pose as a PNG, or a clip as a GIF");
  add_source_argument(command, arguments->source);
  add_pose_options(command, arguments->pose);
  add_output_options(command, arguments->output, "The .png or .gif file to write");
  add_positive_option(command, "--scale", arguments->render.scale,
                      "Size, as a multiple of the art's");
  add_positive_option(command, "--fps", arguments->render.fps,
                      "Frames a second of a GIF, up to 50");
  add_background_option(command, arguments->render.background);
  add_examples(command, {"pliant render hero --clip wave -o wave.gif",
                         "pliant render hero --scale 0.5 --background '#fdf6ec' -o idle.gif",
                         "pliant render hero --clip jump --time 0.4 -o leap.png",
                         "pliant render hero --set head_roll=10 -o tilt.png"});
  command.callback([arguments] { run_render(*arguments); });
}

}  // namespace pliant
