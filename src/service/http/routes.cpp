#include "service/http/routes.hpp"

#include <openssl/crypto.h>

#include <algorithm>
#include <array>

#include "character/text.hpp"
#include "io/checksum.hpp"
#include "service/http/answers.hpp"
#include "service/http/connection.hpp"
#include "service/http/upload.hpp"
#include "service/inside/sandbox.hpp"
#include "service/openapi.hpp"

namespace pliant::service {
namespace {

using httplib::Request;
using httplib::Response;
using httplib::StatusCode;
using Handled = httplib::Server::HandlerResponse;

struct Exchange : Backing {
  const Request& request;
  Response& response;
  const httplib::ContentReader* reader = nullptr;  // for a POST
};

constexpr std::string_view jobs_path = "/v1/jobs/";

// Where a job's id is in the request's path. Empty if there is none.
std::string id_in(const Request& request) {
  const std::string rest =
      request.path.starts_with(jobs_path) ? request.path.substr(jobs_path.size()) : "";
  return rest.substr(0, rest.find('/'));
}

void get_front_page(const Exchange& exchange) {
  exchange.response.set_content(
      "This is Pliant's render API, which /openapi.json describes. For example:\n\n"
      "  curl -F source=@hero.png -F clip=wave -o wave.gif ADDRESS/v1/render\n",
      "text/plain");
}

void get_description(const Exchange& exchange) {
  exchange.response.set_content(openapi_text(exchange.settings), "application/json");
}

void get_health(const Exchange& exchange) {
  const JobQueue::Load load = exchange.queue.load();
  nlohmann::json health = {{"status", "ok"},
                           {"version", exchange.settings.version},
                           {"running", load.running},
                           {"queued", load.queued},
                           {"landlock", landlock_version()}};
  for (const Format& format : result_formats()) {
    if (exchange.runner.can_make(format)) {
      health["formats"].push_back(format.name);
    }
  }
  for (const LimitInfo& limit : limit_table()) {
    health["limits"][limit.name] = exchange.settings.limits.*limit.value;
  }
  send_json(exchange.response, StatusCode::OK_200, health);
}

std::shared_ptr<Job> submit_upload(const Exchange& exchange, JobQueue::Kept kept) {
  std::shared_ptr<Job> job =
      receive_upload(*exchange.reader, exchange.queue, exchange.settings.limits);
  if (!exchange.runner.can_make(format_in(job->form))) {
    throw Problem(Status::failed, "video needs ffmpeg, which the service's machine lacks",
                  "ask for webp or gif, or install it there from https://ffmpeg.org/download.html "
                  "and start Pliant again");
  }
  exchange.queue.submit(job, kept);
  return job;
}

void post_render(const Exchange& exchange) {
  const std::shared_ptr<Job> job = submit_upload(exchange, JobQueue::Kept::no);
  if (exchange.request.get_header_value("Accept").starts_with("multipart/mixed")) {
    send_progress(exchange.response, job, exchange.queue, exchange.settings.limits);
    return;
  }
  while (!job->wait(std::chrono::milliseconds(100)).is_over()) {
    if (Connection::current().has_hung_up()) {
      exchange.queue.remove(job);
      throw cancellation();
    }
  }
  send_result(exchange.response, job);
}

void send_job(const Exchange& exchange, int status, const Job& job) {
  send_json(exchange.response, status, job_json(job, job.status(), exchange.settings.limits));
}

void post_job(const Exchange& exchange) {
  const std::shared_ptr<Job> job = submit_upload(exchange, JobQueue::Kept::yes);
  // Relative, so that it holds behind a proxy that adds a prefix.
  exchange.response.set_header("Location", "jobs/" + job->id);
  send_job(exchange, StatusCode::Accepted_202, *job);
}

void get_job(const Exchange& exchange) {
  send_job(exchange, StatusCode::OK_200, *exchange.queue.find(id_in(exchange.request)));
}

void delete_job(const Exchange& exchange) {
  const std::shared_ptr<Job> job = exchange.queue.find(id_in(exchange.request));
  exchange.queue.remove(job);
  job->wait(std::chrono::seconds(5));  // so that its place is free when the client hears
  exchange.response.status = StatusCode::NoContent_204;
}

void get_result(const Exchange& exchange) {
  send_result(exchange.response, exchange.queue.find(id_in(exchange.request)));
}

struct Route {
  std::string_view method;
  std::string_view path;
  void (*answer)(const Exchange&);
};

constexpr auto route_table = std::to_array<Route>({
    {"GET", "/", get_front_page},
    {"GET", "/health", get_health},
    {"GET", "/openapi.json", get_description},
    {"POST", "/v1/render", post_render},
    {"POST", "/v1/jobs", post_job},
    {"GET", "/v1/jobs/{id}", get_job},
    {"DELETE", "/v1/jobs/{id}", delete_job},
    {"GET", "/v1/jobs/{id}/result", get_result},
});

// Browsers ask this before they let a page send a token.
void answer_preflight(const Exchange& exchange) {
  Response& response = exchange.response;
  response.set_header("Access-Control-Allow-Methods", "GET, POST, DELETE");
  response.set_header("Access-Control-Allow-Headers", "Authorization");
  response.status = StatusCode::NoContent_204;
}

const Route& route_for(const Exchange& exchange) {
  static constexpr Route preflight = {"OPTIONS", "", answer_preflight};
  const Request& request = exchange.request;
  if (request.method == "OPTIONS" && request.has_header("Access-Control-Request-Method")) {
    return preflight;
  }
  std::string path = request.path;
  if (const std::string id = id_in(request); !id.empty()) {
    path.replace(jobs_path.size(), id.size(), "{id}");
  }
  std::string allowed;
  for (const Route& route : route_table) {
    if (route.path != path) {
      continue;
    }
    if (route.method == (request.method == "HEAD" ? "GET" : request.method)) {
      return route;
    }
    allowed.append(allowed.empty() ? "" : ", ").append(route.method);
  }
  if (allowed.empty()) {
    throw Problem(Status::not_found, "there is no such route", "see /openapi.json");
  }
  exchange.response.set_header("Allow", allowed);
  throw Problem(Status::wrong_method, "this route takes no " + request.method, "use " + allowed);
}

// Any web page can post a form to 127.0.0.1, or point a name of its own there. Browsers say so.
void refuse_web_pages(const Request& request) {
  const std::string host = lower_case(request.get_header_value("Host"));
  const std::string name = host.substr(0, host.rfind(':'));
  if ((name != "127.0.0.1" && name != "localhost") || request.has_header("Origin") ||
      request.get_header_value("Sec-Fetch-Site", "none") != "none") {
    throw Problem(Status::forbidden,
                  "without a token, the service answers only programs that call it 127.0.0.1 or "
                  "localhost",
                  "start it with a token");
  }
}

// Checksums are compared, so that the time tells nothing of the token, nor of its length.
void require_token(const Exchange& exchange) {
  constexpr std::string_view scheme = "bearer ";
  const auto digest = [](std::string_view text) {
    return checksum_of(std::as_bytes(std::span(text)));
  };
  const std::string header = exchange.request.get_header_value("Authorization");
  const bool is_bearer = lower_case(header).starts_with(scheme);
  const std::string given = digest(is_bearer ? header.substr(scheme.size()) : "");
  if (CRYPTO_memcmp(given.data(), digest(exchange.settings.token).data(), given.size()) != 0) {
    exchange.response.set_header("WWW-Authenticate", "Bearer");
    throw Problem(Status::unauthorized, "the token is missing or wrong",
                  "send the service's token as `Authorization: Bearer TOKEN`");
  }
}

// All that is decided before a body is read.
const Route& admit(const Exchange& exchange) {
  const bool has_token = !exchange.settings.token.empty();
  if (!has_token) {
    refuse_web_pages(exchange.request);
  }
  const Route& route = route_for(exchange);
  if (has_token && route.path.starts_with("/v1/")) {
    require_token(exchange);
  }
  if (route.method == "POST") {
    screen_upload(exchange.request, exchange.settings.limits);
    exchange.queue.require_room();
  }
  return route;
}

// False if the work has thrown, and the response says why.
bool succeeds(const Exchange& exchange, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Problem& problem) {
    send_problem(exchange.response, problem);
    if (problem.status == Status::busy) {
      const int seconds = exchange.queue.load().seconds_to_room;
      exchange.response.set_header("Retry-After", std::to_string(seconds));
    }
  } catch (const std::exception& failure) {
    send_problem(exchange.response, own_fault(failure, exchange.settings));
  }
  return false;
}

// The library refuses a damaged head by itself, and says nothing.
void explain_refusal(const Request& /*request*/, Response& response) {
  if (response.body.empty()) {
    const Problem malformed(Status::bad_request, "the request is not well-formed HTTP",
                            "check its first line and its headers");
    send_problem(response, Connection::current().was_too_slow() ? too_slow() : malformed);
  }
}

httplib::Headers usual_headers(const Settings& settings) {
  httplib::Headers headers = {{"Accept-Ranges", "none"},
                              {"Cache-Control", "no-store"},
                              {"Content-Security-Policy", "default-src 'none'; sandbox"},
                              {"X-Content-Type-Options", "nosniff"}};
  if (!settings.token.empty()) {  // which a page has to know, since browsers never add it
    headers.emplace("Access-Control-Allow-Origin", "*");
    headers.emplace("Access-Control-Expose-Headers", "*");
  }
  return headers;
}

}  // namespace

void add_routes(httplib::Server& server, const Backing& backing) {
  server.set_default_headers(usual_headers(backing.settings));
  server.set_error_handler(explain_refusal);
  server.set_expect_100_continue_handler([backing](const Request& request, Response& response) {
    const Exchange exchange = {backing, request, response};
    return succeeds(exchange, [&] { admit(exchange); }) ? StatusCode::Continue_100
                                                        : response.status;
  });
  // Left to itself, the library would read any body into memory.
  server.set_pre_routing_handler([backing](const Request& request, Response& response) {
    const Exchange exchange = {backing, request, response};
    const bool is_admitted = succeeds(exchange, [&] {
      if (const Route& route = admit(exchange); route.method != "POST") {
        route.answer(exchange);
      }
    });
    return is_admitted && request.method == "POST" ? Handled::Unhandled : Handled::Handled;
  });
  server.Post(".*", [backing](const Request& request, Response& response,
                              const httplib::ContentReader& reader) {
    const Exchange exchange = {backing, request, response, &reader};
    succeeds(exchange, [&] { route_for(exchange).answer(exchange); });
  });
  server.set_post_routing_handler([](const Request& /*request*/, Response& /*response*/) {
    Connection::current().allow_reading(0);
  });
}

}  // namespace pliant::service
