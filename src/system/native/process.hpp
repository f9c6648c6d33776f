// Runs another program, and talks to it through pipes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "system/native/environment.hpp"

namespace pliant {

// For the program, and again for each that it starts. With them, it leaves no dump if it crashes.
struct ProcessLimits {
  std::int64_t memory_bytes = 0;  // macOS has no such limit
  std::int64_t file_bytes = 0;    // Windows has neither of these two
  int open_files = 0;
};

// Started with no shell between.
struct Command {
  // The first is the program: a path, or a name to look for in PATH.
  std::vector<std::string> arguments;
  std::optional<Environment> environment;  // without this, it gets ours; with it, give a path
  std::filesystem::path folder;            // to work in; empty for ours
  std::optional<ProcessLimits> limits;
};

// A line for /bin/sh or cmd.exe, whose standard input is a file.
struct ShellCommand {
  std::string line;
  std::filesystem::path input;
  std::optional<Environment> environment;
};

// The program is out of Ctrl-C's reach, and gets none of our other files. The destructor ends it,
// with all that it has started. It also ends if we do, however that happens: on Linux even with the
// thread that started it, but on macOS only if it is a ShellCommand.
class Process {
 public:
  // Both throw std::system_error, with no_such_file_or_directory if there is no such program.
  explicit Process(Command command);
  explicit Process(const ShellCommand& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // To its standard input, listening meanwhile. False if it has ended before taking it all.
  // `while_waiting` is called many times a second, and may throw to stop writing for good.
  bool write(std::span<const std::byte> bytes, const std::function<void()>& while_waiting = {});
  void close_input();

  // Takes in some of what it has printed, and tells whether there was any within the time.
  bool listen(int milliseconds);

  // Asks it to end, as `kill` does. Windows doesn't ask.
  void terminate() const;

  // As a shell would give it; none while it runs.
  std::optional<int> status() const;

  // Closes its input, and listens until it has ended. Returns the status.
  int wait(const std::function<void()>& while_waiting = {});

  // What it has printed so far; erase what you have dealt with. Of errors, the last MiB is kept.
  std::string& output() { return printed_[0]; }
  std::string& errors() { return printed_[1]; }

  // Its last line on standard error, or else on standard output.
  std::string last_words() const;

 private:
  // What each system does in its own way, besides starting and ending it.
  struct Child;
  // Without waiting. After 0, it must be offered the same bytes again.
  std::size_t write_some(std::span<const std::byte> bytes);
  bool takes_input() const;
  // Waits until it has printed something, or could take more input if that is wanted.
  bool exchange(int milliseconds, bool wants_to_write);

  void keep_printed(std::size_t stream, std::span<const char> bytes);

  std::unique_ptr<Child> child_;
  std::array<std::string, 2> printed_;  // standard output and error
};

// What a status says of how a program ended: not by its own choice, and over its `file_bytes`.
bool was_killed(int status);
bool wrote_over_limit(int status);

}  // namespace pliant
