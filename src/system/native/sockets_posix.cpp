#ifndef _WIN32

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

#include "system/native/sockets.hpp"

namespace pliant {

void reuse_only_closed_ports(Socket socket) {
  constexpr int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

void stop_blocking(Socket socket) { fcntl(socket, F_SETFL, fcntl(socket, F_GETFL) | O_NONBLOCK); }

std::ptrdiff_t receive_some(Socket socket, std::span<char> bytes) {
  return recv(socket, bytes.data(), bytes.size(), 0);
}

std::ptrdiff_t send_some(Socket socket, std::span<const char> bytes) {
  return send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

bool socket_was_busy() { return errno == EAGAIN || errno == EINTR; }

void wait_for_socket(Socket socket, SocketUse use, int milliseconds) {
  pollfd watched = {socket, static_cast<short>(use == SocketUse::sending ? POLLOUT : POLLIN), 0};
  poll(&watched, 1, milliseconds);
}

bool peer_has_hung_up(Socket socket) {
#ifdef POLLRDHUP
  pollfd watched = {socket, POLLRDHUP, 0};
  return poll(&watched, 1, 0) > 0;
#else
  char next = 0;
  const ssize_t count = recv(socket, &next, 1, MSG_PEEK);
  return count == 0 || (count < 0 && !socket_was_busy());
#endif
}

void stop_sending(Socket socket) { shutdown(socket, SHUT_WR); }

void cut_socket(Socket socket) { shutdown(socket, SHUT_RDWR); }

void close_socket(Socket socket) { close(socket); }

}  // namespace pliant

#endif
