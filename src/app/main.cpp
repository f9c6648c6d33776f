// The program in the zips that `./dev package` writes. It serves the folder `site` beside it, keeps
// characters in the user's documents, and relays to OBS. The page does all other work.
#include <algorithm>
#include <memory>

#include "app/folders.hpp"
#include "server/editor/editor_server.hpp"
#include "server/editor/shelf.hpp"
#include "server/live/addresses.hpp"
#include "server/program.hpp"
#include "system/native/desktop.hpp"
#include "system/program.hpp"

namespace pliant::server {
namespace {

// On macOS there is a program for each processor, in a folder of its own.
fs::path find_site() {
  for (const fs::path& folder : {program_folder(), program_folder().parent_path()}) {
    if (!version_of(folder / "site" / "site.json").empty()) {
      return folder / "site";
    }
  }
  throw Error("the folder \"site\" is not beside this program",
              "unpack the whole zip, and start Pliant there");
}

// The site has them in parts, for hosts that take no large file.
std::string joined_weights(const fs::path& site) {
  std::error_code ignored;
  std::vector<fs::path> parts(fs::directory_iterator(site / "model", ignored), {});
  std::erase_if(parts, [](const fs::path& part) {
    return part.extension() != ".bin" || slashed_text(part.filename()).starts_with('.');
  });
  std::ranges::sort(parts);
  std::string weights;
  for (const fs::path& part : parts) {
    weights += read_whole(part);
  }
  return weights;
}

std::unique_ptr<Studio> start_baked_studio(const Places& places, const fs::path& source) {
  const fs::path baked = baked_file(places, source);
  const Performer performer = {.path = source,
                               .name = slashed_text(source.filename()),
                               .files = [baked] { return std::vector{baked}; },
                               .load = [baked] { return read_whole(baked); }};
  return std::make_unique<Studio>(performer,
                                  StudioOptions{.site = places.site / "studio", .warn = tell});
}

// Empty if there is none.
fs::path last_source(const Places& places) {
  for (const Card& card : recent_cards(places)) {
    if (std::error_code ignored; fs::is_directory(card.path, ignored)) {
      return card.path;
    }
  }
  return {};
}

std::unique_ptr<EditorServer> start_editor(const Places& places) {
  const Knowledge knowledge = {.describe = describe_by_names,
                               .planner_weights = [places] { return joined_weights(places.site); },
                               .start_studio = std::bind_front(start_baked_studio, places),
                               .quit = interrupt};
  try {
    auto editor = std::make_unique<EditorServer>(places, knowledge, last_source(places));
    editor->resume_studio();
    return editor;
  } catch (const Error& error) {
    tell(error.what());
    return std::make_unique<EditorServer>(places, knowledge, fs::path());
  }
}

void run_app(const ProgramOptions& options) {
  Places places = usual_places();
  places.site = find_site();
  places.shipped = places.site;

  // A second double click leads to the program that runs already.
  AddressBook book(places.state, places.library);
  if (const int running = book.enter(); running != 0 && !options.port.is_required) {
    show_port(running, options);
    return;
  }
  const std::unique_ptr<EditorServer> editor = start_editor(places);
  const Port usual = {.number = usual_port(places.library), .is_required = false};
  const LocalServer server([&](const WebRequest& request) { return editor->answer(request); },
                           options.port.is_required ? options.port : usual);
  book.settle(server.port(), "Pliant");
  show_port(server.port(), options);
  tell("your characters are kept in " + slashed_text(places.library));
  tell("keep this window open while you work or stream; close it to stop");
  wait_for_interrupt();
}

}  // namespace
}  // namespace pliant::server

int main(int argc, char** argv) {
  using namespace pliant::server;
  return run_program("Pliant", {argv, static_cast<std::size_t>(argc)}, run_app);
}
