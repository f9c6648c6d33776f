#ifndef _WIN32

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "system/native/environ.hpp"
#include "system/native/process.hpp"

namespace pliant {
namespace {

constexpr int killed_by = 128;  // plus the signal

bool lower_limit(int resource, rlim_t most) {
  rlimit limit = {};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_max, most);
  return setrlimit(resource, &limit) == 0;
}

#ifdef __linux__

bool open_pipe(std::array<int, 2>& ends) { return pipe2(ends.data(), O_CLOEXEC) == 0; }

// The usual 64 KiB would have both sides wait for each other many times a picture.
void widen_pipe(int end) {
  constexpr int roomy_pipe = 1 << 20;
  fcntl(end, F_SETPIPE_SZ, roomy_pipe);
}

// Other threads may have files open that weren't marked so. Kernels before 5.11 ignore this.
void close_other_files_on_exec() {
  constexpr long close_range_call = 436;
  constexpr unsigned only_on_exec = 4;
  syscall(close_range_call, STDERR_FILENO + 1U, ~0U, only_on_exec);
}

bool end_with_parent() { return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0; }

// RLIMIT_AS would count the address space that allocators reserve and never use.
bool limit_memory(rlim_t bytes) { return lower_limit(RLIMIT_DATA, bytes); }

#else

bool open_pipe(std::array<int, 2>& ends) {
  return pipe(ends.data()) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
         fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

void close_other_files_on_exec() {
  for (int file = getdtablesize() - 1; file > STDERR_FILENO; --file) {
    fcntl(file, F_SETFD, FD_CLOEXEC);
  }
}

// macOS offers none of these three.
void widen_pipe(int /*end*/) {}
bool end_with_parent() { return true; }
bool limit_memory(rlim_t /*bytes*/) { return true; }

#endif

// Repeats a call that a signal has interrupted.
template <typename Call>
auto uninterrupted(const Call& call) {
  auto result = call();
  while (result < 0 && errno == EINTR) {
    result = call();
  }
  return result;
}

void close_end(int& end) {
  if (end >= 0) {
    close(std::exchange(end, -1));
  }
}

void reap(pid_t id) {
  uninterrupted([id] { return waitpid(id, nullptr, 0); });
}

std::vector<char*> c_strings(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

// This and the next are the first steps of a new process, which must not allocate or lock.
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
  return setpgid(0, 0) == 0 && end_with_parent() && getppid() == parent;
}

bool settle_in(const Command& command) {
  if (!command.folder.empty() && chdir(command.folder.c_str()) != 0) {
    return false;
  }
  const std::optional<ProcessLimits>& limits = command.limits;
  return !limits || (lower_limit(RLIMIT_CORE, 0) && limit_memory(limits->memory_bytes) &&
                     lower_limit(RLIMIT_FSIZE, limits->file_bytes) &&
                     lower_limit(RLIMIT_NOFILE, limits->open_files));
}

// What the line starts must not outlive us either. So a watcher in the process group waits on the
// input's pipe, which closes however we end.
Command watched_shell(const ShellCommand& command) {
  constexpr const char* script =
      R"(exec 3<&0 <"$2"; { read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 & )"
      R"(exec /bin/sh -c "$1" 3<&-)";
  return {{"/bin/sh", "-c", script, "sh", command.line, command.input.string()},
          command.environment};
}

}  // namespace

struct Process::Child {
  struct Pipe {
    Pipe() {
      std::array<int, 2> ends = {};
      if (!open_pipe(ends)) {
        throw std::system_error(errno, std::generic_category());
      }
      reading_end = ends[0];
      writing_end = ends[1];
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    ~Pipe() {
      close_end(reading_end);
      close_end(writing_end);
    }

    int reading_end = -1;
    int writing_end = -1;
  };

  ~Child() { close_end(lifeline); }

  Pipe input;
  int lifeline = -1;  // what a shell's watcher waits on
  std::array<Pipe, 2> outputs;
  bool is_input_wide = false;
  pid_t id = 0;  // also of its process group
};

Process::Process(Command command) : child_(std::make_unique<Child>()) {
  const std::vector<char*> arguments = c_strings(command.arguments);
  std::vector<char*> variables =
      command.environment ? c_strings(*command.environment) : std::vector<char*>();
  Child::Pipe failure;  // closes unused once the program has started
  const pid_t parent = getpid();
  child_->id = fork();
  if (child_->id < 0) {
    throw std::system_error(errno, std::generic_category());
  }
  if (child_->id == 0) {
    const std::array streams = {child_->input.reading_end, child_->outputs[0].writing_end,
                                child_->outputs[1].writing_end};
    if (!variables.empty()) {
      variable_list() = variables.data();
    }
    if (detach_from(parent, streams) && settle_in(command)) {
      execvp(arguments[0], arguments.data());
    }
    const int code = errno;
    _exit(::write(failure.writing_end, &code, sizeof code) < 0 ? 126 : 127);
  }

  close_end(failure.writing_end);
  int code = 0;
  if (uninterrupted([&] { return read(failure.reading_end, &code, sizeof code); }) > 0) {
    reap(child_->id);
    throw std::system_error(code, std::generic_category());
  }
  // The input's reading end stays open here too, so that writing never raises SIGPIPE.
  for (Child::Pipe& pipe : child_->outputs) {
    close_end(pipe.writing_end);
  }
  fcntl(child_->input.writing_end, F_SETFL, O_NONBLOCK);
}

Process::Process(const ShellCommand& command) : Process(watched_shell(command)) {
  child_->lifeline = std::exchange(child_->input.writing_end, -1);
}

Process::~Process() {
  kill(-child_->id, SIGKILL);
  kill(child_->id, SIGKILL);  // in case it has left its group
  reap(child_->id);
}

void Process::close_input() { close_end(child_->input.writing_end); }

void Process::terminate() const { kill(child_->id, SIGTERM); }

// It isn't reaped, so its id stays its own.
std::optional<int> Process::status() const {
  siginfo_t info = {};
  if (waitid(P_PID, child_->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
    return std::nullopt;
  }
  return info.si_status + (info.si_code == CLD_EXITED ? 0 : killed_by);
}

std::size_t Process::write_some(std::span<const std::byte> bytes) {
  if (!std::exchange(child_->is_input_wide, true)) {
    widen_pipe(child_->input.writing_end);
  }
  return std::max<ssize_t>(::write(child_->input.writing_end, bytes.data(), bytes.size()), 0);
}

bool Process::takes_input() const { return child_->input.writing_end >= 0; }

bool Process::exchange(int milliseconds, bool wants_to_write) {
  std::array<Child::Pipe, 2>& outputs = child_->outputs;
  std::array<pollfd, 3> watched = {{{outputs[0].reading_end, POLLIN, 0},
                                    {outputs[1].reading_end, POLLIN, 0},
                                    {wants_to_write ? child_->input.writing_end : -1, POLLOUT, 0}}};
  poll(watched.data(), watched.size(), milliseconds);
  bool has_any = false;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (watched[i].revents == 0) {
      continue;
    }
    std::array<char, 65536> buffer;
    const ssize_t count =
        uninterrupted([&] { return read(watched[i].fd, buffer.data(), buffer.size()); });
    if (count > 0) {
      keep_printed(i, std::span(buffer).first(count));
    } else {
      close_end(outputs[i].reading_end);
    }
    has_any = true;
  }
  return has_any;
}

bool wrote_over_limit(int status) { return status == killed_by + SIGXFSZ; }

}  // namespace pliant

#endif
