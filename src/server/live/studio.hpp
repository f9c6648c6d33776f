// A character's studio at an address of its own, served in the background for as long as it lives.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/disk.hpp"
#include "server/live/performer.hpp"
#include "server/server.hpp"

namespace pliant::server {

struct StudioOptions {
  fs::path site;
  fs::path state = own_state_folder();
  // Unless one is required, the character gets its usual port, or the next that is free.
  Port port = {.is_required = false};
  std::function<void(std::string_view)> warn;  // called from any thread
};

class Studio {
 public:
  // Throws Error if the character is broken, or a required port is taken.
  Studio(const Performer& performer, const StudioOptions& options);
  ~Studio();

  // False if the character has a studio already, and this only points to it.
  bool is_serving() const;

  int port() const;

  // Why the address is not the usual one, or is another studio's. Mostly empty.
  const std::string& remark() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pliant::server
