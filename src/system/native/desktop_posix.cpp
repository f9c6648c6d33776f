#ifndef _WIN32

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "system/native/desktop.hpp"
#include "system/native/environ.hpp"

namespace pliant {
namespace {

#ifdef __APPLE__
constexpr const char* opener = "/usr/bin/open";
#else
constexpr const char* opener = "xdg-open";
#endif

void on_interrupt(int signal) {
  interrupt();
  std::signal(signal, SIG_DFL);
}

}  // namespace

// A terminal takes bytes as they are, and outlasts the program.
void prepare_console() {}
void hold_own_window() {}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

void catch_interrupt() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) {
    std::signal(SIGHUP, SIG_IGN);  // as nohup asked
  }
}

bool open_in_browser(const std::string& address) {
  std::string program = opener;
  std::string argument = address;
  const std::array<char*, 3> arguments = {program.data(), argument.data(), nullptr};

  // The browser keeps out of the terminal, and in its own process group it survives Ctrl-C.
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  const int failure = posix_spawnp(nullptr, program.c_str(), &files, &attributes, arguments.data(),
                                   variable_list());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return failure == 0;
}

}  // namespace pliant

#endif
