#include "server/live/addresses.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <numeric>
#include <set>
#include <thread>

#include "server/live/keepsakes.hpp"

namespace pliant::server {
namespace {

constexpr int studio_port_count = 90;

constexpr const char* lock_file = "lock";
constexpr const char* usual_port_file = "usual-port";
constexpr const char* present_port_file = "port";  // means nothing unless the lock is held
constexpr const char* name_file = "name";

int port_in(const fs::path& file) {
  return static_cast<int>(std::strtol(read_if_possible(file).c_str(), nullptr, 10));
}

bool is_studio_port(int port) {
  return port >= first_studio_port && port < first_studio_port + studio_port_count;
}

}  // namespace

AddressBook::AddressBook(const fs::path& state, const fs::path& character)
    : folder_(state / "studio" / hexadecimal(hash_of(slashed_text(character)))) {}

int AddressBook::enter() {
  // The other may still be loading the character, as after a second double click.
  constexpr std::chrono::milliseconds pause(100);
  constexpr int most_pauses = 300;
  std::error_code ignored;
  fs::create_directories(folder_, ignored);
  for (int pauses = 0; pauses < most_pauses; ++pauses) {
    lock_ = try_to_lock(folder_ / lock_file);
    if (lock_) {
      fs::remove(folder_ / present_port_file, ignored);
      return 0;
    }
    if (const int port = port_in(folder_ / present_port_file); port != 0 && pauses > 0) {
      return port;
    }
    std::this_thread::sleep_for(pause);
  }
  return 0;
}

std::vector<int> AddressBook::ports_to_try() const {
  const int usual = port_in(folder_ / usual_port_file);
  const int best = is_studio_port(usual) ? usual : first_studio_port;
  std::set<int> spoken_for;
  for (const fs::path& folder : other_folders()) {
    spoken_for.insert(port_in(folder / usual_port_file));
  }
  std::vector<int> ports(studio_port_count);
  std::iota(ports.begin(), ports.end(), first_studio_port);
  std::ranges::sort(ports, {}, [&](int port) {
    return std::tuple(port != best, spoken_for.contains(port), port);
  });
  return ports;
}

void AddressBook::settle(int port, const std::string& name) const {
  if (!lock_) {
    return;
  }
  write_if_possible(folder_ / name_file, name);
  write_if_possible(folder_ / present_port_file, std::to_string(port));
  if (is_studio_port(port)) {
    write_if_possible(folder_ / usual_port_file, std::to_string(port));
  }
}

std::string AddressBook::holder_of(int port) const {
  for (const fs::path& folder : other_folders()) {
    if (port_in(folder / present_port_file) == port && !try_to_lock(folder / lock_file)) {
      return read_if_possible(folder / name_file);
    }
  }
  return {};
}

std::vector<fs::path> AddressBook::other_folders() const {
  std::vector<fs::path> folders;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_.parent_path(), ignored)) {
    if (entry.path() != folder_) {
      folders.push_back(entry.path());
    }
  }
  return folders;
}

}  // namespace pliant::server
