#ifdef _WIN32

#include <algorithm>
#include <climits>

#include "system/native/sockets.hpp"
#include "system/win32.hpp"

namespace pliant {
namespace {

int socket_size(std::size_t size) { return static_cast<int>(std::min<std::size_t>(size, INT_MAX)); }

}  // namespace

// Here a closed port is free at once, and SO_REUSEADDR would share an open one.
void reuse_only_closed_ports(Socket /*socket*/) {}

void stop_blocking(Socket socket) {
  u_long yes = 1;
  ioctlsocket(socket, FIONBIO, &yes);
}

std::ptrdiff_t receive_some(Socket socket, std::span<char> bytes) {
  return recv(socket, bytes.data(), socket_size(bytes.size()), 0);
}

std::ptrdiff_t send_some(Socket socket, std::span<const char> bytes) {
  return send(socket, bytes.data(), socket_size(bytes.size()), 0);
}

bool socket_was_busy() { return WSAGetLastError() == WSAEWOULDBLOCK; }

// Shutting a socket down doesn't wake those who wait for it.
void wait_for_socket(Socket socket, SocketUse use, int milliseconds) {
  constexpr int longest_wait = 100;
  WSAPOLLFD watched = {socket, static_cast<short>(use == SocketUse::sending ? POLLOUT : POLLIN), 0};
  WSAPoll(&watched, 1, std::min(milliseconds, longest_wait));
}

bool peer_has_hung_up(Socket socket) {
  char next = 0;
  const int count = recv(socket, &next, 1, MSG_PEEK);
  return count == 0 || (count < 0 && !socket_was_busy());
}

void stop_sending(Socket socket) { shutdown(socket, SD_SEND); }

void cut_socket(Socket socket) { shutdown(socket, SD_BOTH); }

void close_socket(Socket socket) { closesocket(socket); }

}  // namespace pliant

#endif
