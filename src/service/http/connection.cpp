#include "service/http/connection.hpp"

#include <algorithm>
#include <cmath>

namespace pliant::service {
namespace {

constexpr double slowest_bytes_a_second = 8000;
constexpr std::chrono::duration<double> most_patience(30);

thread_local Connection* current_connection = nullptr;

class AtOnce : public httplib::TaskQueue {
 public:
  bool enqueue(std::function<void()> task) override {
    task();
    return true;
  }

  void shutdown() override {}
};

}  // namespace

Connection::Connection(Socket socket) : socket_(socket) { stop_blocking(socket); }

Connection::~Connection() { close_socket(socket_); }

Connection& Connection::current() { return *current_connection; }

bool Connection::has_hung_up() const { return peer_has_hung_up(socket_); }

void Connection::linger() {
  stop_sending(socket_);
  const auto end = std::chrono::steady_clock::now() + most_patience;
  while (std::chrono::steady_clock::now() < end && receive() > 0) {
  }
  cut();
}

std::chrono::duration<double> Connection::idleness() const {
  const Instant since = waiting_since_;
  if (since == Instant() || is_cut_) {
    return {};
  }
  return Seconds(waited_) + (std::chrono::steady_clock::now() - since);
}

void Connection::cut() {
  is_cut_ = true;
  cut_socket(socket_);
}

ssize_t Connection::read(char* data, std::size_t size) {
  if (allowance_ == 0) {
    return -1;
  }
  if (!is_readable()) {
    const ssize_t count = receive();
    if (count <= 0) {
      return count;
    }
    next_ = 0;
    filled_ = count;
  }
  size = std::min({size, filled_ - next_, allowance_});
  std::copy_n(buffer_.begin() + next_, size, data);
  next_ += size;
  allowance_ -= size;
  return static_cast<ssize_t>(size);
}

ssize_t Connection::write(const char* data, std::size_t size) {
  return patiently(SocketUse::sending, [&] { return send_some(socket_, {data, size}); });
}

ssize_t Connection::receive() {
  return patiently(SocketUse::receiving, [this] { return receive_some(socket_, buffer_); });
}

ssize_t Connection::patiently(SocketUse use, const std::function<ssize_t()>& call) {
  while (!is_cut_) {
    const ssize_t count = call();
    if (count >= 0) {
      const Seconds earned(static_cast<double>(count) / slowest_bytes_a_second);
      patience_ = std::min(patience_ + earned, most_patience);
      return count;
    }
    if (!socket_was_busy() || !wait_for(use)) {
      break;
    }
  }
  return -1;
}

bool Connection::wait_for(SocketUse use) {
  if (was_too_slow()) {
    return false;
  }
  const Instant start = std::chrono::steady_clock::now();
  waiting_since_ = start;
  wait_for_socket(socket_, use, static_cast<int>(std::ceil(patience_.count() * 1000)));
  waiting_since_ = Instant();
  const Seconds taken = std::chrono::steady_clock::now() - start;
  waited_ += taken.count();
  patience_ -= taken;
  return !was_too_slow();
}

PatientServer::PatientServer(std::size_t most_connections) : most_connections_(most_connections) {
  new_task_queue = [] { return new AtOnce; };
}

void PatientServer::cut_connections() {
  for (Visit& visit : visits_) {
    visit.connection.cut();
  }
  visits_.clear();
}

bool PatientServer::process_and_close_socket(socket_t socket) {
  make_room();
  Visit& visit = visits_.emplace_back(socket);
  try {
    visit.thread = std::jthread([this, &visit] { answer(visit); });
  } catch (const std::system_error&) {
    visits_.pop_back();
  }
  return true;
}

// Those that wait for a job are fewer than the limit, so there is soon one to spare.
void PatientServer::make_room() {
  const auto is_over = [](const Visit& visit) { return visit.is_over.load(); };
  const auto idleness = [](const Visit& visit) { return visit.connection.idleness(); };
  visits_.remove_if(is_over);
  while (visits_.size() >= most_connections_) {
    const auto idlest = std::ranges::max_element(visits_, {}, idleness);
    if (idleness(*idlest).count() > 0) {
      idlest->connection.cut();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    visits_.remove_if(is_over);
  }
}

void PatientServer::answer(Visit& visit) {
  current_connection = &visit.connection;
  bool is_closed = false;
  try {
    // Results are sent whole.
    const auto drop_ranges = [](httplib::Request& request) { request.ranges.clear(); };
    process_request(visit.connection, "", 0, "", 0, true, is_closed, drop_ranges);
    visit.connection.linger();
  } catch (const std::exception&) {
    visit.connection.cut();
  }
  visit.is_over = true;
}

}  // namespace pliant::service
