#include "cli/serving.hpp"

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "system/native/desktop.hpp"

namespace pliant {

void add_serving_options(CLI::App& command, ServingOptions& options) {
  constexpr int highest_port = 65535;
  add_count_option(command, "--port", options.port.number, 0, highest_port,
                   "The port on 127.0.0.1; 0 takes a free one")
      ->each([&options](const std::string& /*text*/) { options.port.is_required = true; });
  command.add_flag("--no-open", options.no_open, "Print the address, but open no browser");
}

void show_address(const std::string& address, const ServingOptions& options) {
  print_result(address);
  if (!options.no_open && !open_in_browser(address)) {
    warn("no browser could be started; open the address yourself");
  }
}

}  // namespace pliant
