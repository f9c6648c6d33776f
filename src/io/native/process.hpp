// Runs another program, with no shell between, and talks to it through pipes.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pliant {

struct Command {
  // The first is the program: a path, or a name to look for in PATH.
  std::vector<std::string> arguments;
  // All its variables, as NAME=VALUE. Without this, it gets ours.
  std::optional<std::vector<std::string>> environment;
  // Runs in the new process before the program does, as to set limits or change folder. It must not
  // allocate or lock. It returns false, with errno set, to give up.
  std::function<bool()> prepare;
};

// Our own variables, with one added or replaced.
std::vector<std::string> environment_with(const std::string& name, const std::string& value);

// The program gets a process group of its own, which Ctrl-C doesn't reach, and none of our other
// files. The destructor ends that whole group. The program also ends if the thread that started it
// does, however that happens.
class Process {
 public:
  // Throws std::system_error, with no_such_file_or_directory if there is no such program.
  explicit Process(Command command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // To its standard input, listening meanwhile. False if it has ended before taking it all.
  // `while_waiting` is called many times a second, and may throw to stop the wait.
  bool write(std::span<const std::byte> bytes, const std::function<void()>& while_waiting = {});
  void close_input();

  // Takes in some of what it has printed, and tells whether there was any within the time.
  bool listen(int milliseconds);

  // Asks it to end, as `kill` does.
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
  struct Pipe {
    Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe();

    int reading_end = -1;
    int writing_end = -1;
  };

  bool exchange(int milliseconds, bool wants_to_write);

  Pipe input_;
  std::array<Pipe, 2> outputs_;  // standard output and error
  std::array<std::string, 2> printed_;
  int id_ = 0;
};

}  // namespace pliant
