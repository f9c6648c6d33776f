// Where tests find files.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>

namespace pliant {

// A path in the checkout.
std::filesystem::path source_path(const std::filesystem::path& relative);

// A path in the folder of other people's art, `shared`, which lies beside the checkout.
std::filesystem::path shared_path(const std::filesystem::path& relative);

// True without that folder, except in CI, where its absence must fail.
bool may_skip_shared();

}  // namespace pliant

#define SKIP_WITHOUT_SHARED()          \
  if (pliant::may_skip_shared()) {     \
    GTEST_SKIP() << "needs ../shared"; \
  }                                    \
  static_assert(true, "takes a semicolon")
