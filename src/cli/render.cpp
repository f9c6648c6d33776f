#include <algorithm>
#include <format>
#include <functional>
#include <memory>
#include <thread>

#include <pliant/error.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/motion_option.hpp"
#include "cli/render_options.hpp"
#include "cli/server_option.hpp"
#include "io/picture.hpp"
#include "io/sound/mouth_track.hpp"

namespace pliant {
namespace {

std::optional<int> clip_for(RenderFormat format, const Rig& rig, const RenderArguments& arguments) {
  if (arguments.pose.clip) {
    return require_named(rig, Kind::clip, *arguments.pose.clip, arguments.source);
  }
  if (format != RenderFormat::png && format != RenderFormat::sheet && rig.count(Kind::clip) > 0) {
    return std::max(rig.find(Kind::clip, "idle"), 0);
  }
  return std::nullopt;
}

Subject subject_for(RenderFormat format, const Baked& baked, RenderArguments& arguments) {
  const Rig rig =
      with_motion(baked.rig, arguments.source, arguments.pose.motion, arguments.pose.clip);
  const std::optional<int> clip = clip_for(format, rig, arguments);
  const auto make_actor = [&arguments, make = actor_maker(rig, arguments.pose, arguments.source)] {
    Actor actor = make();
    actor.set_opacity(arguments.opacity);
    if (arguments.outline) {
      actor.set_outline(*arguments.outline);
    }
    return actor;
  };
  return {baked.pages, clip, arguments.pose.time, make_actor};
}

// The voice moves the mouth, and the render lasts until it ends unless told otherwise.
void give_voice(const Rig& rig, RenderArguments& arguments, Subject& subject) {
  const MouthTrack track = read_mouth_track(arguments.file.voice);
  RenderOptions& options = arguments.render;
  if (!options.duration && options.start >= track.duration) {
    throw Error(std::format("is over after {:.2f} s", track.duration), "give an earlier --start")
        .about(path_text(arguments.file.voice));
  }
  options.duration = options.duration.value_or(track.duration - options.start);
  if (rig.find(Kind::control, "mouth_open") < 0) {
    warn("the character has no control mouth_open, so the voice moves no mouth");
  }
  const auto unless_set = [&](std::string_view name) {
    const auto& settings = arguments.pose.settings;
    const bool is_set = std::ranges::find(settings, name, &NamedSetting::name) != settings.end();
    return is_set ? -1 : rig.find(Kind::control, name);
  };
  subject.direct = [track, open = unless_set("mouth_open"), shape = unless_set("mouth_shape")](
                       Actor& actor, double seconds) {
    const auto lips = track.at(seconds);
    actor.set_control(open, lips.open);
    actor.set_control(shape, lips.shape);
  };
}

// A line of JSON for each percent.
auto progress_reporter() {
  return [last = -1](std::string_view stage, float fraction) mutable {
    if (const auto percent = static_cast<int>(fraction * 100); percent != last) {
      last = percent;
      print_result(std::format(R"({{"stage":"{}","fraction":{}}})", stage, percent / 100.0));
    }
  };
}

void run_render(RenderFormat format, RenderArguments& arguments) {
  const auto& [output, overwrite] = arguments.output;
  require_renderable(output, overwrite);
  // Pages here go to no GPU, so the art need never be scaled down.
  const BakeOptions full_size = {.max_page_size = max_picture_side};
  const Baked baked = open_source(arguments.source, full_size);
  Subject subject = subject_for(format, baked, arguments);
  std::optional<Baked> backdrop;
  if (!arguments.backdrop.empty()) {
    subject.backdrop = &backdrop.emplace(open_source(arguments.backdrop, full_size));
  }
  if (!arguments.file.voice.empty()) {
    give_voice(baked.rig, arguments, subject);
  }

  Progress progress;
  RenderOptions options = arguments.render;
  options.progress = std::bind_front(&Progress::show, &progress);
  if (arguments.reports) {
    options.progress = progress_reporter();
  }
  warn_about(output, render_to_file(subject, options, arguments.file, output, overwrite));
}

}  // namespace

void add_render_command(CLI::App& app) {
  const auto arguments = std::make_shared<RenderArguments>();
  arguments->render.threads = std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
  CLI::App& command =
      *app.add_subcommand("render", "Draw a picture, an animation, a video or a sprite sheet");
  add_render_options(command, *arguments);
  const auto server = std::make_shared<ServerOptions>();
  add_server_options(command, *server);
  add_examples(
      command,
      {"pliant render hero --clip wave -o wave.gif",
       "pliant render hero --clip jump --time 0.4 -o leap.png",
       "pliant render hero --clip nod --crop face --size 512x512 --outline 6,white -o sticker.webp",
       "pliant render hero --voice hi.wav --size 1920x1080 --background room.png -o a.mp4",
       "pliant render hero --motion dance.bvh -o dance.webm",
       "pliant render hero --clip walk -o walk_%04d.png",
       "pliant render hero --scale 0.25 --fps 12 -o sprites.json"});
  command.callback([arguments, server, &command] {
    if (command.count("--scale") > 0) {
      arguments->render.scale = arguments->scale;
    }
    const RenderFormat format = checked_format(command, *arguments);
    if (server->address.empty()) {
      run_render(format, *arguments);
    } else {
      render_on_server(*server, command, *arguments);
    }
  });
}

}  // namespace pliant
