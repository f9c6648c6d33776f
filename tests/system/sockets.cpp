#include "system/native/sockets.hpp"

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <sys/socket.h>
#endif

#include <array>

#include "system/checks.hpp"

namespace pliant::checks {
namespace {

// Both ends of a connection to a port that this takes on 127.0.0.1.
std::array<Socket, 2> connected_pair() {
#ifdef _WIN32
  WSADATA unused;
  WSAStartup(MAKEWORD(2, 2), &unused);
#endif
  sockaddr_in place = {};
  place.sin_family = AF_INET;
  place.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* address = reinterpret_cast<sockaddr*>(&place);
  socklen_t size = sizeof place;
  const Socket listener = socket(AF_INET, SOCK_STREAM, 0);
  reuse_only_closed_ports(listener);
  expect(bind(listener, address, size) == 0 && listen(listener, 1) == 0);
  expect(getsockname(listener, address, &size) == 0);

  const Socket rival = socket(AF_INET, SOCK_STREAM, 0);
  reuse_only_closed_ports(rival);
  expect(bind(rival, address, size) != 0);

  const Socket client = socket(AF_INET, SOCK_STREAM, 0);
  expect(connect(client, address, size) == 0);
  return {client, accept(listener, nullptr, nullptr)};
}

void check_sockets(const Words& /*words*/) {
  const auto [client, server] = connected_pair();
  stop_blocking(server);
  std::string bytes(1 << 16, 'x');
  expect(receive_some(server, bytes) < 0 && socket_was_busy() && !peer_has_hung_up(server));

  expect(send_some(client, std::string("hi")) == 2);
  while (receive_some(server, bytes) < 0) {
    wait_for_socket(server, SocketUse::receiving, 1000);
  }
  expect(bytes.starts_with("hi"));

  while (send_some(server, bytes) > 0) {
  }
  expect(socket_was_busy());

  stop_sending(client);
  while (!peer_has_hung_up(server)) {
    wait_for_socket(server, SocketUse::receiving, 1000);
  }
  expect(receive_some(server, bytes) == 0);

  cut_socket(server);
  expect(send_some(server, bytes) < 0 && !socket_was_busy());
  close_socket(server);
}

}  // namespace

Checks socket_checks() { return {{"sockets", check_sockets}}; }

}  // namespace pliant::checks
