// A web server that only this machine can reach. It serves from memory, never from a folder.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace pliant {

struct Route {
  std::string path;
  std::string media_type;
  // Called for each request, on the server's threads but never on two at once.
  std::function<std::string()> body;
};

// Answers on 127.0.0.1, in the background, for as long as it lives.
class LocalServer {
 public:
  // Port 0 takes any free one. Throws Error if the port can't be had.
  LocalServer(const std::vector<Route>& routes, int port);
  ~LocalServer();

  // Such as "http://127.0.0.1:5510/".
  std::string address() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pliant
