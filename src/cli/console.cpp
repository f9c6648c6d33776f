#include "cli/console.hpp"

#include <algorithm>
#include <cstdio>

#include <pliant/error.hpp>

#include "system/native/desktop.hpp"

namespace pliant {
namespace {

void write_to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void erase_progress_line() {
  if (stderr_is_terminal()) {
    write_to_stderr("\r\x1b[K");
  }
}

std::string printable(std::string line) {
  const auto is_control = [](unsigned char letter) { return letter < ' ' || letter == '\x7F'; };
  std::ranges::replace_if(line, is_control, '?');
  return line;
}

void print_message(std::string line) {
  erase_progress_line();
  write_to_stderr("pliant: " + printable(std::move(line)) + '\n');
}

}  // namespace

void print_result(std::string_view text) {
  erase_progress_line();
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fputc('\n', stdout);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw Error("the result can't be written to standard output", "check where it is redirected");
  }
}

void note(std::string_view message) { print_message("note: " + std::string(message)); }

void warn(std::string_view message) { print_message("warning: " + std::string(message)); }

void print_error(std::string_view message) { print_message(std::string(message)); }

Progress::~Progress() { erase_progress_line(); }

void Progress::show(std::string_view stage, float fraction) {
  constexpr int bar_width = 20;
  const int percent = fraction > 0 ? static_cast<int>(std::min(fraction, 1.0F) * 100) : 0;
  const bool is_new_stage = stage != stage_;
  if (!is_new_stage && percent == percent_) {
    return;
  }
  stage_ = stage;
  percent_ = percent;
  if (stderr_is_terminal()) {
    std::string bar(percent * bar_width / 100, '=');
    bar.resize(bar_width, ' ');
    // Wrapping is off meanwhile, since a wrapped line can't be redrawn.
    std::fprintf(stderr, "\x1b[?7l\r[%s] %3d%% %s\x1b[K\x1b[?7h", bar.c_str(), percent,
                 printable(stage_).c_str());
  } else if (is_new_stage && fraction > 0) {
    write_to_stderr(printable(stage_) + "...\n");
  }
}

}  // namespace pliant
