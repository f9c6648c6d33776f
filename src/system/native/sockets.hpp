// The calls on a socket that cpp-httplib doesn't make for us.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace pliant {

#ifdef _WIN32
using Socket = std::uintptr_t;
#else
using Socket = int;
#endif

// Before binding. The library's default lets two servers share a port, and split the requests.
void reuse_only_closed_ports(Socket socket);

// The calls below need this first.
void stop_blocking(Socket socket);

// Both return the number of bytes, or -1. Receiving gives 0 at the end.
std::ptrdiff_t receive_some(Socket socket, std::span<char> bytes);
std::ptrdiff_t send_some(Socket socket, std::span<const char> bytes);

// Whether this thread's last -1 meant only that it was too early.
bool socket_was_busy();

enum class SocketUse { receiving, sending };

// It may return early.
void wait_for_socket(Socket socket, SocketUse use, int milliseconds);

bool peer_has_hung_up(Socket socket);

void stop_sending(Socket socket);
// For any thread. It ends a wait too.
void cut_socket(Socket socket);
void close_socket(Socket socket);

}  // namespace pliant
