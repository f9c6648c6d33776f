// All that the program prints: results on stdout, everything else on stderr.
#pragma once

#include <string>
#include <string_view>

namespace pliant {

enum ExitCode : int { exit_success = 0, exit_bad_input = 1, exit_wrong_usage = 2 };

// Escapes what would steer a terminal, adds a line break and flushes. Throws Error if stdout can't
// take it, as on a full disk.
void print_result(std::string_view text);

// Each prints one line, whatever characters a name in the message holds.
void note(std::string_view message);
void warn(std::string_view message);
void print_error(std::string_view message);

// Shows how long work is going. On a terminal that is one line, redrawn in place and erased at the
// end. Anywhere else it is a plain line for each stage, except one that starts at zero: input that
// is refused there gets its error and nothing else.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // `fraction` is of the whole work, from 0 to 1. Cheap enough for every frame; one thread at a
  // time.
  void show(std::string_view stage, float fraction);

 private:
  std::string stage_;
  int percent_ = -1;
};

}  // namespace pliant
