#include "system/native/process.hpp"

namespace pliant {
namespace {

constexpr int process_patience = 20;  // in milliseconds

}  // namespace

bool Process::write(std::span<const std::byte> bytes, const std::function<void()>& while_waiting) {
  while (!bytes.empty()) {
    if (const std::size_t count = write_some(bytes); count > 0) {
      bytes = bytes.subspan(count);
      continue;
    }
    if (!takes_input() || status()) {
      return false;
    }
    if (while_waiting) {
      while_waiting();
    }
    exchange(process_patience, true);
  }
  return true;
}

bool Process::listen(int milliseconds) { return exchange(milliseconds, false); }

int Process::wait(const std::function<void()>& while_waiting) {
  close_input();
  std::optional<int> ended;
  while (listen(ended ? 0 : process_patience) || !ended) {
    ended = status();
    if (while_waiting) {
      while_waiting();
    }
  }
  return *ended;
}

std::string Process::last_words() const {
  std::string text = printed_[printed_[1].empty() ? 0 : 1];
  text.erase(text.find_last_not_of(" \r\n") + 1);
  return text.substr(text.rfind('\n') + 1);
}

void Process::keep_printed(std::size_t stream, std::span<const char> bytes) {
  constexpr std::size_t most_errors_kept = 1 << 20;
  printed_[stream].append(bytes.data(), bytes.size());
  if (errors().size() > most_errors_kept) {
    errors().erase(0, most_errors_kept / 2);
  }
}

// Windows gives the fault's own code, whose top bit is set.
bool was_killed(int status) {
  constexpr int first_of_signals = 128;
  return status >= first_of_signals || status < 0;
}

}  // namespace pliant
