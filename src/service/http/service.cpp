#include "service/http/service.hpp"

#include <format>

#include "character/text.hpp"
#include "service/http/connection.hpp"
#include "service/http/routes.hpp"

namespace pliant::service {
namespace {

// Beyond those that wait for a job.
constexpr std::size_t spare_connections = 256;

Settings checked(Settings settings) {
  const auto is_visible = [](unsigned char letter) { return std::isgraph(letter) != 0; };
  if (settings.host.empty()) {
    throw Error("the address is empty", "give one with --host, or leave that out");
  }
  if (settings.host != "127.0.0.1" && settings.token.empty()) {
    throw Error("an address other than 127.0.0.1 needs a token",
                "set PLIANT_TOKEN, or add --token");
  }
  if (!std::ranges::all_of(settings.token, is_visible) ||
      settings.token.find('%') != std::string::npos) {
    throw Error("the token has a space, a % or a letter beyond ASCII",
                "make one with `openssl rand -hex 16`");
  }
  if (settings.limits.upload_megabytes > settings.limits.disk_megabytes) {
    throw Error("the largest upload would not fit", "raise --max-disk, or lower --max-upload");
  }
  try {
    const JobFolder trial;
  } catch (const std::filesystem::filesystem_error& failure) {
    throw Error("no temporary folder can be made (" + failure.code().message() + ")",
                "set TMPDIR, or TMP on Windows, to a folder that you may write in");
  }
  return settings;
}

int listen_at(httplib::Server& server, const std::string& host, Port port) {
  server.set_socket_options(reuse_only_closed_ports);
  if (port.number != 0 && server.bind_to_port(host, port.number)) {
    return port.number;
  }
  server.stop();  // forgets the failure
  const int taken = port.number != 0 && port.is_required ? -1 : server.bind_to_any_port(host);
  if (taken < 0) {
    throw Error(std::format("port {} of {} is in use, reserved or not this machine's", port.number,
                            in_quotes(host)),
                "choose another with --port or --host");
  }
  return taken;
}

}  // namespace

struct Service::State {
  explicit State(Settings given) : settings(checked(std::move(given))) {}

  Settings settings;
  Runner runner{settings};
  JobQueue queue{settings, [this](Job& job) { runner.run(job); }};
  PatientServer server{spare_connections + settings.limits.workers + settings.limits.queue};
  int port = 0;
  std::thread listener;
};

Service::Service(Settings settings) : state_(std::make_unique<State>(std::move(settings))) {
  remove_abandoned_folders();
  PatientServer& server = state_->server;
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(SIZE_MAX);  // uploads keep their own count
  add_routes(server, {state_->settings, state_->runner, state_->queue});
  state_->port = listen_at(server, state_->settings.host, state_->settings.port);
  state_->listener = std::thread([&server] { server.listen_after_bind(); });
  server.wait_until_ready();  // stop() does nothing before then
}

Service::~Service() {
  state_->server.stop();
  state_->listener.join();
  state_->server.cut_connections();
}

std::string Service::address() const {
  const std::string& host = state_->settings.host;
  const bool is_version_6 = host.find(':') != std::string::npos;
  return std::format("http://{}:{}/", is_version_6 ? "[" + host + "]" : host, state_->port);
}

}  // namespace pliant::service
