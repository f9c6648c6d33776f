#include "io/native/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace pliant {
namespace {

constexpr int process_patience = 20;  // in milliseconds
constexpr std::size_t most_errors_kept = 1 << 20;

void close_end(int& end) {
  if (end >= 0) {
    close(std::exchange(end, -1));
  }
}

std::vector<char*> c_strings(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

// Other threads may have files open that weren't marked so. Kernels before 5.11 ignore this.
void close_other_files_on_exec() {
  constexpr long close_range_call = 436;
  constexpr unsigned only_on_exec = 4;
  syscall(close_range_call, STDERR_FILENO + 1U, ~0U, only_on_exec);
}

// The first steps of a new process.
bool detach_from(pid_t parent, const std::array<int, 3>& streams) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    std::signal(number, SIG_DFL);
  }
  for (int stream = 0; stream < 3; ++stream) {
    if (dup2(streams[stream], stream) < 0 || fcntl(stream, F_SETFD, 0) != 0) {
      return false;
    }
  }
  close_other_files_on_exec();
  return setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent;
}

}  // namespace

std::vector<std::string> environment_with(const std::string& name, const std::string& value) {
  const std::string prefix = name + "=";
  std::vector<std::string> entries = {prefix + value};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with(prefix)) {
      entries.emplace_back(*entry);
    }
  }
  return entries;
}

Process::Pipe::Pipe() {
  std::array<int, 2> ends = {};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  reading_end = ends[0];
  writing_end = ends[1];
}

Process::Pipe::~Pipe() {
  close_end(reading_end);
  close_end(writing_end);
}

Process::Process(Command command) {
  const std::vector<char*> arguments = c_strings(command.arguments);
  const std::vector<char*> variables =
      command.environment ? c_strings(*command.environment) : std::vector<char*>();
  Pipe failure;  // closes unused once the program has started
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ < 0) {
    throw std::system_error(errno, std::generic_category());
  }
  if (id_ == 0) {
    const std::array streams = {input_.reading_end, outputs_[0].writing_end,
                                outputs_[1].writing_end};
    if (detach_from(parent, streams) && (!command.prepare || command.prepare())) {
      execvpe(arguments[0], arguments.data(), variables.empty() ? environ : variables.data());
    }
    const int code = errno;
    _exit(::write(failure.writing_end, &code, sizeof code) < 0 ? 126 : 127);
  }

  close_end(failure.writing_end);
  int code = 0;
  if (TEMP_FAILURE_RETRY(read(failure.reading_end, &code, sizeof code)) > 0) {
    TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
    throw std::system_error(code, std::generic_category());
  }
  // The input's reading end stays open here too, so that writing never raises SIGPIPE.
  for (Pipe& pipe : outputs_) {
    close_end(pipe.writing_end);
  }
  fcntl(input_.writing_end, F_SETFL, O_NONBLOCK);
}

Process::~Process() {
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // in case it has left its group
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

bool Process::write(std::span<const std::byte> bytes, const std::function<void()>& while_waiting) {
  // The usual 64 KiB would have both sides wait for each other many times a picture.
  constexpr int roomy_pipe = 1 << 20;
  fcntl(input_.writing_end, F_SETPIPE_SZ, roomy_pipe);
  while (!bytes.empty()) {
    const ssize_t count = ::write(input_.writing_end, bytes.data(), bytes.size());
    if (count > 0) {
      bytes = bytes.subspan(count);
      continue;
    }
    if (input_.writing_end < 0 || status()) {
      return false;
    }
    if (while_waiting) {
      while_waiting();
    }
    exchange(process_patience, true);
  }
  return true;
}

void Process::close_input() { close_end(input_.writing_end); }

bool Process::listen(int milliseconds) { return exchange(milliseconds, false); }

void Process::terminate() const { kill(id_, SIGTERM); }

// It isn't reaped, so its id stays its own.
std::optional<int> Process::status() const {
  constexpr int first_of_signals = 128;
  siginfo_t info = {};
  if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
    return std::nullopt;
  }
  return info.si_status + (info.si_code == CLD_EXITED ? 0 : first_of_signals);
}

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

bool Process::exchange(int milliseconds, bool wants_to_write) {
  std::array<pollfd, 3> watched = {{{outputs_[0].reading_end, POLLIN, 0},
                                    {outputs_[1].reading_end, POLLIN, 0},
                                    {wants_to_write ? input_.writing_end : -1, POLLOUT, 0}}};
  poll(watched.data(), watched.size(), milliseconds);
  bool has_any = false;
  for (std::size_t i = 0; i < outputs_.size(); ++i) {
    if (watched[i].revents == 0) {
      continue;
    }
    std::array<char, 65536> buffer;
    const ssize_t count = TEMP_FAILURE_RETRY(read(watched[i].fd, buffer.data(), buffer.size()));
    if (count > 0) {
      printed_[i].append(buffer.data(), count);
    } else {
      close_end(outputs_[i].reading_end);
    }
    has_any = true;
  }
  if (errors().size() > most_errors_kept) {
    errors().erase(0, most_errors_kept / 2);
  }
  return has_any;
}

}  // namespace pliant
