// Finding a figure in front of a painted or photographed scene.
#pragma once

#include <optional>

#include <pliant/image.hpp>

namespace pliant {

// How much of each pixel of a small copy is figure, from 0 to 1; nothing if no convincing figure
// stands out.
std::optional<Plane<float>> guess_figure(const Image& picture);

}  // namespace pliant
