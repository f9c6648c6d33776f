#include "server/program.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <optional>
#include <string>

#include "system/native/desktop.hpp"

namespace pliant::server {
namespace {

struct WrongUsage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void print_line(std::FILE* stream, std::string_view text) {
  std::fputs((std::string(text) + '\n').c_str(), stream);
  std::fflush(stream);
}

int port_number(std::string_view text) {
  std::uint16_t number = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size()) {
    throw WrongUsage("--port takes a whole number from 0 to 65535");
  }
  return number;
}

// None if help is wanted. By hand, since CLI11 would double a program's size and its time to build.
std::optional<ProgramOptions> parse_options(std::span<char*> words) {
  ProgramOptions options;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word == "--no-open") {
      options.no_open = true;
    } else if (word == "--help" || word == "-h") {
      return std::nullopt;
    } else if (word == "--port") {
      ++i;
      options.port = {port_number(i < words.size() ? words[i] : "")};
    } else {
      throw WrongUsage("there is no option \"" + std::string(word) + '"');
    }
  }
  return options;
}

}  // namespace

void tell(std::string_view message) {
  std::string line = "pliant: " + std::string(message);
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, '?');
  print_line(stderr, line);
}

void show_port(int port, const ProgramOptions& options) {
  const std::string address = local_address(port);
  print_line(stdout, address);
  if (!options.no_open && !open_in_browser(address)) {
    tell("no browser could be started; open the address yourself");
  }
}

int run_program(std::string_view name, std::span<char*> words, void (*run)(const ProgramOptions&)) {
  prepare_console();
  const std::string usage = std::string(name) + " [--port N] [--no-open]";
  try {
    if (const std::optional<ProgramOptions> options = parse_options(words)) {
      catch_interrupt();
      run(*options);
    } else {
      print_line(stdout, usage);
    }
    return 0;
  } catch (const WrongUsage& failure) {
    tell(Error(failure.what(), "run " + usage).what());
    return 2;
  } catch (const std::exception& failure) {
    tell(failure.what());
    hold_own_window();
    return 1;
  }
}

}  // namespace pliant::server
