// The relay of an exported package. It lies in stream/PLATFORM/, and serves what lies in stream/.
#include <charconv>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>

#include "server/desktop.hpp"
#include "server/live/package.hpp"
#include "server/live/studio.hpp"

namespace pliant::server {
namespace {

constexpr const char* usage = "pliant-relay [--port N] [--no-open]";

struct RelayArguments {
  Port port = {.is_required = false};
  bool no_open = false;
  bool wants_help = false;
};

struct WrongUsage : Error {
  explicit WrongUsage(const std::string& cause) : Error(cause, std::string("run ") + usage) {}
};

void print_line(std::FILE* stream, std::string_view text) {
  std::fputs((std::string(text) + '\n').c_str(), stream);
  std::fflush(stream);
}

void tell(std::string_view message) { print_line(stderr, "pliant: " + std::string(message)); }

int port_number(std::string_view text) {
  std::uint16_t number = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size()) {
    throw WrongUsage("--port takes a whole number from 0 to 65535");
  }
  return number;
}

// By hand, since CLI11 would double the program's size and its time to build.
RelayArguments parse_arguments(std::span<char*> words) {
  RelayArguments arguments;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word == "--no-open") {
      arguments.no_open = true;
    } else if (word == "--help" || word == "-h") {
      arguments.wants_help = true;
    } else if (word == "--port") {
      ++i;
      arguments.port = {port_number(i < words.size() ? words[i] : "")};
    } else {
      throw WrongUsage("there is no option \"" + std::string(word) + '"');
    }
  }
  return arguments;
}

void run_relay(const RelayArguments& arguments) {
  if (arguments.wants_help) {
    print_line(stdout, usage);
    return;
  }
  catch_interrupt();
  const fs::path folder = program_folder().parent_path();
  const Studio studio(packaged_performer(folder),
                      {.site = folder / "studio", .port = arguments.port, .warn = tell});
  if (!studio.remark().empty()) {
    tell(studio.remark());
  }
  const std::string address = local_address(studio.port());
  print_line(stdout, address);
  if (!arguments.no_open && !open_in_browser(address)) {
    tell("no browser could be started; open the address yourself");
  }
  if (studio.is_serving()) {
    tell("the browser source for OBS is " + address + "obs");
    tell("keep this window open while you stream; close it or press Ctrl-C to stop");
    wait_for_interrupt();
  }
}

}  // namespace
}  // namespace pliant::server

int main(int argc, char** argv) {
  using namespace pliant::server;
  try {
    run_relay(parse_arguments({argv, static_cast<std::size_t>(argc)}));
    return 0;
  } catch (const WrongUsage& failure) {
    tell(failure.what());
    return 2;
  } catch (const std::exception& failure) {
    tell(failure.what());
    return 1;
  }
}
