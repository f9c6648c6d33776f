#include <cstdint>
#include <cstdio>
#include <fstream>
#include <iostream>

#include "system/checks.hpp"
#include "system/memory.hpp"
#include "system/native/desktop.hpp"
#include "system/native/environment.hpp"
#include "system/native/library.hpp"
#include "system/native/signal_watch.hpp"
#include "system/program.hpp"

namespace pliant::checks {
namespace {

void print_places(const Words& /*words*/) {
  for (const auto& path :
       {program_folder(), share_folder(), cache_folder(), find_program("found")}) {
    std::cout << path.generic_string() << '\n';
  }
  std::cout << program_fingerprint() << '\n';
}

// Prints what the player's library calls success.
void check_library(const Words& words) {
  expect(library_function("absent-library", "pliant_status_message") == nullptr);
  expect(library_function(words.at(0), "absent_function") == nullptr);
  void* found = library_function(words.at(0), "pliant_status_message");
  expect(found != nullptr);
  std::cout << reinterpret_cast<const char* (*)(int)>(found)(0);
}

void check_memory(const Words& /*words*/) {
  constexpr std::size_t alignment = 4096;
  expect(available_memory().value_or(0) > alignment);
  void* block = allocate_aligned(alignment, alignment);
  expect(block != nullptr && reinterpret_cast<std::uintptr_t>(block) % alignment == 0);
  free_aligned(block);
}

void await_ctrl_c(const Words& /*words*/) {
  const SignalWatch watch([] { std::ofstream("tidied") << "yes"; });
  std::cout << "ready\n" << std::flush;
  wait_for_interrupt();
}

void run(const std::string& name, const Words& words) {
  Checks checks = {{"places", print_places},
                   {"library", check_library},
                   {"memory", check_memory},
                   {"ctrl-c", await_ctrl_c}};
  for (Checks more : {file_checks(), process_checks(), socket_checks(), child_roles()}) {
    checks.merge(more);
  }
  checks.at(name)(words);
}

}  // namespace
}  // namespace pliant::checks

int main(int argc, char** argv) {
  pliant::prepare_console();
  try {
    pliant::checks::expect(argc > 1);
    pliant::checks::run(argv[1], {argv + 2, argv + argc});
    return 0;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "failed: %s\n", failure.what());
    return 1;
  }
}
