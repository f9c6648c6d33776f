// libFuzzer's entry points. tools/fuzz.py runs this program; by hand:
//
//     build/sanitize/tests/fuzzer --target=psd FILE_OR_CORPUS...
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <pliant/error.hpp>

#include "fuzz/mutation.hpp"
#include "fuzz/targets.hpp"

namespace {

const pliant::fuzz::Target* target = nullptr;

std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's own
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

// Without a target, it lists them. libFuzzer passes over options that start with two dashes.
int LLVMFuzzerInitialize(int* count, char*** words) {
  for (const pliant::fuzz::Target& one : pliant::fuzz::targets()) {
    for (const std::string_view word : std::span(*words, *count)) {
      target = word == "--target=" + std::string(one.name) ? &one : target;
    }
  }
  if (target == nullptr) {
    for (const pliant::fuzz::Target& one : pliant::fuzz::targets()) {
      std::puts(std::string(one.name).c_str());
    }
    std::exit(*count == 1 ? 0 : 2);
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    target->run(text_of(data, size));
  } catch (const pliant::Error& error) {
    if (std::string_view(error.what()).find("; ") == std::string_view::npos) {
      throw;  // it has no remedy
    }
  }
  return 0;
}

// Most of libFuzzer's own changes break a text's syntax, and so reach no further than its parser.
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                    unsigned seed) {
  if (seed % (target->is_text ? 5 : 2) != 0) {
    const auto mutated = target->is_text ? pliant::fuzz::mutated_text : pliant::fuzz::mutated_words;
    const std::string input = mutated(text_of(data, size), seed);
    if (!input.empty() && input.size() <= most) {
      return input.copy(reinterpret_cast<char*>(data), most);
    }
  }
  return LLVMFuzzerMutate(data, size, most);
}
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
