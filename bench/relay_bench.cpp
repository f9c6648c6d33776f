// The delay that the studio's relay adds: from posting a pose until the last reader has its event.
#include <arpa/inet.h>
#include <benchmark/benchmark.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <format>
#include <list>
#include <thread>

#include "io/folder/staging_folder.hpp"
#include "server/live/studio.hpp"

namespace pliant {
namespace {

// Bare, so that no client library's time is counted.
class Connection {
 public:
  explicit Connection(int port) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    const int on = 1;
    setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    const sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
      throw Error("the relay doesn't answer");
    }
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { close(socket_); }

  void request(std::string_view line, std::string_view body = {}) const {
    const std::string text = std::format(
        "{} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {}\r\n\r\n{}", line, body.size(), body);
    send(socket_, text.data(), text.size(), 0);
  }

  void wait_for(std::string_view wanted) const {
    std::array<char, 4096> piece;
    for (std::string text; text.find(wanted) == std::string::npos;) {
      const ssize_t count = recv(socket_, piece.data(), piece.size(), 0);
      if (count <= 0) {
        throw Error("the relay hung up");
      }
      text.append(piece.data(), count);
    }
  }

 private:
  int socket_;
};

// About as long as the studio's.
std::string numbered_pose(std::size_t number) {
  std::string pose = "{";
  for (int control = 0; control < 30; ++control) {
    pose += std::format(R"("some_control_{}":0.123,)", control);
  }
  return pose + std::format(R"("frame":{}}})", number);
}

// The argument is the number of readers. Poses come at 60 Hz, so each finds the threads asleep.
void relay_delay(benchmark::State& state) {
  using namespace std::chrono;
  const StagingFolder folder(std::filesystem::temp_directory_path());
  const server::Studio studio({.path = folder.path() / "nobody",
                               .files = [] { return std::vector<std::filesystem::path>(); },
                               .load = [] { return std::string(); }},
                              {.state = folder.path(), .port = {}});
  const Connection poster(studio.port());
  std::list<Connection> readers;
  while (std::ssize(readers) < state.range(0)) {
    readers.emplace_back(studio.port()).request("GET /live/events");
    readers.back().wait_for("event: settings");
  }
  std::vector<double> delays;
  while (state.KeepRunning()) {
    const std::string pose = numbered_pose(delays.size());
    const auto start = steady_clock::now();
    poster.request("POST /live/pose?studio=bench", pose);
    for (const Connection& reader : readers) {
      reader.wait_for(pose);
    }
    delays.push_back(duration<double, std::milli>(steady_clock::now() - start).count());
    state.SetIterationTime(delays.back() / 1000);
    poster.wait_for("\r\n\r\n");
    std::this_thread::sleep_until(start + microseconds(1'000'000 / 60));
  }
  std::ranges::sort(delays);
  state.counters["median_ms"] = delays[delays.size() / 2];
  state.counters["p95_ms"] = delays[delays.size() * 95 / 100];
}

BENCHMARK(relay_delay)
    ->ArgName("readers")
    ->Arg(1)
    ->Arg(12)
    ->Iterations(600)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace pliant
