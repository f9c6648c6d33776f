#include "server/server.hpp"

#include <httplib.h>

#include <cerrno>
#include <chrono>
#include <limits>
#include <thread>

#include "system/native/sockets.hpp"

namespace pliant {
namespace {

using httplib::Request;
using httplib::Response;
using Handled = httplib::Server::HandlerResponse;

constexpr const char* loopback = "127.0.0.1";
constexpr const char* resource_policy = "Cross-Origin-Resource-Policy";

// The click is the user's own, which another site can't make.
constexpr const char* doorstep_page =
    "<!doctype html><html lang=en><title>Pliant</title>"
    "<p>Another site has led you here. <a href=/>Open Pliant</a> if that is what you want.\n";

// A web site can point its own name at 127.0.0.1 and then read from here as from itself. Its
// requests still carry that name. The port is not compared, since a tunnel may change it.
bool is_for_this_machine(const Request& request) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.rfind(':'));
  return name == loopback || name == "localhost";
}

bool is_navigation(const Request& request) {
  return request.get_header_value("Sec-Fetch-Mode") == "navigate";
}

// Another site may lead to a linkable page, and a page at another port of this machine to the front
// page too. A request for a picture or a script has no Origin, but says in Sec-Fetch-Site where it
// comes from.
bool is_from_another_site(const Request& request, const ServerRules& rules) {
  if (request.has_header("Origin")) {
    return request.get_header_value("Origin") != "http://" + request.get_header_value("Host");
  }
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  const bool is_linkable =
      rules.linkable.contains(request.path) || (request.path == "/" && site == "same-site");
  const bool is_link = is_linkable && is_navigation(request);
  return (site == "cross-site" || site == "same-site") && !is_link;
}

Handled refuse_strangers(const Request& request, Response& response, const ServerRules& rules) {
  if (!is_for_this_machine(request)) {
    response.set_content("Pliant answers only at 127.0.0.1 and localhost.\n", "text/plain");
  } else if (rules.detectable.contains(request.path)) {
    response.headers.find(resource_policy)->second = "cross-origin";
    return Handled::Unhandled;
  } else if (!is_from_another_site(request, rules)) {
    return Handled::Unhandled;
  } else if (is_navigation(request)) {
    response.set_content(doorstep_page, "text/html");
  } else {
    response.set_content("Pliant answers only its own pages.\n", "text/plain");
  }
  response.status = httplib::StatusCode::Forbidden_403;
  return Handled::Handled;
}

WebResponse answer_of(const WebHandler& handler, const Request& request) {
  try {
    return handler({.method = request.method == "HEAD" ? "GET" : request.method,
                    .path = request.path,
                    .query = {request.params.begin(), request.params.end()},
                    .authorization = request.get_header_value("Authorization"),
                    .body = request.body});
  } catch (const Refusal& refusal) {
    return {.body = refusal.what(), .status = refusal.status};
  } catch (const std::exception& failure) {
    return {.body = failure.what(), .status = WebResponse::failed};
  }
}

void send_answer(WebResponse answer, Response& response) {
  response.status = answer.status;
  for (const auto& [name, value] : answer.headers) {
    response.set_header(name, value);
  }
  if (!answer.stream) {
    response.set_content(std::move(answer.body), answer.media_type);
    return;
  }
  response.set_chunked_content_provider(
      answer.media_type,
      [next = std::move(answer.stream)](std::size_t /*offset*/, httplib::DataSink& sink) {
        const std::string piece = next();
        return !piece.empty() && sink.write(piece.data(), piece.size());
      });
}

// What the library refuses by itself comes without a word.
Handled explain_refusal(const Request& /*request*/, Response& response) {
  if (!response.body.empty()) {
    return Handled::Unhandled;
  }
  response.set_content(response.status == WebResponse::too_large
                           ? "the request is too large; send a smaller file"
                           : "the request is not understood; check its method and address",
                       "text/plain");
  return Handled::Handled;
}

int bind_port(httplib::Server& server, Port port) {
  if (port.number != 0 && server.bind_to_port(loopback, port.number)) {
    return port.number;
  }
  if (port.number != 0 && port.is_required) {
    const char* cause = errno == EACCES ? " is reserved by the system" : " is already in use";
    throw PortTaken("port " + std::to_string(port.number) + cause,
                    "choose another with --port, or leave that out to take a free one");
  }
  server.stop();  // forgets the failure, after which it would bind nothing
  const int taken = server.bind_to_any_port(loopback);
  if (taken < 0) {
    throw Error("no port is free on 127.0.0.1", "check that this machine allows local servers");
  }
  return taken;
}

}  // namespace

struct LocalServer::State {
  httplib::Server server;
  int port = 0;
  std::thread listener;
};

LocalServer::LocalServer(const WebHandler& handler, Port port, const ServerRules& rules)
    : state_(std::make_unique<State>()) {
  httplib::Server& server = state_->server;
  // Of a fixed size: a pool that grows may leave a request waiting behind a stream.
  server.new_task_queue = [count = rules.threads] { return new httplib::ThreadPool(count); };
  server.set_socket_options(reuse_only_closed_ports);
  server.set_tcp_nodelay(true);
  server.set_keep_alive_timeout(1);  // an idle connection holds a thread
  server.set_keep_alive_max_count(std::numeric_limits<int>::max());
  server.set_idle_interval(std::chrono::milliseconds(200));  // not every system wakes it to stop
  server.set_payload_max_length(rules.largest_body);
  server.set_pre_routing_handler([rules](const Request& request, Response& response) {
    return refuse_strangers(request, response, rules);
  });
  server.set_error_handler(explain_refusal);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {resource_policy, "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
  const auto respond = [handler](const Request& request, Response& response) {
    send_answer(answer_of(handler, request), response);
  };
  server.Get(".*", respond);
  server.Post(".*", respond);
  state_->port = bind_port(server, port);
  state_->listener = std::thread([&server] { server.listen_after_bind(); });
  server.wait_until_ready();  // stop() does nothing before then
}

LocalServer::~LocalServer() {
  state_->server.stop();
  state_->listener.join();
}

int LocalServer::port() const { return state_->port; }

std::string local_address(int port) {
  return std::string("http://") + loopback + ":" + std::to_string(port) + "/";
}

WebResponse data_response(std::string bytes, const char* media_type) {
  return {.body = std::move(bytes),
          .media_type = media_type,
          .headers = {{"Content-Security-Policy", "default-src 'none'; sandbox"}}};
}

}  // namespace pliant
