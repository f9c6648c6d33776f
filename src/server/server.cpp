#include "server/server.hpp"

#include <httplib.h>

#include <cerrno>
#include <mutex>
#include <thread>

#include <pliant/error.hpp>

namespace pliant {
namespace {

using httplib::Request;
using httplib::Response;
using Handled = httplib::Server::HandlerResponse;

constexpr const char* loopback = "127.0.0.1";

// A web site can point its own name at 127.0.0.1 and then read from here as from itself. Its
// requests still carry that name. The port is not compared, since a tunnel may change it.
Handled refuse_foreign_host(const Request& request, Response& response) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.rfind(':'));
  if (name == loopback || name == "localhost") {
    return Handled::Unhandled;
  }
  response.status = httplib::StatusCode::Forbidden_403;
  response.set_content("Pliant answers only at 127.0.0.1 and localhost.\n", "text/plain");
  return Handled::Handled;
}

// The library's default lets two servers share a port, and split the requests between them.
void reuse_only_closed_ports(socket_t socket) {
  httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1);
}

int bind_port(httplib::Server& server, int port) {
  if (port == 0) {
    const int taken = server.bind_to_any_port(loopback);
    if (taken < 0) {
      throw Error("no port is free on 127.0.0.1", "check that this machine allows local servers");
    }
    return taken;
  }
  if (!server.bind_to_port(loopback, port)) {
    const char* cause = errno == EACCES ? " is reserved by the system" : " is already in use";
    throw Error("port " + std::to_string(port) + cause,
                "choose another with --port, or leave that out to take a free one");
  }
  return port;
}

}  // namespace

struct LocalServer::State {
  httplib::Server server;
  int port = 0;
  std::mutex one_body_at_a_time;
  std::thread listener;
};

LocalServer::LocalServer(const std::vector<Route>& routes, int port)
    : state_(std::make_unique<State>()) {
  httplib::Server& server = state_->server;
  server.set_socket_options(reuse_only_closed_ports);
  server.set_pre_routing_handler(refuse_foreign_host);
  server.set_default_headers({{"Cache-Control", "no-store"}});
  for (const Route& route : routes) {
    server.Get(route.path, [this, route](const Request& /*request*/, Response& response) {
      const std::scoped_lock lock(state_->one_body_at_a_time);
      response.set_content(route.body(), route.media_type);
    });
  }
  state_->port = bind_port(server, port);
  state_->listener = std::thread([&server] { server.listen_after_bind(); });
  server.wait_until_ready();  // stop() does nothing before then
}

LocalServer::~LocalServer() {
  state_->server.stop();
  state_->listener.join();
}

std::string LocalServer::address() const {
  return std::string("http://") + loopback + ":" + std::to_string(state_->port) + "/";
}

}  // namespace pliant
