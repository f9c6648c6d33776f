// Linux and macOS.
#ifndef _WIN32

#include <fcntl.h>
#include <pwd.h>
#include <spawn.h>
#include <sys/file.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#endif

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "server/desktop.hpp"

namespace pliant {
namespace {

// A signal handler may set a flag but not wake a thread, so the flag is polled.
std::atomic<bool> interrupted = false;
constexpr std::chrono::milliseconds poll_interval(50);

void on_interrupt(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);
}

std::filesystem::path home_folder() {
  const std::filesystem::path named = folder_variable("HOME");
  const passwd* user = named.empty() ? getpwuid(getuid()) : nullptr;
  return user != nullptr ? user->pw_dir : named;
}

#ifdef __APPLE__

constexpr const char* opener = "/usr/bin/open";
char** environment() { return *_NSGetEnviron(); }

std::filesystem::path program_file() {
  std::array<char, PATH_MAX> name = {};
  std::uint32_t size = name.size();
  _NSGetExecutablePath(name.data(), &size);
  return name.data();
}

std::filesystem::path usual_state_folder() {
  return home_folder() / "Library" / "Application Support";
}

#else

constexpr const char* opener = "xdg-open";
char** environment() { return environ; }
std::filesystem::path program_file() { return "/proc/self/exe"; }
std::filesystem::path usual_state_folder() { return home_folder() / ".local" / "state"; }

#endif

}  // namespace

std::filesystem::path folder_variable(const std::string& name, const std::filesystem::path& usual) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr && *value != '\0' ? value : usual;
}

std::filesystem::path program_folder() {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(program_file(), ignored).parent_path();
}

// The folder's name depends on the desktop's language.
std::filesystem::path documents_folder() {
  constexpr std::string_view key = "XDG_DOCUMENTS_DIR=\"$HOME/";
  std::ifstream names(folder_variable("XDG_CONFIG_HOME", home_folder() / ".config") /
                      "user-dirs.dirs");
  for (std::string line; std::getline(names, line);) {
    if (line.starts_with(key) && line.ends_with('"')) {
      return home_folder() / line.substr(key.size(), line.size() - key.size() - 1);
    }
  }
  return home_folder() / "Documents";
}

std::filesystem::path state_folder() {
  return folder_variable("XDG_STATE_HOME", usual_state_folder());
}

std::FILE* create_file(const std::filesystem::path& path) {
  return std::fopen(path.c_str(), "wbx");
}

bool sync_file(std::FILE* file) { return std::fflush(file) == 0 && fsync(fileno(file)) == 0; }

FileLock try_to_lock(const std::filesystem::path& path) {
  // A browser that is started from here must not inherit it.
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const FileLock lock(new int(file), [](const int* held) {
    close(*held);
    delete held;
  });
  const bool is_taken = flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  return is_taken ? nullptr : lock;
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

  const int failure =
      posix_spawnp(nullptr, program.c_str(), &files, &attributes, arguments.data(), environment());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return failure == 0;
}

void catch_interrupt() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) {
    std::signal(SIGHUP, SIG_IGN);  // as nohup asked
  }
}

void wait_for_interrupt() {
  while (!interrupted) {
    std::this_thread::sleep_for(poll_interval);
  }
}

void interrupt() { interrupted = true; }

void hold_own_window() {}

}  // namespace pliant

#endif
