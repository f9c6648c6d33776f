#include "server/live/studio.hpp"

#include <algorithm>
#include <optional>

#include "server/live/addresses.hpp"
#include "server/live/messages.hpp"
#include "server/live/relay.hpp"

namespace pliant::server {

struct Studio::State {
  void listen(Port wanted) {
    server.emplace([this](const WebRequest& request) { return relay->answer(request); }, wanted,
                   Relay::rules());
    port = server->port();
  }

  bool try_to_listen(int number) {
    try {
      listen({number});
      return true;
    } catch (const PortTaken&) {
      return false;
    }
  }

  void listen_where_usual(const std::string& name) {
    const std::vector<int> ports = book.ports_to_try();
    if (std::ranges::none_of(ports, [this](int number) { return try_to_listen(number); })) {
      listen({});
    }
    if (port != ports.front()) {
      const std::string holder = book.holder_of(ports.front());
      remark = "port " + std::to_string(ports.front()) + " is in use by " +
               (holder.empty() ? "another program" : json_text(holder)) + ", so " + name +
               " has port " + std::to_string(port) + "; use the new address in OBS";
    } else if (port != first_studio_port) {
      remark = name + " has port " + std::to_string(port) + ", as it had last time";
    }
  }

  AddressBook book;
  std::optional<Relay> relay;
  std::optional<LocalServer> server;
  int port = 0;
  std::string remark;
};

Studio::Studio(const Performer& performer, const StudioOptions& options)
    : state_(new State{AddressBook(options.state, performer.path)}) {
  const std::string name = json_text(performer.name);
  const int running = state_->book.enter();
  if (running != 0 && !options.port.is_required) {
    state_->port = running;
    state_->remark = name + " has a studio running already, at this address";
    return;
  }
  state_->relay.emplace(performer, options.site, state_->book.own_folder(), options.warn);
  if (options.port.is_required) {
    state_->listen(options.port);
  } else {
    state_->listen_where_usual(name);
  }
  state_->book.settle(state_->port, performer.name);
}

Studio::~Studio() {
  if (state_->relay) {
    state_->relay->close();
  }
}

bool Studio::is_serving() const { return state_->server.has_value(); }

int Studio::port() const { return state_->port; }

const std::string& Studio::remark() const { return state_->remark; }

}  // namespace pliant::server
