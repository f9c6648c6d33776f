// A web server that only this machine can reach, and only its own pages can call.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include <pliant/error.hpp>

namespace pliant {

struct WebRequest {
  std::string method;  // "GET" or "POST"
  std::string path;    // decoded
  std::map<std::string, std::string> query;
  std::string authorization;
  std::string_view body;
};

struct WebResponse {
  enum Status : int {
    ok = 200,
    no_content = 204,
    bad_request = 400,
    unauthorized = 401,
    forbidden = 403,
    not_found = 404,
    conflict = 409,
    too_large = 413,
    failed = 422,
    unavailable = 503,
  };

  std::string body;
  std::string media_type = "text/plain; charset=utf-8";
  Status status = ok;
  std::map<std::string, std::string> headers;
  // In place of a body: called again and again, it waits for the next piece, or ends with "".
  std::function<std::string()> stream;
};

// The user's files are never shown as a page, whatever they hold.
WebResponse data_response(std::string bytes, const char* media_type = "application/octet-stream");

// An Error with the status to answer it by. Any other exception counts as `failed`.
struct Refusal : Error {
  Refusal(WebResponse::Status answer, const Error& error) : Error(error), status(answer) {}

  WebResponse::Status status;
};

// Called on the server's threads, several at once. An exception's text becomes the answer.
using WebHandler = std::function<WebResponse(const WebRequest&)>;

struct Port {
  int number = 0;           // 0 takes any free one
  bool is_required = true;  // or else any free one does when it is taken
};

struct PortTaken : Error {
  using Error::Error;
};

struct ServerRules {
  std::size_t largest_body = std::size_t{2} << 30;
  std::size_t threads = 16;                // a stream holds one for as long as it is read
  std::set<std::string> linkable = {"/"};  // the pages that other sites may lead to
  std::set<std::string> detectable;        // what they may request, and learn only that it answers
};

// Such as "http://127.0.0.1:5510/".
std::string local_address(int port);

// Answers on 127.0.0.1, in the background, for as long as it lives.
class LocalServer {
 public:
  // Throws PortTaken if a required port can't be had.
  LocalServer(const WebHandler& handler, Port port, const ServerRules& rules = {});
  // Waits for the answers under way, so end all streams first.
  ~LocalServer();

  int port() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pliant
