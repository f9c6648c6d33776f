#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "system/checks.hpp"
#include "system/native/desktop.hpp"
#include "system/native/environment.hpp"
#include "system/native/held_files.hpp"

namespace pliant::checks {
namespace {

void echo_words(const Words& words) {
  for (const std::string& word : words) {
    std::cout << '[' << word << ']';
  }
}

void copy_input(const Words& /*words*/) {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
#endif
  std::string piece(10'000, '\0');
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), stdin)) {
    std::fwrite(piece.data(), 1, count, stdout);
  }
}

void give_up(const Words& /*words*/) {
  std::cerr << "first words\nlast words\r\n";
  std::exit(7);
}

void describe_surroundings(const Words& /*words*/) {
  std::cout << std::filesystem::current_path().filename().string() << ' '
            << text_variable("PLIANT_CHECK", "unset");
}

// Until it is killed.
void hold_lock(const Words& words) {
  const FileLock lock = try_to_lock(words.at(0));
  std::cerr << "held\n";
  wait_for_interrupt();
}

void take_memory(const Words& words) {
  try {
    std::cout << std::string(std::stoul(words.at(0)), 'x').find('y');
  } catch (const std::bad_alloc&) {
    std::cout << "refused";
  }
}

void write_much(const Words& words) {
  std::ofstream("large") << std::string(std::stoul(words.at(0)), 'x');
}

}  // namespace

Checks child_roles() {
  return {{"echo", echo_words},      {"copy", copy_input},
          {"give-up", give_up},      {"surroundings", describe_surroundings},
          {"hold", hold_lock},       {"take-memory", take_memory},
          {"write-much", write_much}};
}

}  // namespace pliant::checks
