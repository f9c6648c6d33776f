// Writing .pliant files. Rig::load() reads them.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <pliant/rig.hpp>

#include "runtime/rig/draft.hpp"

namespace pliant {

// Both throw Error if the file would be too large for its format.

std::vector<std::byte> rig_file(const RigDraft& draft);

// The rig with a PNG file for each of its pages.
std::vector<std::byte> rig_file(const Rig& rig,
                                std::span<const std::vector<std::byte>> encoded_pages);

}  // namespace pliant
