// The third-party weights that the learned planner looks through: DINOv2-small, by Meta, under the
// Apache 2.0 licence.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/files.hpp"

namespace pliant {

inline constexpr std::string_view weights_checksum =
    "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1";

// From `model.safetensors` in the folder. Throws Error if that is not the published file.
Bytes read_weights(const std::filesystem::path& folder);

// Where cached_weights() keeps them. Native only.
std::filesystem::path weights_cache();

// From the user's cache, where they are first downloaded if they are not there or are damaged.
// `progress` gets the fraction of that, and natively may throw to stop it. Throws Error if it
// fails.
Bytes cached_weights(const std::function<void(float)>& progress, std::vector<std::string>& notes);

}  // namespace pliant
