// Clients' connections, kept from holding the service up.
#pragma once

#include <httplib.h>

#include <array>
#include <atomic>
#include <chrono>
#include <list>
#include <thread>

#include "system/native/sockets.hpp"

namespace pliant::service {

// Carries one request. A client has some seconds of our patience, and earns more with each byte
// that it sends or takes. So one that is far away gets through, and one that dawdles is dropped.
class Connection : public httplib::Stream {
 public:
  explicit Connection(Socket socket);
  ~Connection() override;

  // That of the request which this thread is answering.
  static Connection& current();

  // Reading fails after this many more bytes. The library keeps a head, or a form that it can't
  // make sense of, in memory.
  void allow_reading(std::size_t bytes) { allowance_ = bytes; }

  bool was_too_slow() const { return patience_ <= Seconds::zero(); }
  bool has_hung_up() const;

  // Closing with bytes unread would reset the connection, and the client would lose the answer.
  void linger();

  // For other threads: how long it has kept us waiting in all, or zero if it isn't doing so now.
  std::chrono::duration<double> idleness() const;
  void cut();

  bool is_readable() const override { return next_ < filled_; }
  bool wait_readable() const override { return true; }
  bool wait_writable() const override { return true; }
  ssize_t read(char* data, std::size_t size) override;
  ssize_t write(const char* data, std::size_t size) override;
  void get_remote_ip_and_port(std::string& /*address*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*address*/, int& /*port*/) const override {}
  socket_t socket() const override { return socket_; }
  time_t duration() const override { return 0; }

 private:
  using Seconds = std::chrono::duration<double>;
  using Instant = std::chrono::steady_clock::time_point;

  // Repeats a call that doesn't block until it gets somewhere.
  ssize_t patiently(SocketUse use, const std::function<ssize_t()>& call);
  bool wait_for(SocketUse use);
  ssize_t receive();

  Socket socket_;
  std::array<char, 16384> buffer_ = {};
  std::size_t next_ = 0;
  std::size_t filled_ = 0;
  std::size_t allowance_ = 32768;
  Seconds patience_{10};
  std::atomic<double> waited_ = 0;
  std::atomic<Instant> waiting_since_ = Instant();
  std::atomic<bool> is_cut_ = false;
};

// The library's server with a thread for each connection, in place of its pool, which a few slow
// clients could fill. When there are too many, the one that has kept us waiting longest goes.
class PatientServer : public httplib::Server {
 public:
  explicit PatientServer(std::size_t most_connections);

  // Once it has stopped listening. Waits for their threads.
  void cut_connections();

 private:
  struct Visit {
    explicit Visit(Socket socket) : connection(socket) {}

    Connection connection;
    std::atomic<bool> is_over = false;
    std::jthread thread;
  };

  bool process_and_close_socket(socket_t socket) override;
  void make_room();
  void answer(Visit& visit);

  std::size_t most_connections_;
  std::list<Visit> visits_;  // the listening thread's
};

}  // namespace pliant::service
