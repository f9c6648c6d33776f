// The relay of an exported package. It lies in stream/PLATFORM/, and serves what lies in stream/.
#include "server/live/package.hpp"
#include "server/live/studio.hpp"
#include "server/program.hpp"
#include "system/native/desktop.hpp"
#include "system/program.hpp"

namespace pliant::server {
namespace {

void run_relay(const ProgramOptions& options) {
  const fs::path folder = program_folder().parent_path();
  const Studio studio(packaged_performer(folder),
                      {.site = folder / "studio", .port = options.port, .warn = tell});
  if (!studio.remark().empty()) {
    tell(studio.remark());
  }
  show_port(studio.port(), options);
  if (studio.is_serving()) {
    tell("the browser source for OBS is " + local_address(studio.port()) + "obs");
    tell("keep this window open while you stream; close it or press Ctrl-C to stop");
    wait_for_interrupt();
  }
}

}  // namespace
}  // namespace pliant::server

int main(int argc, char** argv) {
  using namespace pliant::server;
  return run_program("pliant-relay", {argv, static_cast<std::size_t>(argc)}, run_relay);
}
