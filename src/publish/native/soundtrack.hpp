// Mixes all that is heard in a film.
#pragma once

#include <filesystem>
#include <optional>

#include "io/native/staging.hpp"
#include "publish/film.hpp"

namespace pliant {

inline constexpr int soundtrack_rate = 48'000;

// A scratch file of 16-bit stereo samples, exactly as long as the film. None if there is no sound.
// `voice` may be empty. Sounds are read from disk as they are needed, so none has to fit in memory.
std::optional<std::filesystem::path> mix_soundtrack(const Film& film,
                                                    const std::filesystem::path& voice,
                                                    Staging& staging);

}  // namespace pliant
