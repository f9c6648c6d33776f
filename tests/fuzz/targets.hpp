// What the fuzzer can be aimed at: one target for each parser that Pliant has of its own.
#pragma once

#include <span>
#include <string_view>

namespace pliant::fuzz {

struct Target {
  std::string_view name;
  bool is_text = true;
  // Reads the input, and plays whatever loads. It may throw Error, and nothing else.
  void (*run)(std::string_view input) = nullptr;
};

std::span<const Target> targets();

}  // namespace pliant::fuzz
