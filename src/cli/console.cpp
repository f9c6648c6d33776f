#include "cli/console.hpp"

#include <algorithm>
#include <cstdio>
#include <format>
#include <optional>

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

struct Letter {
  unsigned code = 0;
  std::size_t size = 0;  // in bytes
};

// The letter that the text starts with, if that steers a terminal, breaks a line or turns it round.
std::optional<Letter> steering_letter(std::string_view text) {
  const auto byte = [text](std::size_t i) -> unsigned {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
  };
  if (byte(0) < 0x20 || byte(0) == 0x7F) {
    return Letter{byte(0), 1};
  }
  if (byte(0) == 0xC2 && byte(1) >= 0x80 && byte(1) <= 0x9F) {
    return Letter{byte(1), 2};
  }
  if (byte(0) != 0xE2 || (byte(1) & 0xC0) != 0x80 || (byte(2) & 0xC0) != 0x80) {
    return std::nullopt;
  }
  const unsigned code = 0x2000 | (byte(1) & 0x3F) << 6 | (byte(2) & 0x3F);
  const bool steers = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return steers ? std::optional(Letter{code, 3}) : std::nullopt;
}

std::string with_steering_replaced(std::string_view text, std::string (*replacement)(unsigned)) {
  std::string safe;
  while (!text.empty()) {
    const std::optional<Letter> letter = steering_letter(text);
    safe += letter ? replacement(letter->code) : text.substr(0, 1);
    text.remove_prefix(letter ? letter->size : 1);
  }
  return safe;
}

std::string printable(std::string_view line) {
  return with_steering_replaced(line, [](unsigned /*code*/) { return std::string("?"); });
}

// As JSON spells them, so that a result in JSON keeps its meaning.
std::string printable_lines(std::string_view text) {
  return with_steering_replaced(text, [](unsigned code) {
    return code == '\n' ? std::string("\n") : std::format("\\u{:04x}", code);
  });
}

void print_message(std::string_view line) {
  erase_progress_line();
  write_to_stderr("pliant: " + printable(line) + '\n');
}

}  // namespace

void print_result(std::string_view text) {
  erase_progress_line();
  const std::string lines = printable_lines(text) + '\n';
  std::fwrite(lines.data(), 1, lines.size(), stdout);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw Error("the result can't be written to standard output", "check where it is redirected");
  }
}

void note(std::string_view message) { print_message("note: " + std::string(message)); }

void warn(std::string_view message) { print_message("warning: " + std::string(message)); }

void print_error(std::string_view message) { print_message(message); }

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
