#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/performer.hpp"
#include "cli/serving.hpp"
#include "io/model/weights.hpp"
#include "io/source.hpp"
#include "io/survey.hpp"
#include "publish/render.hpp"
#include "server/editor/editor_server.hpp"
#include "service/client/editor_renders.hpp"
#include "system/native/desktop.hpp"

namespace pliant {
namespace {

struct EditArguments {
  std::filesystem::path source;
  ServingOptions serving;
};

server::Source describe_source(const std::filesystem::path& path) {
  const Survey survey = survey_source(path);
  return {survey.path,       source_name(survey.path), survey.home,
          survey.is_scene,   survey.lacks_a_source,    survey.files,
          survey.characters, survey.pictures};
}

std::string thumbnail_of(const std::filesystem::path& path) {
  constexpr float longer_side = 640;
  const Baked baked = load_baked(path);
  const Rect canvas = baked.rig.canvas();
  const Subject subject = {.pages = baked.pages, .make_actor = [&] { return Actor(baked.rig); }};
  const float scale = longer_side / static_cast<float>(std::max(canvas.width, canvas.height));
  return body_of(render_png(subject, {.scale = std::min(scale, 1.0F)}));
}

std::string planner_weights() {
  std::vector<std::string> notes;
  const Bytes weights = cached_weights([](float /*fraction*/) {}, notes);
  std::ranges::for_each(notes, note);
  return body_of(weights);
}

std::unique_ptr<server::Studio> start_studio(const std::filesystem::path& path) {
  return std::make_unique<server::Studio>(performer_at(path), usual_studio_options());
}

void run_edit(EditArguments& arguments) {
  service::EditorRenders renders({.version = PLIANT_VERSION, .warn = warn});
  const server::Knowledge knowledge = {describe_source, thumbnail_of, planner_weights, start_studio,
                                       std::bind_front(&service::EditorRenders::answer, &renders)};
  server::EditorServer editor(server::usual_places(), knowledge, arguments.source);
  if (!arguments.serving.port.is_required) {
    arguments.serving.port.number = editor.usual_port();
  }
  catch_interrupt();
  const LocalServer server([&editor](const WebRequest& request) { return editor.answer(request); },
                           arguments.serving.port);
  show_address(local_address(server.port()), arguments.serving);
  note("keep this running while you edit, and press Ctrl-C to stop");
  wait_for_interrupt();
}

}  // namespace

void add_edit_command(CLI::App& app) {
  const auto arguments = std::make_shared<EditArguments>();
  CLI::App& command = *app.add_subcommand("edit", "Fix, rig and animate in the browser");
  add_path_option(command, "SOURCE", arguments->source,
                  "A character, a scene, another tool's rig or a picture; none for the start page")
      ->type_name("");
  add_serving_options(command, arguments->serving);
  add_examples(command, {"pliant edit hero", "pliant edit", "pliant edit hero.png --no-open"});
  command.callback([arguments] { run_edit(*arguments); });
}

}  // namespace pliant
